"""Cards, face up and face down."""

from functools import lru_cache
from typing import NamedTuple

from tressette_tui.engine import Card
from tressette_tui.text.arabic import Mode
from tressette_tui.text.names import (
    SUIT_SIGNS,
    card_name,
    rank_letter,
    rank_name,
    short_name,
    suit_name,
)
from tressette_tui.ui.draw.art import back_picture, suit_picture
from tressette_tui.ui.draw.canvas import Area, Canvas
from tressette_tui.ui.draw.palette import SUIT_INKS, Ink
from tressette_tui.ui.draw.things import Face, Text

NAME_WIDTH = 7  # Cavallo, bastoni, باستوني


class CardSize(NamedTuple):
    width: int
    height: int


CARD_SIZES = (CardSize(11, 10), CardSize(9, 8), CardSize(NAME_WIDTH, 6))


def draw_face(area: Area, card: Card, dimmed: bool = False) -> None:
    """Its letter, a dot for each third, the suit's picture and the name."""
    canvas, size = area.canvas, CardSize(area.width, area.height)
    words = rank_letter(card.rank), card_name(card)
    _put(area, card, _face(card, dimmed, size, canvas.rtl, canvas.mode, words), dimmed=dimmed)


def _put(area: Area, card: Card, face: Canvas, dimmed: bool = False, marked: bool = False) -> None:
    words = [thing for thing in face.things if isinstance(thing, Text)]
    area.put(Face(area.region, card, dimmed, marked, words), face.rows)


@lru_cache(maxsize=160)
def _face(card: Card, dimmed: bool, size: CardSize, rtl: bool, mode: Mode, words: object) -> Canvas:
    """`words` is for the cache alone, which must not outlive a change of language or names."""
    canvas = Canvas(size.width, rtl, mode)
    area = canvas.grow(size.height).unmirrored()
    ink = Ink.DIM_PRINT if dimmed else SUIT_INKS[card.suit]
    area.fill(Ink.DIM_PAPER if dimmed else Ink.PAPER)
    top = area.part(1, 0, area.width - 2)
    top.text(rank_letter(card.rank), ink, bold=True)
    top.text("•" * card.thirds, ink, "end")
    area.part(1, 1).put(Face(area.region, card), suit_picture(card.suit, area.width - 2, dimmed))
    _draw_name(area.row(area.height - 2, 2), card, ink)
    return canvas


def draw_edge(place: Area, card: Card, marked: bool = False) -> None:
    """The strip of a card that shows in the other hand: its name, or else letter and sign."""
    face = Canvas(place.width, place.canvas.rtl, place.canvas.mode)
    area = face.grow(place.height).unmirrored()
    ink = Ink.PRINT if marked else SUIT_INKS[card.suit]
    area.fill(Ink.GOLD if marked else Ink.PAPER)
    if area.height == 1:
        area.text(short_name(card), ink, "centre", bold=True)
    elif area.width < NAME_WIDTH:
        area.text(rank_letter(card.rank), ink, "centre", bold=True)
        area.row(1).text(SUIT_SIGNS[card.suit], ink, "centre")
    else:
        _draw_name(area, card, ink)
    _put(place, card, face, marked=marked)


def draw_back(area: Area) -> None:
    area.put(Face(area.region, None), back_picture(area.width, area.height))


def _draw_name(area: Area, card: Card, ink: Ink) -> None:
    area.text(rank_name(card.rank), ink, "centre", bold=True)
    area.row(1).text(suit_name(card.suit), ink, "centre")
