"""A suit in an ending, reduced to its shape: the owners and values of its live cards, in order.

A shape is a number with three bits for each card, the weakest card lowest. There are fewer than
ten thousand, and the moves of each are worked out when it is first met.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tressette_tui.engine import Card, Suit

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
    cashable: int  # the thirds in those that would


def shapes_of(leader: Collection[Card], follower: Collection[Card]) -> Shapes:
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
    # Of equal neighbours, one stands for all.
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


class _Known(dict[int, Moves]):
    def __missing__(self, shape: int) -> Moves:
        moves = self[shape] = _moves(shape)
        return moves


MOVES = _Known()
