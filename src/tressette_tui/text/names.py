"""What the cards are called: in Italian or in Arabic, whatever the language of the rest."""

import re
from collections.abc import Iterable

from tressette_tui.engine import Card, Suit
from tressette_tui.text.catalogue import naming, pgettext, right_to_left

NAMINGS = ("italian", "arabic")

_RANKS = {
    "A": ("Asso", "آص"),
    "2": ("Due", "اثنتان"),
    "3": ("Tre", "ثلاثة"),
    "4": ("Quattro", "أربعة"),
    "5": ("Cinque", "خمسة"),
    "6": ("Sei", "ستة"),
    "7": ("Sette", "سبعة"),
    "J": ("Fante", "فانت"),
    "Q": ("Cavallo", "كافالو"),
    "K": ("Re", "ري"),
}
_SUITS = {
    Suit.DENARI: ("denari", "ديناري"),
    Suit.COPPE: ("coppe", "كوبي"),
    Suit.SPADE: ("spade", "سبادي"),
    Suit.BASTONI: ("bastoni", "باستوني"),
}
_FULL = ("{} di {}", "{} {}")
_ARABIC_SUITS = "|".join(arabic for _italian, arabic in _SUITS.values())
# The space in an Arabic card name, where a line must not break.
INSIDE_ARABIC_NAME = re.compile(f"(?<=[ء-ي]) (?=(?:ال)?(?:{_ARABIC_SUITS}))")
# The French suits that Italians pair with their own. Every font has them, one cell wide.
SUIT_SIGNS = dict(zip(Suit, "♦♥♠♣", strict=True))


def _naming() -> int:
    """The place of the reader's names in each pair above."""
    return NAMINGS.index(naming())


def rank_name(rank: str) -> str:
    return _RANKS[rank][_naming()]


def suit_name(suit: Suit) -> str:
    return _SUITS[suit][_naming()]


def card_name(card: Card) -> str:
    return _FULL[_naming()].format(rank_name(card.rank), suit_name(card.suit))


def rank_letter(rank: str) -> str:
    # Translators: the letters on the fante, the cavallo and the re, in that order.
    return rank.translate(str.maketrans("JQK", pgettext("card letters", "JQK")))


def short_name(card: Card) -> str:
    return rank_letter(card.rank) + SUIT_SIGNS[card.suit]


def short_list(cards: Iterable[Card]) -> str:
    # In Arabic, a mark after each Latin letter keeps the list running from the right.
    mark = "\u200f" if right_to_left() else ""
    return " ".join(short_name(card) + (mark if card.rank.isalpha() else "") for card in cards)
