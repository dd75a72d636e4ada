"""Everything that is on the table at one moment, made from the player's view alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from tressette_tui.engine import Card, Suit, Trick, View
from tressette_tui.engine.cards import RANKS, in_order
from tressette_tui.engine.rules import DRAWING_TRICKS, TRICKS, WINNING_THIRDS
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Action
from tressette_tui.screens.footer import Command
from tressette_tui.text.catalogue import _, ngettext, pgettext

CARD_KEYS = "1234567890"


class Pointer(NamedTuple):
    """What a finger or the mouse does to a card of the hand, whether or not it may be played."""

    click: Callable[[Card], object]
    hover: Callable[[Card], object]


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
    SCORE = auto()
    MONTE = auto()


class Spot(NamedTuple):
    """A place for a card, named so that it holds in a window of any size."""

    zone: Zone
    mine: bool = False
    place: int = 0  # in a hand


class Flight(NamedTuple):
    """`start` and `end` are shares of its motion's time. A card that has landed stays in sight."""

    card: Card | None  # None for one that is face down
    source: Spot
    target: Spot
    start: float = 0
    end: float = 1
    dimmed: bool = False


class Offer(NamedTuple):
    """Said or proposed in passing, away from the spoken line. Either part may be empty."""

    text: str
    choices: Sequence[Command]
    urgent: bool = False


class Held(NamedTuple):
    """A card of the hand, as it looks."""

    card: Card
    key: str  # only if it may be played now
    dimmed: bool
    lifted: bool
    marked: bool
    tag: str


class Score(NamedTuple):
    name: str
    thirds: str  # "?" while the count is hidden
    share: float  # of the way to winning
    to_play: bool
    note: str  # the points in the match, with those just declared
    more: str  # tricks and deals won, for where there is room


class Tracked(Enum):
    """What the tracker says of a card."""

    OUT = auto()
    SHOWN = auto()  # seen to be in the opponent's hand
    HELD = auto()
    PLAYED = auto()


@dataclass(eq=False, repr=False)  # being frozen or comparable would slow start-up and each frame
class Picture:
    view: View
    trick_number: int
    hand: tuple[Card | None, ...]  # ten places, None where one is empty
    slots: tuple[Slot, Slot]  # the opponent's, then the player's
    previous: Trick | None
    other_count: int
    monte_count: int
    playable: Sequence[Card] = ()
    lifted: Sequence[Card] = ()
    cursor: Card | None = None  # the card that Enter plays
    new: Card | None = None
    better: Card | None = None  # the coach's card, marked in the hand
    other_shown: Sequence[Card] = ()
    other_marked: Sequence[Card] = ()
    monte_top: Card | None = None
    title: str = ""  # what sets this table apart from an ordinary deal
    me: str = ""  # who sits in the player's seat, if not the player
    opponent: str = ""
    lines: Sequence[Line] = ()
    asides: Sequence[Line] = ()  # shown after the lines, as far as nothing has to move for them
    buttons: Sequence[Command] = ()  # beside the lines
    offer: Offer | None = None
    tracker: bool = False
    show_known: bool = True  # whether the tracker tells which cards the opponent has shown
    hide_count: bool = False
    match: tuple[int, int] = (0, 0)  # points before this deal, the player's first
    target: int | None = None  # of the match
    tally: tuple[int, int] = (0, 0)  # deals won and lost
    plaque: str = ""  # announces a win, in place of the trick
    # These are set only around a motion, in a terminal.
    flights: Sequence[Flight] = ()
    progress: float = 0
    counted: tuple[int, int] | None = None  # the thirds by seat, while the score lags behind

    def name(self, seat: int) -> str:
        return (self.me or _("You")) if seat == self.view.seat else self.opponent or _("Opponent")

    @property
    def held(self) -> list[Held | None]:
        keys = dict(zip(self.view.hand, CARD_KEYS, strict=False))
        tags = {self.new: _("new"), self.better: pgettext("tag on a card", "best")}
        return [
            Held(
                card,
                key=keys[card] + " ↵" * (card == self.cursor) if card in self.playable else "",
                dimmed=bool(self.playable) and card not in self.playable,
                lifted=card in self.lifted,
                marked=card == self.better,
                tag=tags.get(card, ""),
            )
            if card
            else None
            for card in self.hand
        ]

    @property
    def thirds(self) -> tuple[int, ...]:
        """By seat, as far as they have been counted."""
        return self.counted or self.view.thirds

    @property
    def goal(self) -> str:
        """The heading of the score."""
        if self.view.rules.whole_points:
            return _("Thirds")
        return _("Thirds: {goal} to win", goal=WINNING_THIRDS)

    @property
    def scores(self) -> tuple[Score, Score]:
        """The opponent's, then the player's."""
        return self._score(mine=False), self._score(mine=True)

    def _score(self, mine: bool) -> Score:
        view = self.view
        seat = view.seat if mine else 1 - view.seat
        thirds, won = self.thirds[seat], self.tally[not mine]
        draws = len(view.tricks) - (self.other_count < view.other_count)  # that have been shown
        declared = sum(
            made.points for made in view.declarations(seat) if made.trick <= max(0, draws)
        )
        note = _("declared {points}", points=declared) if declared else ""
        if self.target:
            points = self.match[not mine] + declared
            # Cards score at the end of the deal, unless a call can end it sooner.
            if not self.hide_count and (view.rules.calling_out or view.finished):
                points += thirds // 3
            note = _("match {points}/{target}", points=points, target=self.target)
        tricks = sum(trick.winner == seat for trick in self.swept)
        more = [ngettext("{n} trick", "{n} tricks", tricks)] if tricks else []
        more += [ngettext("{n} deal won", "{n} deals won", won)] if won else []
        at_rest = not (self.plaque or view.finished or all(slot.card for slot in self.slots))
        return Score(
            self.name(seat),
            thirds="?" if self.hide_count else str(thirds),
            share=0 if self.hide_count else min(1, thirds / WINNING_THIRDS),
            to_play=at_rest and view.turn == seat,
            note=note,
            more=" · ".join(more),
        )

    @property
    def swept(self) -> Sequence[Trick]:
        """The tricks that have left the middle of the table."""
        tricks = self.view.tricks
        return tricks[: self.previous.number] if self.previous else ()

    @property
    def tracked(self) -> dict[Suit, dict[Card, Tracked]]:
        """Each suit's ten cards, the strongest first."""
        view = self.view
        shown = view.shown(1 - view.seat) if self.show_known and view.monte_count else ()
        groups = {Tracked.SHOWN: shown, Tracked.HELD: view.hand, Tracked.PLAYED: view.plays}
        known = {card: where for where, cards in groups.items() for card in cards}
        suits = {suit: [Card(rank + suit) for rank in RANKS] for suit in Suit}
        return {s: {card: known.get(card, Tracked.OUT) for card in suits[s]} for s in suits}

    @property
    def legend(self) -> dict[Tracked, str]:
        """The tracker's heading: each word is drawn as the cards that it stands for."""
        out = _("still out") if self.view.monte_count else _("theirs")
        words = {Tracked.OUT: out, Tracked.SHOWN: _("shown"), Tracked.HELD: _("yours")}
        used = {where for suit in self.tracked.values() for where in suit.values()}
        return {where: word for where, word in words.items() if where in used}


def in_play(view: View) -> Picture:
    """Before a lead or a reply."""
    mine = view.led if view.leader == view.seat else None
    theirs = None if mine else view.led
    return Picture(
        view,
        trick_number=min(TRICKS, len(view.tricks) + 1),
        hand=places(view),
        slots=(Slot(theirs), Slot(mine)),
        previous=view.tricks[-1] if view.tricks else None,
        other_count=view.other_count,
        monte_count=view.monte_count,
        playable=view.legal,
        other_shown=view.shown(1 - view.seat),
    )


def trick_ended(before: View, after: View) -> Picture:
    """Both cards lie on the table, and nobody has drawn yet. `before` lacks the reply.

    The hand already lies as it will for the next trick, so a card aimed at now stays where it is.
    """
    trick, seat = after.tricks[-1], after.seat
    picture = in_play(before)
    theirs, mine = (
        Slot(trick.card_of(owner), trick.winner != owner, trick.winner == owner)
        for owner in (1 - seat, seat)
    )
    return replace(
        picture,
        view=after,
        hand=tuple(card if card in before.hand else None for card in places(after)),
        slots=(theirs, mine),
        other_count=before.other_count - (trick.leader == seat),
        playable=(),
        other_shown=[card for card in picture.other_shown if card != theirs.card],
    )


def places(view: View) -> tuple[Card | None, ...]:
    """The hand in ten places. A card that is played leaves a gap, which only a draw closes."""
    gone = {trick.card_of(view.seat) for trick in view.tricks[DRAWING_TRICKS:]}
    if view.led and view.leader == view.seat:
        gone.add(view.led)
    return tuple(None if card in gone else card for card in in_order({*view.hand, *gone}))
