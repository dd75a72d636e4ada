"""Declarations (accusi): what a hand may show for extra points."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tressette_tui.engine.cards import Card, Suit

_RANKS = "32A"
_NAPOLETANE = [[Card(rank + suit) for rank in _RANKS] for suit in Suit]
_SETS = [[Card(rank + suit) for suit in Suit] for rank in _RANKS]


@dataclass(frozen=True)
class Declaration:
    """A napoletana (3, 2 and ace of one suit), or three or four of one of those ranks."""

    cards: tuple[Card, ...]
    trick: int = 0  # the one after which a draw completed it, or 0 if it was dealt

    @property
    def is_napoletana(self) -> bool:
        return self.cards[0].suit == self.cards[1].suit

    @property
    def points(self) -> int:
        return len(self.cards)


def declarations_in(hand: Collection[Card]) -> tuple[Declaration, ...]:
    held = (tuple(card for card in group if card in hand) for group in _NAPOLETANE + _SETS)
    return tuple(Declaration(cards) for cards in held if len(cards) >= 3)


def declarations_made(
    dealt: Collection[Card], drawn: Sequence[Card], plays: Sequence[Card]
) -> tuple[Declaration, ...]:
    """Those in the dealt cards, then those that each drawn card completed with cards still held."""
    made = list(declarations_in(dealt))
    for trick, card in enumerate(drawn, 1):
        if card.rank in _RANKS:
            held = declarations_in({*dealt, *drawn[:trick]}.difference(plays[: 2 * trick]))
            made += (Declaration(each.cards, trick) for each in held if card in each.cards)
    return tuple(made)
