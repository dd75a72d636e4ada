"""A reviewed card on the table, where choosing any other card asks "what about this one?"."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from textual import work

from tressette_tui.coach.grades import Graded
from tressette_tui.engine import Card, View
from tressette_tui.screens.coach.lines import LinesScreen, lines_for
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.footer import Command
from tressette_tui.screens.table.choosing import ChoosingScene
from tressette_tui.screens.table.hints import grade_for, verdict_on
from tressette_tui.screens.table.picture import Line, Picture, in_play
from tressette_tui.text.catalogue import _


def error_commands(grades: Sequence[Graded], at: int, go: Callable[[int], object]) -> list[Command]:
    """To the errors before and after a place in the grades."""
    errors = [place for place, graded in enumerate(grades) if graded.is_error]
    before = max((place for place in errors if place < at), default=at)
    after = min((place for place in errors if place > at), default=at)
    return [
        Command("p", "", partial(go, before), ready=before != at),
        Command("e", _("Next error"), partial(go, after), 7, after != at),
    ]


class StudyScreen(ChoosingScene):
    def __init__(
        self, grades: Sequence[Graded], at: int, on_move: Callable[[int], object], friend: str
    ) -> None:
        super().__init__()
        self._grades, self._at, self._on_move, self._friend = grades, at, on_move, friend
        self._asked = {(graded.view, graded.card): graded for graded in grades}
        self._note = ""
        self.choose(grades[at].card)

    def view_to_play(self) -> View:
        return self._grades[self._at].view

    @property
    def _graded(self) -> Graded | None:
        """Of the lifted card, once the coach has judged it."""
        return self._asked.get((self.view_to_play(), self.chosen[0]))

    def picture(self) -> Picture:
        played, graded, view = self._grades[self._at], self._graded, self.view_to_play()
        lines = [Line(self._note or _("The coach is thinking…"), Ink.SOFT)]
        if graded and not self._note:
            lines = verdict_on(graded)
        return replace(
            in_play(view),
            title=_("Your card") if graded is played else _("Another card"),
            opponent=self._friend,
            lifted=self.chosen,
            better=played.best if played.best not in self.chosen else None,
            other_shown=view.out if played.exact else view.shown(1 - view.seat),
            lines=lines,
        )

    def commands(self) -> list[Command]:
        at, last, graded = self._at, len(self._grades) - 1, self._graded
        has_lines = bool(graded and graded.comparison and graded.comparison.cause)
        return [
            self.back(),
            Command("enter", _("Play it out"), partial(self._show_lines, graded), 8, has_lines),
            *self.choosing_commands()[:2],
            *error_commands(self._grades, at, self._go),
            Command("up", _("Previous"), partial(self._go, at - 1), 6, at > 0, cap="↑"),
            Command("down", _("Next"), partial(self._go, at + 1), 6, at < last, cap="↓"),
            self.app.names_command(),
        ]

    def try_card(self, card: Card) -> None:
        self.choose(card)

    def on_choosing(self) -> None:
        self._note = ""
        if not self._graded:
            self._ask(self.view_to_play(), self.chosen[0])

    def _go(self, at: int) -> None:
        self._at, self._note = at, ""
        self.choose(self._grades[at].card)
        self._on_move(at)

    @work(group="what about", exclusive=True)
    async def _ask(self, view: View, card: Card) -> None:
        self._asked[view, card] = await self.app.think(partial(grade_for, view, card))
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
