"""A reviewed card on the table, where choosing any other card asks "why not this one?"."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from textual import work

from tressette_tui.coach.grades import Graded
from tressette_tui.engine import Card, View
from tressette_tui.screens.coach.lines import LinesScreen, lines_for
from tressette_tui.screens.footer import Command
from tressette_tui.screens.table.choosing import ChoosingScene
from tressette_tui.screens.table.hints import OpenHint
from tressette_tui.screens.table.picture import Line, Picture, in_play
from tressette_tui.text.catalogue import _


def error_commands(
    grades: Sequence[Graded], at: int, go: Callable[[int], object], short: bool = False
) -> list[Command]:
    """To the errors before and after a place in the grades. `short` gives both one label."""
    errors = [place for place, graded in enumerate(grades) if graded.is_error]
    before = max((place for place in errors if place < at), default=at)
    after = min((place for place in errors if place > at), default=at)
    back = Command("p", _("Previous error"), partial(go, before), 6, before != at)
    on = Command("e", _("Next error"), partial(go, after), 7, after != at)
    if short:
        back, on = replace(back, label=""), replace(on, label=_("Errors"), cap="p e", ready=True)
    return [back, on] if errors else []


def position_of(graded: Graded) -> Picture:
    """The table before a card, with that card lifted and a better one marked."""
    view = graded.view
    picture = replace(in_play(view), lifted=[graded.card])
    if graded.is_error:
        picture = replace(picture, better=graded.best)
    return replace(picture, other_shown=view.out) if graded.exact else picture


class StudyScreen(ChoosingScene):
    def __init__(self, grades: Sequence[Graded], at: int, on_move: Callable[[int], object]) -> None:
        super().__init__()
        self._grades, self._at, self._on_move = grades, at, on_move
        self._coach: OpenHint | None = None
        self._note = ""

    def on_mount(self) -> None:
        self._show(self._at)

    def view_to_play(self) -> View | None:
        return self._grades[self._at].view

    def caption(self, narrow: bool) -> str:
        played = self.chosen[0] == self._grades[self._at].card
        return _("Your card") if played else _("Another card")

    def picture(self) -> Picture:
        picture = replace(position_of(self._grades[self._at]), lifted=self.chosen, tracker=None)
        picture = self._coach.shown_on(picture) if self._coach else picture
        return replace(picture, lines=[Line(self._note, bold=True)]) if self._note else picture

    def commands(self) -> list[Command]:
        at, last, coach = self._at, len(self._grades) - 1, self._coach
        graded = coach and coach.about(self.chosen[0])
        show = partial(self._show_lines, graded)
        has_lines = bool(
            graded and graded.comparison and graded.comparison.cause and graded.grade != "best"
        )
        choose, previous = self.choosing_commands()[:2]
        touch = self.app.touch
        return [
            self.back(),
            *(
                [Command("m space", _("More"), coach.speech.turn_page, 9)]
                if coach and coach.speech.is_long
                else []
            ),
            Command("enter", _("Play it out"), show, 8, has_lines),
            replace(choose, label=_("Why not?"), priority=8),
            previous,
            *error_commands(self._grades, at, self._go, short=not touch),
            Command(
                "up", _("Previous trick") * touch, partial(self._go, max(0, at - 1)), 5, at > 0
            ),
            Command(
                "down",
                _("Next trick") if touch else _("Trick"),
                partial(self._go, min(last, at + 1)),
                5,
                cap="↑↓",
            ),
            self.app.names_command(),
        ]

    def try_card(self, card: Card) -> None:
        self.choose(card)

    def on_choosing(self) -> None:
        self._note = ""
        if self._coach:
            self._coach.card_chosen()

    def _go(self, at: int) -> None:
        self._show(at)
        self._on_move(at)

    def _show(self, at: int) -> None:
        graded = self._grades[at]
        self._at, self._note, self._coach = at, "", OpenHint(self, graded.view, graded)
        self.choose(graded.card)
        self.redraw()

    @work(group="lines", exclusive=True)
    async def _show_lines(self, graded: Graded) -> None:
        assert graded.comparison
        self._note = waiting = _("The coach is thinking…")
        self.redraw()
        lines = await self.app.think(partial(lines_for, graded.view, graded.comparison))
        if self._note == waiting:  # and the player has not moved on
            self._note = "" if lines else _("The difference is too slight to show in one deal.")
            if lines and self.is_active:
                self.app.open(LinesScreen(graded.comparison, lines))
            self.redraw()
