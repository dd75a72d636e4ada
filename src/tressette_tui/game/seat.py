"""A seat at a table: all that one player may know, and their only way to act."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple, Protocol

from tressette_tui.engine import Card, Declaration, Match, Record, View
from tressette_tui.engine.decided import decided_for, dodges_declarations, takes_the_rest
from tressette_tui.engine.rules import DRAWING_TRICKS


@dataclass(frozen=True)
class SeatState:
    """What a player knows at one moment. No hidden card is in it until the deal is over."""

    view: View
    opponent: str
    last_drawn: Card | None = None  # after the latest trick, while the monte lasts
    match: Match | None = None  # it includes this deal once that is over
    player: int = 0  # this player's index in `match`
    tally: tuple[int, int] = (0, 0)  # deals won and lost
    extra: bool = False  # played again, or on from a record
    daily: str | None = None  # the date of which it is the deal of the day
    assisted: bool = False
    help_allowed: bool = False  # hints and undo
    record: Record | None = None  # once the deal is over

    @property
    def my_turn(self) -> bool:
        return not self.record and bool(self.view.legal)

    @property
    def can_undo(self) -> bool:
        return self.help_allowed and not self.record and len(self.view.plays) > self.view.seat

    @cached_property
    def decided(self) -> int | None:
        """The seat that has won, whatever is played from here. In a match, won the match."""
        return None if self.record else decided_for(self.view, self.match, self.player)

    @cached_property
    def takes_rest(self) -> int | None:
        """The seat that must take every trick that is left."""
        return None if self.record else takes_the_rest(self.view)

    @property
    def can_finish(self) -> bool:
        """Between two people, only when that cannot change even the score."""
        settled = self.takes_rest is not None or (self.help_allowed and self.decided is not None)
        return settled and len(self.view.hand) > 1

    @property
    def can_concede(self) -> bool:
        won = self.decided == self.view.seat
        return not (self.record or won or dodges_declarations(self.view))

    @property
    def counts_if_left(self) -> bool:
        """Not the deal of the day, where every third matters and there is only one try."""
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


class Authority(Protocol):
    """Whatever decides on a seat's requests: a `Table`, or a link to one."""

    def play(self, seat: "Seat", card: str, index: int) -> None: ...
    def undo(self, seat: "Seat") -> None: ...
    def note_hint(self, seat: "Seat") -> None: ...
    def finish(self, seat: "Seat") -> None: ...
    def concede(self, seat: "Seat") -> None: ...


class Seat:
    def __init__(self, table: Authority, state: SeatState) -> None:
        self._table, self.state = table, state
        self._events = list(_events(state, state, dealt=True))
        # Called in the task of whoever changed the table, so it should only wake its owner.
        self.on_change: Callable[[], object] = lambda: None

    @property
    def view(self) -> View:
        return self.state.view

    def play(self, card: str, index: int | None = None) -> None:
        """`index` is how many cards had been played when this one was chosen."""
        self._table.play(self, card, len(self.view.plays) if index is None else index)

    def undo(self) -> None:
        self._table.undo(self)

    def note_hint(self) -> None:
        self._table.note_hint(self)

    def finish(self) -> None:
        self._table.finish(self)

    def concede(self) -> None:
        self._table.concede(self)

    def take_events(self) -> list[Event]:
        """What has happened since the last call, oldest first."""
        events, self._events = self._events, []
        return events

    def receive(self, state: SeatState, dealt: bool = False) -> None:
        """For the table to call after each change."""
        before, self.state = self.state, state
        self._events = [*([] if dealt else self._events), *_events(before, state, dealt)]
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
    elif view.plays != before.view.plays:
        yield Event(Happened.JUMPED, before, after)
    if (dealt or one_more_card) and len(view.plays) < 2:
        for declaration in view.declarations(view.turn):
            yield Event(Happened.DECLARED, after, after, declaration)
    if after.record and (dealt or not before.record):
        yield Event(Happened.ENDED, after, after)
