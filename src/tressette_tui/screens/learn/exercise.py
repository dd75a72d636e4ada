"""Exercises on the real table, one after another, each with the coach's explanation."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from textual import work

from tressette_tui.ai.knowledge import Knowledge
from tressette_tui.coach.grades import Graded
from tressette_tui.engine import Card, IllegalCard, Suit, View
from tressette_tui.learning.exercises import Exercise, defence, goal, judge
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.footer import Command
from tressette_tui.screens.table.choosing import ChoosingScene
from tressette_tui.screens.table.hints import spoken
from tressette_tui.screens.table.moments import taken_trick
from tressette_tui.screens.table.picture import Line, Picture, in_play
from tressette_tui.screens.table.speech import Speech
from tressette_tui.text import coach, reasons
from tressette_tui.text.catalogue import _, ngettext
from tressette_tui.text.phrases import the_card, the_suit
from tressette_tui.text.table import refusal, what_to_do

_REMEMBERED = 1  # tricks: after more, the tracker is open from the start


class Outcome(NamedTuple):
    right: bool
    graded: Graded  # of the wrong card, or after a right one of the card that tempts
    shown: bool = False  # the player asked for the answer


class ExerciseScreen(ChoosingScene):
    LIFTS_FIRST = False

    def __init__(self, exercises: Sequence[Exercise]) -> None:
        super().__init__()
        self.exercises, self.index = exercises, 0
        self._skip = asyncio.Event()
        self._speech = Speech(self)
        self._reset()

    @property
    def exercise(self) -> Exercise:
        return self.exercises[self.index]

    @property
    def shows_other_hand(self) -> bool:
        """In an ending it could be worked out, but only from tricks that the player never saw."""
        return True

    def answered(self, right: bool) -> None:
        """Called once for each exercise, at its first try."""

    def all_done(self) -> None:
        raise NotImplementedError

    def next_label(self) -> str:
        return _("Next")

    def must_retry(self, outcome: Outcome) -> bool:
        return False

    def origin(self) -> list[Line]:
        """Where the position comes from."""
        return []

    def _reset(self, first_try: bool = True) -> None:
        self._deal, self._first_try = self.exercise.deal, first_try
        self._tried: list[tuple[View, Card]] = []
        self._goal: int | None = None
        self._refused: IllegalCard | None = None
        self._busy: Picture | None = None  # what is shown while no card is awaited
        self._outcome: Outcome | None = None
        self._tracker: bool | None = None

    def on_mount(self) -> None:
        self._find_goal()

    # What is shown

    def view_to_play(self) -> View | None:
        waiting = self._busy or self._outcome or (self.exercise.is_ending and self._goal is None)
        return None if waiting else self._deal.view(self._deal.turn)

    def picture(self) -> Picture:
        if self._outcome:
            picture = replace(
                in_play(self._outcome.graded.view),
                lifted=[self._answer(self._outcome)],
                lines=self._speech.shown(self._explanation(self._outcome)),
            )
        elif self._busy:
            picture = self._busy
        else:
            picture = self._question(self._deal.view(self._deal.turn))
        view, face_up = picture.view, not self.exercise.deal.monte_count and self.shows_other_hand
        if face_up:
            picture = replace(picture, other_shown=view.out)
        # An explanation may take the room of the other hand, which the tracker lists too.
        needed = bool(self._outcome) if face_up else len(view.tricks) > _REMEMBERED
        return replace(picture, tracker=needed or None if self._tracker is None else self._tracker)

    def _question(self, view: View) -> Picture:
        lines = [*self.origin(), *_voids(view), Line(_("Find the best card."), Ink.GOLD, True)]
        if self.exercise.is_ending:
            lines = [
                *([] if self._tried else self.origin()),
                Line(self._still_needed(view), Ink.GOLD, True),
            ]
        if self._refused:
            lines = [Line(refusal(self._refused), Ink.ALERT, bold=True)]
        return replace(
            in_play(view), lifted=self.chosen, lines=lines, asides=[Line(what_to_do(view))]
        )

    def _still_needed(self, view: View) -> str:
        if self._goal is None:
            return _("The coach is thinking…")
        needed = self._goal - view.thirds[view.seat]
        if needed <= 0:
            return _("You have them. Play the deal out.")
        return ngettext(
            "You need {n} more third: take it.", "You need {n} more thirds: take them.", needed
        )

    def _answer(self, outcome: Outcome) -> Card:
        return self._tried[0][1] if outcome.right else outcome.graded.best

    def _explanation(self, outcome: Outcome) -> list[Line]:
        graded, answer = outcome.graded, self._answer(outcome)
        if not (outcome.right or outcome.shown):
            heading, *why = coach.card_lines(graded)
            if self.exercise.is_ending:
                heading = _("Back to trick {n}.", n=graded.trick) + " " + heading
            return spoken([heading, *why], Ink.ALERT)
        heading = _("The answer is {card}.", card=the_card(answer))
        if outcome.right:
            heading = _("Right: {card}.", card=the_card(answer))
        if answer != graded.best:
            heading += " " + _("About as good: {cards}.", cards=the_card(graded.best))
        why = [_("Why not {card}?", card=the_card(graded.card))]
        why += reasons.explain(graded.view, graded.comparison) if graded.comparison else []
        return spoken([heading, " ".join(why)], Ink.GOOD if outcome.right else Ink.GOLD)

    # What the player does

    def commands(self) -> list[Command]:
        rest = [
            Command("t", _("Tracker"), self._toggle_tracker, 3),
            self.app.names_command(),
            self.back(),
        ]
        if not (outcome := self._outcome):
            ready = self.view_to_play() is not None
            show = Command("s", _("Show the answer"), self._show_answer, 6, ready)
            return [*self.choosing_commands(), show, *rest]
        if self._speech.is_long:
            rest.insert(0, Command("m", _("More"), self._speech.turn_page, 9))
        again = Command("r", _("Try again"), self._retry, 6)
        if self.must_retry(outcome):
            return [replace(again, keys="enter space r", priority=9), *rest]
        onward = Command("enter space", self.next_label(), self._next, 9, subject=self.index)
        return [onward, *[again] * (self.exercise.is_ending and not outcome.right), *rest]

    def on_choosing(self) -> None:
        self._refused = None

    def click_elsewhere(self) -> None:
        self._skip.set()

    def try_card(self, card: Card) -> None:
        view = self._deal.view(self._deal.turn)
        try:
            self._deal = self._deal.play(card)
        except IllegalCard as error:
            self._refused = error
            return
        self._refused = None
        self._tried.append((view, card))
        self._busy = replace(in_play(view), lifted=[card], playable=())
        self._go_on(view.seat)

    def _toggle_tracker(self) -> None:
        self._tracker = not self.tracker_shown

    def _retry(self) -> None:
        self._reset(first_try=False)
        self._find_goal()

    def _next(self) -> None:
        if self.index == len(self.exercises) - 1:
            self.all_done()
            return
        self.index += 1
        self._reset()
        self._find_goal()

    def _show_answer(self) -> None:
        self._busy = replace(in_play(self._deal.view(self._deal.turn)), playable=())
        self.run_worker(self._judge(shown=True))

    # What happens by itself

    @work(exclusive=True)
    async def _find_goal(self) -> None:
        if self.exercise.is_ending:
            self._goal = await self.app.think(partial(goal, self.exercise.view))
        self.hand_changed()
        self.redraw()

    @work(exclusive=True)
    async def _go_on(self, seat: int) -> None:
        """In an ending the opponent defends, and the last trick plays itself."""
        while self.exercise.is_ending:
            deal = self._deal
            if not deal.led:
                before = deal.rewound(len(deal.plays) - 1).view(seat)
                await self._pause_on(taken_trick(before, deal.view(seat)))
            if deal.finished:
                break
            view = deal.view(deal.turn)
            if deal.turn == seat and len(view.hand) > 1:
                self._busy = None
                self.hand_changed()
                self.redraw()
                return
            self._deal = deal.play(await self.app.think(partial(defence, view)))
        await self._judge()

    async def _pause_on(self, picture: Picture) -> None:
        self._busy = picture
        self._skip.clear()
        self.redraw()
        with suppress(TimeoutError):
            async with asyncio.timeout(self.app.settings.pace.trick):
                await self._skip.wait()

    async def _judge(self, shown: bool = False) -> None:
        tried = [] if shown else self._tried
        right, graded = await self.app.think(partial(judge, self.exercise, tried))
        self._outcome = Outcome(right and not shown, graded, shown)
        if self._first_try:
            self.answered(self._outcome.right)
        self.hand_changed()
        self.redraw()


def _voids(view: View) -> list[Line]:
    """The latest suit that the opponent failed to follow, which the player was not there to see."""
    if not view.monte_count:
        return []
    known = Knowledge(view)
    draws = {suit: known.draws_since_void(suit) for suit in Suit}
    recent = [(n, suit) for suit, n in draws.items() if n and n <= 2]
    if not recent:
        return []
    n, suit = min(recent)
    text = ngettext(
        "The opponent had no {suit} {n} trick ago.",
        "The opponent had no {suit} {n} tricks ago.",
        n,
        suit=the_suit(suit),
    )
    return [Line(text)]
