"""The forty cards."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Self

RANKS = "32AKQJ7654"  # strongest first
_THIRDS = {"A": 3, "3": 1, "2": 1, "K": 1, "Q": 1, "J": 1}


class Suit(StrEnum):
    DENARI = "d"
    COPPE = "c"
    SPADE = "s"
    BASTONI = "b"


_PLACES = {rank + suit: 10 * s + r for s, suit in enumerate(Suit) for r, rank in enumerate(RANKS)}
_SUITS = {suit.value: suit for suit in Suit}


class UnknownCard(ValueError):
    """Text that names no card."""

    def __init__(self, text: object) -> None:
        super().__init__(text)
        self.text = text

    def __str__(self) -> str:
        return f"{self.text!r:.40} is not a card"


class Card(str):
    """A rank and a suit, equal to its own text: `Card("3c") == "3c"`."""

    __slots__ = ()

    def __new__(cls, text: str) -> Self:
        if not isinstance(text, str) or text not in _PLACES:
            raise UnknownCard(text)
        return super().__new__(cls, text)

    @property
    def rank(self) -> str:
        return self[0]

    @property
    def suit(self) -> Suit:
        return _SUITS[self[1]]

    @property
    def strength(self) -> int:
        """From 0 for a 4 to 9 for a 3."""
        return 9 - _PLACES[self] % 10

    @property
    def thirds(self) -> int:
        return _THIRDS.get(self[0], 0)

    def beats(self, led: "Card") -> bool:
        """Whether this card, played second, takes the trick."""
        return self[1] == led[1] and _PLACES[self] < _PLACES[led]


DECK = tuple(Card(text) for text in _PLACES)


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """The cards sorted by suit, and strongest first within a suit."""
    return tuple(sorted(cards, key=_PLACES.__getitem__))
