"""Everything that is on the table at one moment, made from the player's view alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from tressette_tui.engine import Card, Trick, View
from tressette_tui.engine.cards import in_order
from tressette_tui.engine.rules import TRICKS
from tressette_tui.game.seat import SeatState
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Action
from tressette_tui.text.catalogue import _


class Line(NamedTuple):
    text: str
    ink: Ink = Ink.TEXT
    bold: bool = False
    click: Action | None = None


class Slot(NamedTuple):
    """A place in the middle of the table."""

    card: Card | None = None
    dimmed: bool = False
    won: bool = False


class Zone(Enum):
    HAND = auto()
    TRICK = auto()
    PILE = auto()
    MONTE = auto()


class Spot(NamedTuple):
    """A place for a card, named so that it holds in a window of any size."""

    zone: Zone
    mine: bool = False
    place: int = 0  # in a hand of `hand_size` cards
    hand_size: int = 1
    lifted: bool = False


class Flight(NamedTuple):
    """`start` and `end` are shares of its motion's time. A card that has landed stays in sight."""

    card: Card | None  # None for one that is face down
    source: Spot
    target: Spot
    start: float = 0
    end: float = 1
    dimmed: bool = False


class Running(NamedTuple):
    """The score beyond this deal, the player's first: match points, or else deals won."""

    score: tuple[int, int]
    target: int | None = None

    @classmethod
    def of(cls, state: SeatState) -> "Running | None":
        if match := state.match:
            return cls((match.points[state.player], match.points[1 - state.player]), match.target)
        return None if state.extra else cls(state.tally)


@dataclass(frozen=True, eq=False, repr=False)  # each method left out shortens start-up
class Picture:
    view: View
    trick_number: int
    hand: tuple[Card | None, ...]  # None keeps the place of a card on the table
    slots: tuple[Slot, Slot]  # the opponent's, then the player's
    previous: Trick | None
    other_count: int
    monte_count: int
    playable: Sequence[Card] = ()
    lifted: Sequence[Card] = ()
    new: Card | None = None
    better: Card | None = None  # the coach's card, tagged in the hand
    other_shown: Sequence[Card] = ()
    other_marked: Sequence[Card] = ()
    monte_top: Card | None = None
    running: Running | None = None
    lines: Sequence[Line] = ()
    asides: Sequence[Line] = ()  # shown after the lines, as far as nothing has to move for them
    tracker: bool | None = False  # None shows it wherever it has a place of its own
    hide_count: bool = False
    plaque: str = ""  # announces a win, in place of the trick
    me: str = ""  # who sits in the player's seat, if not the player
    # These are set only around a motion, in a terminal.
    flights: Sequence[Flight] = ()
    progress: float = 0
    other_away: int = 0  # how many of the opponent's cards have yet to land
    counted: tuple[int, int] | None = None  # the thirds by seat, while the score lags behind
    counting: bool = False  # whether it is catching up

    @property
    def thirds(self) -> tuple[int, ...]:
        """By seat, as far as they have been counted."""
        now = self.view.thirds
        share = self.progress if self.counting else 0
        return tuple(
            old + round((new - old) * share)
            for old, new in zip(self.counted or now, now, strict=True)
        )

    @property
    def swept(self) -> Sequence[Trick]:
        """The tricks that lie in the piles."""
        tricks = self.view.tricks
        return tricks[: tricks.index(self.previous) + 1] if self.previous in tricks else ()

    def name(self, seat: int) -> str:
        return (self.me or _("You")) if seat == self.view.seat else _("Opponent")


def in_play(view: View) -> Picture:
    """Before a lead or a reply."""
    mine = view.led if view.leader == view.seat else None
    theirs = None if mine else view.led
    return Picture(
        view,
        trick_number=min(TRICKS, len(view.tricks) + 1),
        hand=_with_gap(view.hand, mine),
        slots=(Slot(theirs), Slot(mine)),
        previous=view.tricks[-1] if view.tricks else None,
        other_count=view.other_count,
        monte_count=view.monte_count,
        playable=view.legal,
        other_shown=view.shown(1 - view.seat),
    )


def trick_ended(before: View, after: View) -> Picture:
    """Both cards lie on the table, and nobody has drawn yet. `before` lacks the reply."""
    trick, seat = after.tricks[-1], after.seat
    picture = in_play(before)
    theirs, mine = (
        Slot(trick.card_of(owner), trick.winner != owner, trick.winner == owner)
        for owner in (1 - seat, seat)
    )
    return replace(
        picture,
        view=after,
        hand=_with_gap(before.hand, mine.card),
        slots=(theirs, mine),
        other_count=before.other_count - (trick.leader == seat),
        playable=(),
        other_shown=[card for card in picture.other_shown if card != theirs.card],
    )


def draws_shown(view: View) -> Picture:
    """The two cards just drawn lie on the table."""
    theirs, mine = view.drawn[1 - view.seat][-1], view.drawn[view.seat][-1]
    picture = in_play(view)
    return replace(
        picture,
        hand=_with_gap(view.hand, mine),
        slots=(Slot(theirs), Slot(mine)),
        other_count=view.other_count - 1,
        playable=(),
        other_shown=[card for card in picture.other_shown if card != theirs],
    )


def _with_gap(hand: Sequence[Card], away: Card | None) -> tuple[Card | None, ...]:
    cards = in_order({*hand, away} if away else hand)
    return tuple(None if card == away else card for card in cards)
