"""The pictures on the cards, in half blocks: two pixels to a cell, and no special font.

A picture covers its whole card, and leaves the top left corner clear for the rank.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from tressette_tui.engine import Card, Suit
from tressette_tui.screens.draw import sprites
from tressette_tui.screens.draw.canvas import Cell
from tressette_tui.screens.draw.palette import DIMMED, Ink

Sprite = Sequence[str]
Placed = tuple[Sprite, int, int]  # and its left and top

FIGURES = "JQK"
_INKS = {
    "o": Ink.COIN,
    "y": Ink.SHINE,
    "r": Ink.RED,
    "g": Ink.BRASS,
    "b": Ink.BLUE,
    "s": Ink.STEEL,
    "w": Ink.WOOD,
    "h": Ink.TAN,
    "i": Ink.PALE_WOOD,
    "l": Ink.LEAF,
    "v": Ink.GREEN,
    "f": Ink.SKIN,
    "e": Ink.BEARD,
    "k": Ink.PRINT,
}
_DRESS = {
    Suit.DENARI: ("g", "v"),
    Suit.COPPE: ("r", "b"),
    Suit.SPADE: ("b", "r"),
    Suit.BASTONI: ("v", "r"),
}
_LONG_SUITS = (Suit.SPADE, Suit.BASTONI)


class _FullDeck(NamedTuple):
    """The drawings for a size that has room for every pip, and for figures from head to foot."""

    width: int
    height: int
    aces: str
    figures: str
    held: str
    pips: tuple[str, ...]
    # By rank: the grade of pip, and how many stand in the row that starts at each height.
    round_rows: dict[str, tuple[int, dict[int, int]]]
    long_rows: dict[str, tuple[int, dict[int, int]]]


_LARGE = _FullDeck(
    15,
    24,
    sprites.LARGE_ACES,
    sprites.LARGE_FIGURES,
    sprites.LARGE_HELD,
    sprites.LARGE_PIPS,
    round_rows={
        "2": (0, {3: 1, 14: 1}),
        "3": (1, {5: 1, 15: 2}),
        "4": (1, {5: 2, 15: 2}),
        "5": (1, {2: 2, 10: 1, 18: 2}),
        "6": (1, {2: 2, 10: 2, 18: 2}),
        "7": (2, {2: 2, 7: 1, 13: 2, 19: 2}),
    },
    long_rows={
        "2": (0, {4: 2}),
        "3": (0, {4: 3}),
        "4": (1, {3: 2, 14: 2}),
        "5": (1, {3: 2, 8: 1, 14: 2}),
        "6": (1, {3: 3, 14: 3}),
        "7": (2, {2: 2, 10: 3, 18: 2}),
    },
)
_MEDIUM = _FullDeck(
    11,
    16,
    sprites.MEDIUM_ACES,
    sprites.MEDIUM_FIGURES,
    sprites.MEDIUM_HELD,
    sprites.MEDIUM_PIPS,
    round_rows={
        "2": (0, {2: 1, 9: 1}),
        "3": (1, {3: 1, 10: 2}),
        "4": (1, {3: 2, 10: 2}),
        "5": (1, {2: 2, 7: 1, 12: 2}),
        "6": (1, {2: 2, 7: 2, 12: 2}),
        "7": (2, {2: 2, 5: 1, 9: 2, 13: 2}),
    },
    long_rows={
        "2": (0, {3: 2}),
        "3": (1, {2: 1, 9: 2}),
        "4": (1, {2: 2, 9: 2}),
        "5": (2, {2: 2, 7: 1, 12: 2}),
        "6": (2, {2: 2, 7: 2, 12: 2}),
        "7": (2, {2: 2, 4: 1, 7: 2, 12: 2}),
    },
)


@cache
def face_picture(card: Card, width: int, rows: int, paper: Ink) -> list[list[Cell]]:
    """The biggest picture of the card that fits so many cells."""
    pixels = [["."] * width for _ in range(2 * rows)]
    for sprite, left, top in _parts(card, width, 2 * rows):
        for y, line in enumerate(sprite, top):
            for x, pixel in enumerate(line, left):
                if pixel != "." and 0 <= x < width and 0 <= y < 2 * rows:
                    pixels[y][x] = pixel
    cloth, second = _DRESS[card.suit]
    inks = {**_INKS, "c": _INKS[cloth], "a": _INKS[second]}
    if paper is Ink.DIM_PAPER:
        inks = {letter: DIMMED[ink] for letter, ink in inks.items()}
    inks["."] = paper
    return half_blocks([[inks[pixel] for pixel in row] for row in pixels])


def _parts(card: Card, width: int, height: int) -> Iterator[Placed]:
    suit, figure = list(Suit).index(card.suit), FIGURES.find(card.rank)
    for deck in (_LARGE, _MEDIUM):
        if width >= deck.width and height >= deck.height:
            left, top = (width - deck.width) // 2, (height - deck.height) // 2
            yield from ((part, left + x, top + y) for part, x, y in _full_parts(card, deck))
            return
    sign = _sprite(sprites.SIGNS, suit)
    if height < 8:
        yield sign, width - 4, (height - 2) // 2
        return
    if figure >= 0 and height >= 12:
        # So small a figure cannot hold its suit, which stands in the corner.
        yield sign, width - 4, 1
        sprite = _sprite(sprites.SMALL_FIGURES if height > 12 else sprites.TINY_FIGURES, figure)
        yield sprite, (width - 5) // 2, 5
        return
    if width < 7:
        sprite = _sprite(sprites.MEDIUM_HELD, suit)
    elif height < 12:
        sprite = _sprite(sprites.TINY_SUITS, suit)
    else:
        grand = card.rank == "A" and width > 7
        sprite = _sprite(sprites.SMALL_ACES if grand else sprites.SMALL_SUITS, suit)
    yield sprite, (width - len(sprite[0])) // 2, max(2, (height + 1 - len(sprite)) // 2)


def _full_parts(card: Card, deck: _FullDeck) -> Iterator[Placed]:
    suit, width = list(Suit).index(card.suit), deck.width
    if card.rank == "A":
        yield _sprite(deck.aces, suit), 1, 2
    elif card.rank in FIGURES:
        yield _sprite(deck.figures, FIGURES.index(card.rank)), 0, 1
        # The cavallo holds his suit higher, above the horse's head.
        yield _sprite(deck.held, suit), 1, 3 - (card.rank == "Q") * (1 + (deck is _LARGE))
    else:
        grade, rows = (deck.long_rows if card.suit in _LONG_SUITS else deck.round_rows)[card.rank]
        pip = _sprite(deck.pips[grade], suit)
        spare = width - len(pip[0])
        # Pairs stand further apart when a pip has to fit between them.
        parted = card.rank in "57" and 1 in rows.values()
        margin = 1 if parted else (spare - len(pip[0])) // 3
        lefts = {1: [spare // 2], 2: [margin, spare - margin], 3: [1, spare // 2, spare - 1]}
        yield from ((pip, left, top) for top, count in rows.items() for left in lefts[count])


def _sprite(sheet: str, index: int) -> Sprite:
    rows = (line.split()[index] for line in sheet.strip().splitlines())
    return [row for row in rows if "-" not in row]


@cache
def back_picture(width: int, rows: int) -> list[list[Cell]]:
    """Diamonds one inside another, round a gold heart, in as much of a frame as there is room."""
    height = 2 * rows
    frame = (Ink.PAPER, Ink.BACK_DARK) if width > 9 else (Ink.PAPER,) if rows > 4 else (Ink.BACK,)

    def pixel(x: int, y: int) -> Ink:
        inset = min(x, y, width - 1 - x, height - 1 - y)
        if inset < len(frame):
            return frame[inset]
        ring = (abs(2 * x + 1 - width) + abs(2 * y + 1 - height)) // 2
        if ring <= width // 7 and rows > 2:
            return Ink.BACK_GOLD
        return Ink.BACK if ring % 3 == 0 and rows > 4 else Ink.BACK_DARK

    return half_blocks([[pixel(x, y) for x in range(width)] for y in range(height)])


def half_blocks(pixels: Sequence[Sequence[Ink]]) -> list[list[Cell]]:
    """Two rows of pixels to a row of cells. Fonts fill the lower half block best."""
    return [
        [
            (" ", Ink.TEXT, top, False) if top is below else ("▄", below, top, False)
            for top, below in zip(*pair, strict=True)
        ]
        for pair in zip(pixels[::2], pixels[1::2], strict=True)
    ]
