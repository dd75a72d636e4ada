"""Cards, face up and face down, at any size from a chip to a full figure."""

from functools import lru_cache
from typing import NamedTuple

from tressette_tui.engine import Card
from tressette_tui.screens.draw.art import back_picture, face_picture
from tressette_tui.screens.draw.canvas import Area, Cell
from tressette_tui.screens.draw.palette import SUIT_INKS, Ink
from tressette_tui.screens.draw.things import Face
from tressette_tui.text.names import rank_letter


class CardSize(NamedTuple):
    width: int
    height: int


SMALL_CARD = CardSize(5, 4)  # the rank over the suit
CARD_STRIP = CardSize(6, 2)  # the rank beside the suit


def draw_face(area: Area, card: Card, dimmed: bool = False, marked: bool = False) -> None:
    face = Face(area.region, card, dimmed, marked)
    area.put(face, cells_of(face))


def draw_back(area: Area) -> None:
    back = Face(area.region, None)
    area.put(back, cells_of(back))


class Flying(Face):
    """A card that will be somewhere else in the next frame."""


def draw_flying(area: Area, card: Card | None, dimmed: bool = False) -> None:
    face = Flying(area.region, card, dimmed)
    area.put(face, cells_of(face))


def paper_of(face: Face) -> Ink:
    return Ink.MARKED_PAPER if face.marked else Ink.DIM_PAPER if face.dimmed else Ink.PAPER


def cells_of(face: Face) -> list[list[Cell]]:
    """A card in half blocks."""
    size = CardSize(*face.region.size)
    if face.card is None:
        return back_picture(*size)
    return _front(face.card, rank_letter(face.card.rank), paper_of(face), size)


@lru_cache(maxsize=512)
def _front(card: Card, letter: str, paper: Ink, size: CardSize) -> list[list[Cell]]:
    rows = [row.copy() for row in face_picture(card, *size, paper)]
    ink = Ink.PALE_RANK if paper is Ink.DIM_PAPER else SUIT_INKS[card.suit]
    if rows and size.width > 2:
        rows[0][1 if size.width > SMALL_CARD.width else size.width // 2] = letter, ink, paper, True
    return rows
