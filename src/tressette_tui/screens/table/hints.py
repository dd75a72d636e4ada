"""The coach on the table: a hint, and what it says of any other card that is then chosen."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from tressette_tui.engine import Card, View
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Action
from tressette_tui.screens.footer import Command
from tressette_tui.screens.table.choosing import ChoosingScene
from tressette_tui.screens.table.picture import Line, Picture
from tressette_tui.text.catalogue import _

if TYPE_CHECKING:
    from tressette_tui.coach.grades import Graded
    from tressette_tui.coach.hint import Hint

_INKS = {"best": Ink.GOOD, "good": Ink.TEXT, "forced": Ink.SOFT, "no-difference": Ink.SOFT}


class Advice:
    """A hint in one line, and behind it the detail, in which any other card can be asked about."""

    def __init__(self, scene: ChoosingScene, view: View) -> None:
        self._scene, self._view = scene, view
        self._hint: Hint | None = None
        self._grades: dict[Card, Graded] = {}
        self.in_detail = False

    def ask_the_coach(self) -> None:
        self._scene.run_worker(self._fetch_hint(), group="hint", exclusive=True)

    def card_chosen(self) -> None:
        for card in self._scene.chosen:
            if self.in_detail and card not in self._grades:
                self._scene.run_worker(self._fetch_grade(card), group="what about", exclusive=True)

    def shown_on(self, picture: Picture, close: Action) -> Picture:
        hint, card = self._hint, next(iter(picture.lifted), None)
        lines = [Line(_("The coach is thinking…"), Ink.SOFT)]
        if not hint:
            return replace(picture, lines=lines)
        from tressette_tui.text import coach as says

        buttons = [
            Command("enter", _("Play it"), self._scene.play_chosen),
            Command("escape", _("Close"), close),
        ]
        if not self.in_detail:
            lines = [Line(says.hint_line(hint), Ink.GOLD)]
            buttons = [Command("w", _("why?"), self._open_detail)]
        elif card in (None, hint.card):
            ask = Line(_("Choose another card to ask about it."), Ink.SOFT)
            lines = [*map(Line, says.hint_detail(hint)), ask]
        elif card and (graded := self._grades.get(card)):
            lines = verdict_on(graded)
        return replace(picture, lines=lines, buttons=buttons, better=hint.card, new=None)

    def _open_detail(self) -> None:
        assert self._hint
        self.in_detail = True
        self._scene.choose(self._hint.card)

    async def _fetch_hint(self) -> None:
        scene = self._scene
        self._hint = await scene.app.think(partial(hint_for, self._view))
        if scene.view_to_play() == self._view:
            scene.choose(self._hint.card)
            scene.redraw()

    async def _fetch_grade(self, card: Card) -> None:
        self._grades[card] = await self._scene.app.think(partial(grade_for, self._view, card))
        self._scene.redraw()


def verdict_on(graded: "Graded") -> list[Line]:
    from tressette_tui.text.coach import what_about

    heading, *paragraphs = what_about(graded)
    return [Line(heading, ink_of(graded), bold=True), *map(Line, paragraphs)]


def ink_of(graded: "Graded") -> Ink:
    return _INKS.get(graded.grade, Ink.GOLD)


# The coach needs NumPy, so even importing it is left to the background.


def hint_for(view: View) -> "Hint":
    from tressette_tui.coach.hint import hint

    return hint(view)


def grade_for(view: View, card: Card) -> "Graded":
    from tressette_tui.coach.review import grade

    return grade(view, card)
