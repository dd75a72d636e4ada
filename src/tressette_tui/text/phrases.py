"""Card names inside sentences, with the grammar of the reader's language.

A phrase fills a place in a message, and each translation asks for the form that it needs:

    {card}        the re di denari     il re di denari       ري الديناري
    {card:The}    The re di denari     Il re di denari       (a capital goes with any form)
    {card:your}   your re di denari    il tuo re di denari   ري الديناري
    {card:bare}   re di denari         re di denari
    {card:di}     Italian a, di, da, in and su join the article: del re, all'asso
    {card:bi}     Arabic bi and li join the name: بثلاثة الكوبي، للآص

Forms combine, as in `{card:di your}`. Names in the other script than the sentence's take no
article, and are spelt as on the cards.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from tressette_tui.engine import Card, Suit
from tressette_tui.text.catalogue import language, naming
from tressette_tui.text.names import card_name, rank_name, suit_name

Conjunction = Literal["and", "or"]

# What stands between the items of a list, and before the last one.
_SEPARATORS = {
    "en": {"and": (", ", " and "), "or": (", ", " or ")},
    "it": {"and": (", ", " e "), "or": (", ", " o ")},
    "ar": {"and": (" و", " و"), "or": (" أو ", " أو ")},
}
_ITALIAN_PREPOSITIONS = {"a": "al", "di": "del", "da": "dal", "in": "nel", "su": "sul"}
_ARABIC_PREPOSITIONS = {"bi": "ب", "li": "ل"}
FORMS = {"the", "your", "bare", *_ITALIAN_PREPOSITIONS, *_ARABIC_PREPOSITIONS}


@dataclass(frozen=True)
class Phrase:
    """One or more cards. Each is its rank and suit, as in "Kd", or a rank alone."""

    cards: tuple[str, ...]
    conjunction: Conjunction = "and"

    def __str__(self) -> str:
        return format(self)

    def __format__(self, spec: str) -> str:
        forms = set(spec.lower().split())
        if unknown := forms - FORMS:
            raise ValueError(f"a card's name has no form {unknown.pop()!r}")
        if not self.cards:
            return ""
        text = {"it": self._italian, "ar": self._arabic}.get(language(), self._english)(forms)
        return text[0].upper() + text[1:] if spec[:1].isupper() else text

    def _english(self, forms: set[str]) -> str:
        first = "your " if "your" in forms else ""
        if naming() == "arabic":
            return first + self._list(map(_label, self.cards))
        first = first or ("" if "bare" in forms else "the ")
        names = self._italian_names()
        if self._shared_suit():
            return first + self._list(names)
        return self._list(first + name for name in names)

    def _italian(self, forms: set[str]) -> str:
        preposition = next(iter(forms & _ITALIAN_PREPOSITIONS.keys()), "")
        article = _ITALIAN_PREPOSITIONS.get(preposition, "il")
        arabic = naming() == "arabic"
        names = [_label(card) for card in self.cards] if arabic else self._italian_names()
        if "your" in forms:
            return self._list(f"{article} tuo {name}" for name in names)
        if arabic or "bare" in forms:
            return f"{preposition} {self._list(names)}".lstrip()
        elided = f"{article}l'" if preposition else "l'"
        return self._list((elided if name[0] == "a" else f"{article} ") + name for name in names)

    def _arabic(self, forms: set[str]) -> str:
        prefix = next((word for form, word in _ARABIC_PREPOSITIONS.items() if form in forms), "")
        several = len(self.cards) > 1
        if naming() == "italian":
            # An Arabic letter cannot join a Latin one: it takes a space, or the word for "card".
            text = self._list(f" {_label(card)}" for card in self.cards).replace("  ", " ").strip()
            if "your" in forms:
                text = f"{'أوراقك' if several else 'ورقتك'} {text}"
            elif prefix:
                text = f"{'أوراق' if several else 'ورقة'} {text}"
        elif suit := self._shared_suit():
            ranks = self._list(_arabic_name(card[0]) for card in self.cards)
            text = f"{ranks} من {the_suit(suit)}"
        else:
            text = self._list(map(_arabic_name, self.cards))
        # After li, the article loses its alef.
        return prefix + (text[1:] if "li" in forms and text.startswith("ال") else text)

    def _italian_names(self) -> list[str]:
        """In lower case. Of several cards of one suit, only the last names it."""
        *others, last = self.cards
        if self._shared_suit():
            others = [card[0] for card in others]
        return [_label(card).lower() for card in (*others, last)]

    def _shared_suit(self) -> Suit | None:
        suits = {card[1:] for card in self.cards}
        return Suit(suits.pop()) if len(self.cards) > len(suits) == 1 and any(suits) else None

    def _list(self, names: Iterable[str]) -> str:
        between, before_last = _SEPARATORS.get(language(), _SEPARATORS["en"])[self.conjunction]
        *others, last = names
        return between.join(others) + before_last + last if others else last


def the_card(card: Card) -> Phrase:
    return Phrase((card,))


def the_cards(cards: Iterable[Card], conjunction: Conjunction = "and") -> Phrase:
    """Such as "the tre, due or asso di bastoni"."""
    return Phrase(tuple(cards), conjunction)


def the_ranks(ranks: Iterable[str], conjunction: Conjunction = "and") -> Phrase:
    """Cards whose suit goes without saying, such as "the tre"."""
    return Phrase(tuple(ranks), conjunction)


def the_suit(suit: Suit) -> str:
    """The suit as a whole, which only Arabic marks with an article."""
    article = "ال" if language() == "ar" and naming() == "arabic" else ""
    return article + suit_name(suit)


def _label(card: str) -> str:
    return card_name(Card(card)) if card[1:] else rank_name(card)


def _arabic_name(card: str) -> str:
    """The article goes on the suit, or on a rank that stands alone."""
    # Only the 2 changes with its case. In a sentence a card nearly always follows a verb or a noun.
    rank = ("اثنتي" if card[1:] else "اثنتين") if card[0] == "2" else rank_name(card[0])
    return f"{rank} {the_suit(Suit(card[1]))}" if card[1:] else f"ال{rank}"
