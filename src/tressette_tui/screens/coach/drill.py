"""Try again: the player is put back before each error, and the answer is kept from them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from textual import work

from tressette_tui.coach.grades import Graded
from tressette_tui.engine import Card, Deal, IllegalCard, View
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.footer import Command
from tressette_tui.screens.table.choosing import ChoosingScene
from tressette_tui.screens.table.hints import grade_for, spoken
from tressette_tui.screens.table.picture import Line, Picture, in_play
from tressette_tui.text import coach as says
from tressette_tui.text.catalogue import _
from tressette_tui.text.phrases import the_card
from tressette_tui.text.table import refusal

_BETTER = 0.15  # thirds that a try must save to be called better, though it is still an error


class DrillScreen(ChoosingScene):
    def __init__(self, deal: Deal, errors: Sequence[Graded]) -> None:
        super().__init__()
        self._deal, self._errors, self._index = deal, errors, 0
        self._tried: Graded | IllegalCard | None = None
        self._revealed = False

    @property
    def _error(self) -> Graded:
        return self._errors[self._index]

    @property
    def _found(self) -> Graded | None:
        tried = self._tried
        return tried if isinstance(tried, Graded) and not tried.is_error else None

    def view_to_play(self) -> View | None:
        return None if self._revealed or self._found else self._error.view

    def picture(self) -> Picture:
        error, picture = self._error, in_play(self._error.view)
        if self.view_to_play():
            picture = replace(picture, lifted=self.chosen)
        else:
            card = self._found.card if self._found else error.best
            picture = replace(
                picture, lifted=[card], better=None if card == error.best else error.best
            )
        if error.exact:
            picture = replace(picture, other_shown=error.view.out)
        title = _("Error {number} of {total}", number=self._index + 1, total=len(self._errors))
        return replace(picture, title=title, lines=self._words())

    def _words(self) -> list[Line]:
        error, tried = self._error, self._tried
        if found := self._found:
            why = says.advice(error) if found.card == error.best else says.verdict(found)
            return spoken([_("Well found: {card}.", card=the_card(found.card)), why], Ink.GOOD)
        if self._revealed:
            return spoken([says.verdict(error), says.advice(error)], Ink.GOLD)
        if isinstance(tried, IllegalCard):
            return [Line(refusal(tried), Ink.ALERT, bold=True)]
        if tried and tried.cost <= error.cost - _BETTER:
            return spoken([_("Better, and there is better still."), says.verdict(tried)], Ink.GOLD)
        if tried:
            return spoken([says.verdict(tried), _("Try another.")], Ink.ALERT)
        return [
            Line(_("You played {card}. Find a better card.", card=the_card(error.card)), bold=True)
        ]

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
        try:
            self._deal.rewound(self._error.index).play(card)
        except IllegalCard as error:
            self._tried = error
            return
        self._judge(self._error.view, card)

    @work(exclusive=True)
    async def _judge(self, view: View, card: Card) -> None:
        graded = await self.app.think(partial(grade_for, view, card))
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
