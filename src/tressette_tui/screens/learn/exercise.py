"""Exercises on the real table, one after another. A wrong card gets a second try."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from textual import work

from tressette_tui.ai.book import read
from tressette_tui.ai.knowledge import Knowledge
from tressette_tui.engine import Card, Deal, IllegalCard, Suit, View
from tressette_tui.game.actions import Play
from tressette_tui.game.computer import choose_card, take_turns
from tressette_tui.game.seat import SeatState
from tressette_tui.game.table import Table
from tressette_tui.learning.exercises import Exercise, goal, is_right
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.footer import Command
from tressette_tui.screens.table.choosing import ChoosingScene
from tressette_tui.screens.table.hints import hint_for
from tressette_tui.screens.table.moments import taken_trick
from tressette_tui.screens.table.picture import Line, Picture, in_play
from tressette_tui.text import lessons as says
from tressette_tui.text.catalogue import _, ngettext
from tressette_tui.text.hints import by_maxim, hint_line
from tressette_tui.text.phrases import the_suit
from tressette_tui.text.table import refusal


class ExerciseScreen(ChoosingScene):
    def __init__(self, exercises: Sequence[Exercise]) -> None:
        super().__init__()
        self.exercises, self.index = exercises, 0
        self._skip = asyncio.Event()
        self._set_up()

    @property
    def exercise(self) -> Exercise:
        return self.exercises[self.index]

    @property
    def shows_other_hand(self) -> bool:
        """In an ending it could be worked out, but only from tricks that the player never saw."""
        return not self.exercise.deal.monte_count

    def heading(self) -> str:
        raise NotImplementedError

    def answered(self, right: bool) -> None:
        """Called once for each exercise: at its first wrong card, or else when it is solved."""

    def all_done(self) -> None:
        raise NotImplementedError

    def _set_up(self) -> None:
        self.table = Table.for_exercise(self.exercise.deal)
        view = self.exercise.view
        self._goal = goal(view) if self.exercise.is_ending else 0
        self._alert: list[Line] = []  # about the card just tried
        self._missed = self._over = False
        self._shown: Picture | None = None  # while no card is awaited
        self.tracker = len(view.tricks) > 1 and not self.shows_other_hand

    # What is shown

    def view_to_play(self) -> View | None:
        return None if self._shown else self.table.host.view

    def picture(self) -> Picture:
        picture, view = self._shown, self.table.host.view
        if not picture:
            changed = next((card for card in self.exercise.change if card in view.hand), None)
            lines = self._alert or self.question(view)
            picture = replace(in_play(view), lifted=self.chosen, new=changed, lines=lines)
        if self.shows_other_hand:
            picture = replace(picture, other_shown=picture.view.out)
        return replace(picture, title=self.heading(), tracker=self.tracker)

    def question(self, view: View) -> list[Line]:
        if change := self.exercise.change:
            return [Line(says.difference(view, *change)), *_voids(view), asking(_("And now?"))]
        if not self.exercise.is_ending:
            return [*_voids(view), asking(_("Find the best card."))]
        if (needed := self._goal - view.thirds[view.seat]) <= 0:
            return [asking(_("You have them. Play the deal out."))]
        return [asking(ngettext("Take {n} more third.", "Take {n} more thirds.", needed))]

    def commands(self) -> list[Command]:
        onward = Command("s", _("Show the answer"), self._give_up, 6, not self._shown)
        if self._over:
            label = _("Done") if self.index == len(self.exercises) - 1 else _("Next")
            onward = Command("enter space", label, self._next, 9, subject=self.index)
        rest = [self.tracker_command(), self.app.names_command(), self.back()]
        return [onward, *self.choosing_commands(), *rest]

    # What the player does

    def click_elsewhere(self) -> None:
        self._skip.set()

    def try_card(self, card: Card) -> None:
        before, picture = self.table.deal, self.picture()
        try:
            self.table.host.act(Play(card))
        except IllegalCard as error:
            self._alert = [Line(refusal(error), Ink.ALERT, bold=True)]
            return
        self._shown, self._alert = replace(picture, lifted=[card], playable=()), []
        self._judge(before, card)

    def _give_up(self) -> None:
        self._shown = replace(self.picture(), playable=())
        self.run_worker(self._reveal(self.table.host.view))

    def _next(self) -> None:
        if self.index == len(self.exercises) - 1:
            self.all_done()
            return
        self.index += 1
        self._set_up()
        self.hand_changed()

    # What follows

    @work(exclusive=True)
    async def _judge(self, before: Deal, card: Card) -> None:
        view = before.view(before.turn)
        if await self.app.think(partial(is_right, self.exercise, view, card)):
            await self.went_right(view, card)
        elif self._missed:
            await self._reveal(view)
        else:
            self._record_answer(right=False)
            self.table = Table.for_exercise(before)
            self._alert = [Line(_("Try once more."), Ink.ALERT, True), Line(self.nudge(view, card))]
            self._show(None)

    def nudge(self, view: View, card: Card) -> str:
        return says.nudge(view, card)

    async def went_right(self, view: View, card: Card) -> None:
        if self.exercise.is_ending:
            await self._play_on()
            return
        best, why = await self.advice(view, card)
        if card == best:
            self.solved(self.latest(), _("Right."), why)
        else:
            self.solved(replace(self.latest(), better=best), _("No harm done."), why)

    async def _play_on(self) -> None:
        """The opponent defends as well as it can, and the last trick plays itself."""
        host = self.table.host
        await take_turns(self.table.guest, self._defence)
        await self._pause_on_trick()
        if len(host.view.hand) > 1:
            self._show(None)
            return
        for card in host.view.legal:
            host.act(Play(card))
        await take_turns(self.table.guest, self._defence)
        self.solved(self.latest(), _("Right."), _("You took every third that you could."))

    async def _defence(self, state: SeatState) -> Card:
        await self._pause_on_trick()
        return await self.app.think(partial(choose_card, "expert", state.view))

    def latest(self) -> Picture:
        """The table after the card that was played last."""
        deal, view = self.table.deal, self.table.host.view
        if deal.led:
            return in_play(view)
        before = deal.rewound(len(deal.plays) - 1).view(view.seat)
        return replace(taken_trick(before, view), lines=())

    def solved(self, picture: Picture, verdict: str, why: str) -> None:
        self._record_answer(right=True)
        self._finish(picture, Line(verdict, Ink.GOOD, bold=True), Line(why))

    async def _reveal(self, view: View) -> None:
        self._record_answer(right=False)
        best, why = await self.advice(view)
        self._finish(replace(in_play(view), better=best), Line(why, Ink.GOLD, bold=True))

    async def advice(self, view: View, played: Card | None = None) -> tuple[Card, str]:
        """The card to remember, and why. A puzzle is explained by its own maxim."""
        if view.monte_count and self.exercise.answers and (maxim := self.exercise.topic):
            cards = read(view).cards
            card = played if played and played in cards else cards[0]
            return card, by_maxim(view, card, maxim)
        hint = await self.app.think(partial(hint_for, view))
        return hint.card, hint_line(hint)

    def _record_answer(self, right: bool) -> None:
        if not self._missed:
            self.answered(right)
        self._missed = not right

    def _finish(self, picture: Picture, *lines: Line) -> None:
        self._over = True
        self._show(replace(picture, playable=(), lines=lines))

    def _show(self, picture: Picture | None) -> None:
        self._shown = picture
        self.hand_changed()
        self.redraw()

    async def _pause_on_trick(self) -> None:
        """If one has just been taken."""
        if self.table.deal.led:
            return
        self._skip.clear()
        self._shown = self.latest()
        self.redraw()
        with suppress(TimeoutError):
            async with asyncio.timeout(self.app.settings.pace.trick):
                await self._skip.wait()


def asking(text: str) -> Line:
    return Line(text, Ink.GOLD, bold=True)


def _voids(view: View) -> list[Line]:
    """The suits that the opponent has just failed to follow, which the player did not see."""
    known, lines = Knowledge(view), []
    for suit in Suit if view.monte_count else ():
        if (n := known.draws_since_void(suit)) in (1, 2):
            text = ngettext(
                "The opponent had no {suit} {n} trick ago.",
                "The opponent had no {suit} {n} tricks ago.",
                n,
                suit=the_suit(suit),
            )
            lines.append(Line(text))
    return lines
