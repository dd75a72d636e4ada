"""Try again: the player is put back before each error, and the answer is kept from them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from textual import work

from tressette_tui.coach.review import Graded, grade
from tressette_tui.engine import Card, Deal, IllegalCard, View
from tressette_tui.text import coach as says
from tressette_tui.text.catalogue import _
from tressette_tui.text.names import card_name
from tressette_tui.text.table import refusal
from tressette_tui.ui.draw.palette import Ink
from tressette_tui.ui.footer import Command
from tressette_tui.ui.table.choosing import ChoosingScene
from tressette_tui.ui.table.picture import Line, Picture, in_play


class DrillScreen(ChoosingScene):
    LIFTS_FIRST = False

    def __init__(self, deal: Deal, errors: Sequence[Graded]) -> None:
        super().__init__()
        self._deal, self._errors, self._index = deal, errors, 0
        self._tried: Graded | IllegalCard | None = None
        self._revealed = False

    @property
    def _before(self) -> Deal:
        return self._deal.rewound(self._errors[self._index].index)

    @property
    def _found(self) -> Graded | None:
        tried = self._tried
        return tried if isinstance(tried, Graded) and not says.is_error(tried) else None

    def view_to_play(self) -> View | None:
        return None if self._revealed or self._found else self._before.view(self._before.turn)

    def caption(self, narrow: bool) -> str:
        return _("Error {number} of {total}", number=self._index + 1, total=len(self._errors))

    def picture(self) -> Picture:
        error, rules = self._errors[self._index], self._deal.rules
        lifted = self.chosen
        played = _("You played {card}. Find a better card.", card=card_name(error.card))
        lines = [Line(played, bold=True)]
        if found := self._found:
            lifted = [found.card]
            lines = [Line(_("Well found: {card}.", card=card_name(found.card)), Ink.GOOD, True)]
            if (
                found.card == error.best
                and error.reason
                and error.reason.cards[:1] == (error.best,)
            ):
                lines.append(Line(says.sentence(error.reason), Ink.GOOD))
        elif self._revealed:
            lifted = [error.best]
            answer, why = says.better(error, rules)
            lines = [Line(answer, Ink.GOLD, bold=True), Line(why, Ink.GOLD)]
        elif isinstance(self._tried, IllegalCard):
            lines = [Line(refusal(self._tried), Ink.ALERT, bold=True)]
        elif self._tried:
            lines = [
                Line(says.cost(self._tried, rules), Ink.ALERT),
                Line(_("Try another."), bold=True),
            ]
        picture = in_play(self._before.view(self._before.turn))
        return replace(picture, lifted=lifted, lines=lines)

    def commands(self) -> list[Command]:
        rest = [self.app.names_command(), self.back()]
        if self.view_to_play():
            return [
                *self.choosing_commands(),
                Command("s", _("Show the answer"), self._reveal),
                *rest,
            ]
        label = _("Done") if self._index == len(self._errors) - 1 else _("Next error")
        return [Command("enter space", label, self._next, priority=9), *rest]

    def try_card(self, card: Card) -> None:
        before = self._before
        try:
            before.play(card)
        except IllegalCard as error:
            self._tried = error
            return
        self._judge(before.view(before.turn), card)

    @work(exclusive=True)
    async def _judge(self, view: View, card: Card) -> None:
        graded = await self.app.think(partial(grade, view, card))
        if view == self.view_to_play():
            self._tried = graded
            self.redraw()

    def _reveal(self) -> None:
        self._revealed = True

    def _next(self) -> None:
        if self._index == len(self._errors) - 1:
            self.close()
            return
        self._index += 1
        self._tried, self._revealed = None, False
        self.hand_changed()
