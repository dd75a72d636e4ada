"""Splitting any text into things that are safe to draw."""

import unicodedata
from typing import NamedTuple

from rich.cells import cell_len

DIRECTION_MARKS = "\u200e\u200f\u061c"
_NON_JOINER = "\u200c"
_MOST_MARKS = 4


class Glyph(NamedTuple):
    """A character with its combining marks, and its index in the text."""

    text: str
    source: int

    @property
    def width(self) -> int:
        return cell_len(self.text)


def split(text: str) -> list[Glyph]:
    """Direction marks and the non-joiner stay, as glyphs of no width, to do their work."""
    glyphs: list[Glyph] = []
    for index, char in enumerate(text):
        category = unicodedata.category(char)
        if char in DIRECTION_MARKS or char == _NON_JOINER:
            glyphs.append(Glyph(char, index))
        elif category in ("Cc", "Zl", "Zp") and char.isspace():
            glyphs.append(Glyph(" ", index))
        elif category in ("Cc", "Cf"):
            continue
        elif category in ("Cs", "Cn"):
            glyphs.append(Glyph("\ufffd", index))
        elif cell_len(char):
            glyphs.append(Glyph(char, index))
        elif glyphs and glyphs[-1].width:
            glyphs[-1] = _with_mark(glyphs[-1], char)
    return glyphs


def _with_mark(glyph: Glyph, mark: str) -> Glyph:
    if "\u0600" <= mark <= "\u08ff":
        # Vowel marks land a cell off in some terminals. A hamza typed apart rejoins its letter.
        letter = unicodedata.normalize("NFC", glyph.text + mark)
        return Glyph(letter, glyph.source) if len(letter) == 1 else glyph
    # Terminals disagree on whether a variation selector widens its base.
    if "\ufe00" <= mark <= "\ufe0f" or len(glyph.text) > _MOST_MARKS:
        return glyph
    return Glyph(glyph.text + mark, glyph.source)
