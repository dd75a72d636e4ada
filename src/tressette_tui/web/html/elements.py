"""HTML elements as JSON, which the page turns into its document.

An element is `[tag, attributes, *children]`, and a child is an element or a string. A string only
ever becomes text, so nothing that a player wrote can become markup. In a message, 0 stands for
the child that was in the same place last time. Elements are shared, so none is ever changed.
"""

import re
from functools import cache, lru_cache
from typing import Any

from tressette_tui.engine import DECK, Card, Suit
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.text.catalogue import language, naming, right_to_left
from tressette_tui.text.names import (
    SUIT_SIGNS,
    card_name,
    rank_letter,
    short_name,
)

Element = list[Any]

# Signs and fractions change sides in a right-to-left line: 1⅓ would read ⅓1, and +4 as 4+.
_NUMBER = r"(?:(?<!\w)[-+−±#])?[0-9⅓⅔]+(?:[-–.,:/][0-9⅓⅔]+)*%?"
_ARABIC = r"[\u0600-\u06ff]+(?: [\u0600-\u06ff]+)*"
_SHORT_NAME = f"[0-9A-Z][{''.join(SUIT_SIGNS.values())}]"
_ISOLATED = {
    True: re.compile(f"({_SHORT_NAME}|{_NUMBER})"),
    False: re.compile(f"({_SHORT_NAME}|{_ARABIC}|[0-9]*[⅓⅔])"),
}
_AS_TEXT = {ord(sign): sign + "\ufe0e" for sign in SUIT_SIGNS.values()}  # or phones draw emoji
SUIT_DRAWINGS = dict(zip(Suit, ("coin", "cup", "sword", "club"), strict=True))  # in cards.svg


def element(tag: str, classes: str = "", *children: Element | str | None, **named: Any) -> Element:
    """`aria_label` gives `aria-label`. Attributes and children that are None are left out."""
    attributes = named and {n.replace("_", "-"): v for n, v in named.items() if v is not None}
    if classes:
        attributes["class"] = classes
    return [tag, attributes, *filter(None, children)]


def classes(*always: str, **when: object) -> str:
    return " ".join([*filter(None, always), *(name for name, on in when.items() if on)])


def variable(ink: Ink) -> str:
    """Its name in CSS, such as `--dim-paper`."""
    return "--" + ink.name.lower().replace("_", "-")


def reader() -> tuple[str, str]:
    """For the key of a cache of elements, which all visitors share."""
    return language(), naming()


@cache
def tint(ink: Ink) -> str:
    """The class that writes in this ink."""
    return "" if ink is Ink.TEXT else ink.name.lower() + "-ink"


def words(text: str, rtl: bool | None = None) -> tuple[Element | str, ...]:
    """The text, with whatever runs against the line's direction kept whole.

    A terminal names a card in two cells with a French suit's sign. Here it gets its own suit.
    """
    return _words(text, right_to_left() if rtl is None else rtl, reader())


@lru_cache(maxsize=2048)
def _words(text: str, rtl: bool, _reader: object) -> tuple[Element | str, ...]:
    pieces = enumerate(_ISOLATED[rtl].split(text))
    return tuple(_isolated(p) if index % 2 else p.translate(_AS_TEXT) for index, p in pieces if p)


def _isolated(text: str) -> Element:
    if card := text[-1] in SUIT_SIGNS.values() and _card_called(text):
        suit = element("use", href=f"#{SUIT_DRAWINGS[card.suit]}")
        art = element("svg", "", suit, viewBox="-50 -62 100 124")
        look, name = f"chip suit-{card.suit}", card_name(card)
        return element("bdi", look, text[0], art, dir="ltr", role="img", aria_label=name)
    if text[-1] in "⅓⅔":
        return element("bdi", "", text[:-1], element("span", "fraction", text[-1]), dir="ltr")
    return element(
        "bdi", "", text.translate(_AS_TEXT), dir="rtl" if re.match(_ARABIC, text) else "ltr"
    )


def _card_called(name: str) -> Card | None:
    return next((card for card in DECK if short_name(card) == name), None)


def picture_of(card: Card | None) -> Element:
    """A card with its rank, or the back of one."""
    return _picture_of(card, reader())


@cache
def _picture_of(card: Card | None, _reader: object) -> Element:
    drawing = element("use", href=f"#card-{card or 'back'}")
    art = element("svg", "", drawing, viewBox="0 0 200 320")
    if card is None:
        return element("span", "card back", art, aria_hidden="true")
    return element(
        "span",
        f"card suit-{card.suit}",
        art,
        element("b", "", rank_letter(card.rank)),
        role="img",
        aria_label=card_name(card),
        data_card=card,
        key=card,
    )


def changes(old: Element | None, new: Element) -> Element:
    """`new`, with 0 for each child element that `old` has in the same place."""
    if old is None or old[0] != new[0]:
        return new
    changed = new[:]
    for index, (was, child) in enumerate(zip(old[2:], new[2:], strict=False), 2):
        if isinstance(was, list) and isinstance(child, list):
            changed[index] = 0 if was == child else changes(was, child)
    return changed
