"""Cards, face up and face down, at any size from one row to a full figure."""

from functools import lru_cache
from typing import NamedTuple

from tressette_tui.engine import Card
from tressette_tui.screens.draw.art import back_picture, face_picture, shows_suit
from tressette_tui.screens.draw.canvas import Area, Canvas
from tressette_tui.screens.draw.palette import DIMMED, SUIT_INKS, Ink
from tressette_tui.screens.draw.things import Face, Text
from tressette_tui.text.arabic import Mode
from tressette_tui.text.names import (
    SUIT_SIGNS,
    card_name,
    rank_letter,
    rank_name,
    short_name,
    suit_name,
)

NAME_WIDTH = 7  # Cavallo, bastoni, باستوني


class CardSize(NamedTuple):
    width: int
    height: int


# Those that bear their names, the largest first.
CARD_SIZES = (CardSize(15, 14), CardSize(11, 10), CardSize(9, 8), CardSize(7, 7), CardSize(7, 6))
SMALL_CARD = CardSize(7, 4)  # a letter and a picture
CARD_STRIP = CardSize(7, 2)  # a letter beside the suit


def draw_face(area: Area, card: Card, dimmed: bool = False, marked: bool = False) -> None:
    """As much as fits of its letter, a dot for each third, its picture and its name."""
    canvas, size = area.canvas, CardSize(area.width, area.height)
    paper = Ink.MARKED_PAPER if marked else Ink.DIM_PAPER if dimmed else Ink.PAPER
    names = rank_letter(card.rank), card_name(card)
    face = _face(card, paper, size, canvas.rtl, canvas.mode, names)
    words = [thing for thing in face.things if isinstance(thing, Text)]
    area.put(Face(area.region, card, dimmed, marked, words), face.rows)


def draw_back(area: Area) -> None:
    area.put(Face(area.region, None), back_picture(area.width, area.height))


@lru_cache(maxsize=512)
def _face(card: Card, paper: Ink, size: CardSize, rtl: bool, mode: Mode, names: object) -> Canvas:
    """`names` is for the cache alone, which must not outlive a change of language or names."""
    canvas = Canvas(size.width, rtl, mode)
    area = canvas.grow(size.height).unmirrored()
    ink = SUIT_INKS[card.suit]
    ink = DIMMED[ink] if paper is Ink.DIM_PAPER else ink
    area.fill(paper)
    if size.height == 1:
        area.text(short_name(card), ink, "centre", bold=True, literal=True)
        return canvas
    if size.width < CARD_STRIP.width:
        area.text(rank_letter(card.rank), ink, "centre", bold=True)
        area.row(1).text(SUIT_SIGNS[card.suit], ink, "centre")
        return canvas

    named = size.height >= CARD_SIZES[-1].height
    rows = size.height - 2 * named
    area.put(Face(area.region, card), face_picture(card, size.width, rows, paper))
    top = area.part(1, 0, size.width - 2)
    letter = rank_letter(card.rank) if shows_suit(card, size.width, rows) else short_name(card)
    top.text(letter, ink, bold=True, literal=True)
    if size.height >= SMALL_CARD.height:
        top.text("•" * card.thirds, ink, "end")
    else:
        top.row(1).text(SUIT_SIGNS[card.suit], ink)
    if named:
        area.row(rows).text(rank_name(card.rank), ink, "centre", bold=True)
        area.row(rows + 1).text(suit_name(card.suit), ink, "centre")
    return canvas
