"""A seat at a table: all that one player may know, and their only way to act."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from tressette_tui.engine import Card, Declaration, Fault, IllegalCard, Match, Record, View
from tressette_tui.engine.decided import (
    decided_for,
    dodges_declarations,
    takes_the_rest,
    wins_by_conceding,
)
from tressette_tui.engine.rules import DRAWING_TRICKS
from tressette_tui.game.actions import (
    CARDS_ONLY,
    Action,
    Allowed,
    Call,
    Concede,
    Finish,
    Hint,
    Play,
    Ready,
    Undo,
)


@dataclass(frozen=True)
class SeatState:
    """What a player knows at one moment. No hidden card is in it until the deal is over."""

    view: View
    opponent: str
    allowed: Allowed = CARDS_ONLY  # the kinds of action at this table, open just now or not
    last_drawn: Card | None = None  # after the latest trick, while the monte lasts
    match: Match | None = None  # it includes this deal once that is over
    player: int = 0  # this player's index in `match`
    tally: tuple[int, int] = (0, 0)  # deals won and lost
    extra: bool = False  # played again, or on from a record
    daily: str | None = None  # the date of which it is the deal of the day
    assisted: bool = False  # by a hint, an undo, or a deck that the player has seen before
    taken: frozenset[Action] = frozenset()  # by this player in the deal, other than cards
    other_taken: frozenset[Action] = frozenset()
    record: Record | None = None  # once the deal is over

    @cached_property
    def actions(self) -> list[Action]:
        """All that the player may do now."""
        view, playing = self.view, not self.record
        # Where no help is allowed, finishing must not be able to change even the score.
        settled = self.takes_rest is not None or (Hint in self.allowed and self.decided is not None)
        may_call = bool(view.rules.calling_out and self.match and self.can_play and not view.led)
        is_open: dict[Action, bool] = {
            **{Play(card): playing for card in view.legal},
            Call(): may_call and (self._has_the_points or not dodges_declarations(view)),
            Concede(): playing
            and not dodges_declarations(view)
            and not wins_by_conceding(view, view.seat, self.match, self.player),
            Finish(): settled and len(view.hand) > 1,
            Undo(): playing and len(view.plays) > view.seat,
            Hint(): playing,
            Ready(): not playing and Ready() not in self.taken,
        }
        return [each for each, now in is_open.items() if now and type(each) in self.allowed]

    @property
    def my_turn(self) -> bool:
        return not self.record and bool(self.view.legal)

    @property
    def can_play(self) -> bool:
        """As `my_turn`, but false while a friend's table is out of reach or has yet to answer."""
        return self.my_turn and Play in self.allowed

    @property
    def wins_by_calling(self) -> bool:
        """Whether the player may call out now, and would be right."""
        return self.view.rules.calling_out and self._has_the_points and Call() in self.actions

    @property
    def _has_the_points(self) -> bool:
        view, match = self.view, self.match
        return match is not None and view.result.points[view.seat] >= match.needed(self.player)

    @property
    def counts(self) -> bool:
        """Whether the deal goes into the tally and the standings. A hint or an undo ends that."""
        return not self.assisted

    @cached_property
    def decided(self) -> int | None:
        """The seat that has won, whatever is played from here. In a match, won the match."""
        return None if self.record else decided_for(self.view, self.match, self.player)

    @cached_property
    def takes_rest(self) -> int | None:
        """The seat that must take every trick that is left."""
        return None if self.record else takes_the_rest(self.view)

    @property
    def match_outcome(self) -> int | None:
        """1 if the player has won the match, -1 if they have lost it."""
        if self.match is None or self.match.winner is None:
            return None
        return 1 if self.match.winner == self.player else -1

    @property
    def counts_if_left(self) -> bool:
        """Whether leaving now would have the deal played out, so that it counts.

        The deal of the day never is, since every third matters there and it has only one try.
        """
        return self.decided is not None and not self.daily


class Happened(Enum):
    DEALT = auto()  # another deal is on the table, new or resumed
    JUMPED = auto()  # the same deal stands at another card, as after an undo
    PLAYED = auto()
    TRICK_TAKEN = auto()
    DREW = auto()
    DECLARED = auto()
    ENDED = auto()


class Event(NamedTuple):
    what: Happened
    before: SeatState
    after: SeatState
    declaration: Declaration | None = None
    mine: bool = False  # whose declaration it is


class Seat:
    def __init__(self, send: Callable[[Action], object], state: SeatState) -> None:
        """`send` takes an action to the table, in this process or on a friend's server."""
        self._send, self.state = send, state
        self._events = list(_events(state, state, dealt=True))
        # Called in the task of whoever changed the table, so it should only wake its owner.
        self.on_change: Callable[[], object] = lambda: None

    @property
    def view(self) -> View:
        return self.state.view

    def act(self, action: Action) -> bool:
        """False if the action is not open now. In turn, a wrong card raises `IllegalCard`."""
        if action in self.state.actions:
            self._send(action)
            return True
        if isinstance(action, Play) and self.state.can_play:
            card, view = Card(action.card), self.view
            fault = Fault.MUST_FOLLOW if card in view.hand else Fault.NOT_HELD
            raise IllegalCard(card, fault, view.legal)
        return False

    def take_events(self) -> list[Event]:
        """What has happened since the last call, oldest first."""
        events, self._events = self._events, []
        return events

    def receive(self, state: SeatState, dealt: bool = False) -> None:
        """For the table to call after each change."""
        before, self.state = self.state, state
        if dealt:
            self._events.clear()
        self._events.extend(_events(before, state, dealt))
        self.on_change()


def _events(before: SeatState, after: SeatState, dealt: bool) -> Iterator[Event]:
    """Worked out from the player's own two states, so an event can give nothing more away."""
    view = after.view
    one_more_card = not dealt and bool(view.plays) and view.plays[:-1] == before.view.plays
    if dealt:
        yield Event(Happened.DEALT, after, after)
    elif one_more_card:
        yield Event(Happened.PLAYED, before, after)
        if view.led is None:
            yield Event(Happened.TRICK_TAKEN, before, after)
            if len(view.tricks) <= DRAWING_TRICKS:
                yield Event(Happened.DREW, before, after)
                yield from _declarations(after)
    elif view.plays != before.view.plays:
        yield Event(Happened.JUMPED, before, after)
    if (dealt or one_more_card) and len(view.plays) < 2:
        yield from _declarations(after)
    if after.record and (dealt or not before.record):
        yield Event(Happened.ENDED, after, after)


def _declarations(state: SeatState) -> Iterator[Event]:
    for seat, made in state.view.just_declared:
        yield Event(Happened.DECLARED, state, state, made, seat == state.view.seat)
