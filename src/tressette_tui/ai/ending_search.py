"""Solves an ending with both hands known: the thirds that best play gives the leader.

To make equal positions look alike, each suit is reduced to its shape: who holds each card left in
it and what the card is worth, in order of strength. A shape is a number with three bits for each
card, the weakest card lowest. There are under ten thousand, and the moves of each are cached.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tressette_tui.engine import Card, Suit
from tressette_tui.engine.rules import LAST_TRICK_THIRDS

_THIRDS = (0, 0, 1, 3)  # by a card's two low bits
_LEADER = 4  # the third bit: the card is in the hand that leads

Shapes = tuple[int, ...]


class Lead(NamedTuple):
    order: int  # lowest for the leads that look best, which are searched first
    shape: int
    thirds: int
    after: int  # the shape without this card
    replies: tuple[tuple[int, int, bool], ...]  # the shape after, the trick's thirds, is it taken


class Moves(NamedTuple):
    leads: tuple[Lead, ...]
    discards: tuple[tuple[int, int], ...]  # the follower's: the shape after, the card's thirds
    flipped: int  # the shape once the lead has changed hands
    stuck: int  # the leader's cards that would not win if the suit were led from the top
    cashable: int  # the thirds in the leader's cards that would win


# Bounds on each position's value, kept between calls. Threads may share them without a lock:
# every entry is true by itself, so losing or replacing one costs only time.
BOUNDS: dict[Shapes, tuple[int, int]] = {}
MOST_BOUNDS = 100_000


def at_stake(leader: Collection[Card], follower: Collection[Card]) -> int:
    """The thirds still to be won."""
    return sum(card.thirds for card in (*leader, *follower)) + LAST_TRICK_THIRDS * bool(leader)


def leader_takes(leader: Collection[Card], follower: Collection[Card], guess: int = 0) -> int:
    """The thirds that the leader takes. `guess` changes only the speed: closer is faster."""
    if len(BOUNDS) > MOST_BOUNDS:
        BOUNDS.clear()
    shapes, left = _shapes_of(leader, follower), at_stake(leader, follower)
    low, high = 0, left
    while low < high:
        need = min(max(guess, low + 1), high)
        if _reaches(shapes, need, left):
            low = need
        else:
            high = need - 1
    return low


def _reaches(shapes: Shapes, need: int, left: int) -> bool:
    """Whether the leader can take at least `need` of the `left` thirds. 0 < need <= left."""
    low, high = BOUNDS.get(shapes) or (0, left)
    if low >= need or high < need:
        return low >= need
    a, b, c, d = MOVES[shapes[0]], MOVES[shapes[1]], MOVES[shapes[2]], MOVES[shapes[3]]
    if a.cashable + b.cashable + c.cashable + d.cashable >= need:
        return True
    if not (a.stuck or b.stuck or c.stuck or d.stuck):
        return True
    for _, shape, thirds, after, replies in sorted(a.leads + b.leads + c.leads + d.leads):
        others = list(shapes)
        others.remove(shape)
        if (
            _reaches_after_replies(others, replies, need, left)
            if replies
            else _reaches_after_discards([*others, after], need - thirds, left - thirds)
        ):
            BOUNDS[shapes] = need, high
            return True
    BOUNDS[shapes] = low, need - 1
    return False


def _reaches_after_replies(
    others: list[int], replies: tuple[tuple[int, int, bool], ...], need: int, left: int
) -> bool:
    a, b, c = others
    for after, pot, taken in replies:
        rest = left - pot
        if taken:
            if need > rest or not (a or b or c or after):
                return False
            flipped = MOVES[a].flipped, MOVES[b].flipped, MOVES[c].flipped, MOVES[after].flipped
            if _reaches(tuple(sorted(flipped)), rest - need + 1, rest):
                return False
        elif need > pot and not _reaches(tuple(sorted((a, b, c, after))), need - pot, rest):
            return False
    return True


def _reaches_after_discards(shapes: list[int], need: int, left: int) -> bool:
    for suit, shape in enumerate(shapes):
        for after, thirds in MOVES[shape].discards:
            if need > thirds:
                changed = shapes.copy()
                changed[suit] = after
                if not _reaches(tuple(sorted(changed)), need - thirds, left - thirds):
                    return False
    return True


def _shapes_of(leader: Collection[Card], follower: Collection[Card]) -> Shapes:
    codes: dict[Suit, list[int]] = {suit: [] for suit in Suit}
    for card in sorted((*leader, *follower), key=lambda card: card.strength):
        codes[card.suit].append(_THIRDS.index(card.thirds, 1) | _LEADER * (card in leader))
    return tuple(sorted(map(_packed, codes.values())))


def _packed(codes: Sequence[int]) -> int:
    return sum(code << 3 * place for place, code in enumerate(codes))


def _without(shape: int, place: int) -> int:
    shift = 3 * place
    return (shape >> (shift + 3) << shift) | (shape & ((1 << shift) - 1))


def _promise(wins: bool, runs: bool, longer: int, thirds: int) -> int:
    """How good a lead looks. It only orders the search."""
    if wins:
        return (60 if runs else 40 if longer >= 0 else 15) + longer
    return 17 + 3 * longer - 12 * (thirds == 3)


def _moves(shape: int) -> Moves:
    codes = [shape >> shift & 7 for shift in range(0, shape.bit_length(), 3)]
    thirds = [_THIRDS[code & 3] for code in codes]
    mine = [place for place, code in enumerate(codes) if code & _LEADER]
    theirs = [place for place, code in enumerate(codes) if not code & _LEADER]
    winners = [place for place in mine if not theirs or place > theirs[-1]]
    runs = len(winners) >= len(theirs)
    cashed = mine if runs else winners
    # Adjacent cards of one hand and one value play alike, so only one of them is tried.
    distinct = {place for place, code in enumerate(codes) if not place or code != codes[place - 1]}
    answers = [place for place in theirs if place in distinct]

    def lead(led: int) -> Lead:
        replies = tuple(
            (
                _without(_without(shape, max(led, at)), min(led, at)),
                thirds[led] + thirds[at],
                at > led,
            )
            for at in sorted(answers, key=lambda at: at < led)  # the cheapest winner first
        )
        promise = _promise(led in winners, runs, len(mine) - len(theirs), thirds[led])
        return Lead(-promise * 16 - led, shape, thirds[led], _without(shape, led), replies)

    return Moves(
        leads=tuple(lead(place) for place in mine if place in distinct),
        discards=tuple((_without(shape, place), thirds[place]) for place in answers),
        flipped=_packed([code ^ _LEADER for code in codes]),
        stuck=len(mine) - len(cashed),
        cashable=sum(thirds[place] for place in cashed),
    )


class _MovesByShape(dict[int, Moves]):
    def __missing__(self, shape: int) -> Moves:
        return self.setdefault(shape, _moves(shape))


MOVES = _MovesByShape()
