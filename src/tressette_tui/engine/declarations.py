"""Declarations (accusi): what a dealt hand may show for extra points."""

from collections.abc import Collection
from dataclasses import dataclass

from tressette_tui.engine.cards import Card, Suit

_RANKS = "32A"


@dataclass(frozen=True)
class Declaration:
    """A napoletana (3, 2 and ace of one suit), or three or four of one of those ranks."""

    cards: tuple[Card, ...]

    @property
    def is_napoletana(self) -> bool:
        return self.cards[0].suit == self.cards[1].suit

    @property
    def points(self) -> int:
        return len(self.cards)


def declarations_in(hand: Collection[Card]) -> tuple[Declaration, ...]:
    runs = [[rank + suit for rank in _RANKS] for suit in Suit]
    sets = [[rank + suit for suit in Suit] for rank in _RANKS]
    held = (tuple(Card(card) for card in group if card in hand) for group in runs + sets)
    return tuple(Declaration(cards) for cards in held if len(cards) >= 3)
