"""From a line of text to the cells that a terminal is sent."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple, get_args

from tressette_tui.text.arabic.glyphs import Glyph, join, split
from tressette_tui.text.arabic.ordering import reorder

Mode = Literal["visual", "fenced", "words", "off"]
"""What the terminal does with right-to-left text, and so what it must be sent.

visual: it draws cells as given, and gets joined letters in screen order.
fenced: it reorders lines, and gets words in place, each fenced by a left-to-right mark.
words: it reverses each word (kitty), and gets words in place.
off: it gets the text in reading order, unjoined.
"""
MODES: tuple[Mode, ...] = get_args(Mode)

_FENCE = "\u200e"
# kitty clips the tails of these at the end of a word. The first is the worst: it then reads as م.
_TAILED = tuple("صضسشىيئ")


class Cell(NamedTuple):
    text: str  # empty for the second half of a wide character
    apart: bool = False  # draw it in the other weight, or kitty reverses it with the next word


# kitty draws a no-break space as part of the word before it, so a tail can run into it.
_ROOM = Cell("\N{NO-BREAK SPACE}")


@lru_cache(maxsize=1024)
def display(text: str, rtl: bool, mode: Mode) -> tuple[Cell, ...]:
    """One cell for each screen cell of an already wrapped line, from the left.

    `rtl` is the direction of the paragraph. Lam-alef takes one cell in every mode but `off`.
    Any text is safe: control characters and Arabic vowel marks are dropped, and a tab or a line
    break becomes a space.

    A number written without spaces is shown as written: `11⅔`, `54%`, `+2`, `-0.4`, `#7`, `3/20`,
    `10:30`, `21–15`, `2026-12-25`. So are `--flag` and `~/a/path`. Numbers with a space between
    them run from the right, so write a score whose first number is the reader's as `21 – 15`.
    Latin words with only spaces, numbers or punctuation between them are one left-to-right run:
    part them with `،` or U+200F. U+200E on both sides keeps any other Latin text whole.

    In a left-to-right paragraph an Arabic phrase ends at Latin punctuation or two spaces.
    Keep a blank or a box-drawing character between two results: kitty reverses all that touches.
    """
    if not rtl and text.isascii() and text.isprintable():
        return tuple(map(Cell, text))
    glyphs = split(text)
    if mode != "off":
        glyphs = reorder(join(glyphs), rtl)
    cells = _cells(glyphs)
    if mode == "fenced":
        return tuple(_fenced(cells))
    if mode == "words":
        return tuple(_words(cells))
    return tuple(cells)


def with_room_for_tail(cells: tuple[Cell, ...], spare: int = 1) -> tuple[Cell, ...]:
    """Cells of `words` mode, with up to `spare` more for tails that have no space to run into.

    The caller must keep a blank or a border to the left of the result, or two words would change
    places.
    """
    widest = len(cells) + spare
    for letter in _TAILED:
        for end in range(len(cells), 0, -1):
            ends_word = end == len(cells) or _direction(cells[end]) != "R"
            if ends_word and _last_letter(cells[end - 1]) == letter:
                trials = ((*cells[:end], *[_ROOM] * count, *cells[end:]) for count in (1, 2))
                cells = next((t for t in trials if len(t) <= widest and _tails_show(t)), cells)
    return cells


def _last_letter(cell: Cell) -> str:
    """The plain letter, if the cell has it in a form that ends a word."""
    ends_word = unicodedata.decomposition(cell.text[:1] or " ").startswith(("<final", "<isolated"))
    return unicodedata.normalize("NFKC", cell.text) if ends_word else ""


def _tails_show(cells: Sequence[Cell]) -> bool:
    """Whether kitty will let the tails run into the room beside them.

    It does so only for a letter that it takes for a ligature, and it does that if the letter is not
    the one in the mirror-image place of its run. It remembers the first verdict on each letter.
    """
    runs = (list(run) for _, run in groupby(cells, _direction))
    pairs = (pair for run in runs for pair in zip(run, reversed(run), strict=True))
    return not any(cell == mirrored and _last_letter(cell) in _TAILED for cell, mirrored in pairs)


def _cells(glyphs: list[Glyph]) -> list[Cell]:
    return [Cell("" if half else glyph.text) for glyph in glyphs for half in range(glyph.width)]


def _direction(cell: Cell) -> str:
    """R within a right-to-left word, AN for an Arabic-Indic digit, and nothing for the rest."""
    if cell is _ROOM:
        return "R"
    bidi_class = unicodedata.bidirectional(cell.text[0]) if cell.text else ""
    return {"R": "R", "AL": "R", "AN": "AN"}.get(bidi_class, "")


def _fenced(cells: list[Cell]) -> list[Cell]:
    sent: list[Cell] = []
    for direction, group in groupby(cells, _direction):
        run = list(group)
        sent += run[::-1] if direction == "R" else run
        if direction:
            # The fence shares a letter's cell. Alone, or after an escape code, it may take its own.
            sent[-1] = sent[-1]._replace(text=sent[-1].text + _FENCE)
    return sent


def _words(cells: list[Cell]) -> list[Cell]:
    # Between two words, the space beside a tail becomes room for it. kitty then reverses both
    # words as one, so they are sent as one.
    for index in range(1, len(cells) - 1):
        left, cell, right = cells[index - 1 : index + 2]
        if cell.text == " " and _direction(left) == "R" and _last_letter(right) in _TAILED:
            joined = [*cells[:index], _ROOM, *cells[index + 1 :]]
            cells = joined if _tails_show(joined) else cells
    sent: list[Cell] = []
    for direction, group in groupby(cells, _direction):
        run = list(group)
        sent += run[::-1] if direction else run
    for index, cell in enumerate(sent):
        own = _direction(cell)
        beside = {_direction(other) for other in sent[max(index - 1, 0) : index + 2]}
        if cell.text != " " and own != "R" and beside - {own, ""}:
            sent[index] = cell._replace(apart=True)
    return sent
