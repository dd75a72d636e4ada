"""Splitting any text into glyphs that are safe to draw, and joining the Arabic ones."""

import unicodedata
from functools import cache
from itertools import chain
from typing import NamedTuple

from rich.cells import cell_len

_DIRECTION_MARKS = "\u200e\u200f\u061c"
_NON_JOINER = "\u200c"
_MOST_MARKS = 4
_POSITIONS = ("<isolated>", "<initial>", "<final>", "<medial>")
_TATWEEL = "\u0640"
_FORM_BLOCKS = (
    range(0xFB50, 0xFBB2),  # Persian and Urdu letters
    range(0xFBE8, 0xFBEA),  # alef maksura inside a word
    range(0xFBFC, 0xFC00),  # the Persian yeh
    range(0xFE80, 0xFEFD),  # Arabic proper
)


class Glyph(NamedTuple):
    """A character with its combining marks, and its index in the text."""

    text: str
    source: int

    @property
    def width(self) -> int:
        return cell_len(self.text)


def split(text: str) -> list[Glyph]:
    """Drops control characters. Direction marks and the non-joiner stay, as zero-width glyphs."""
    glyphs: list[Glyph] = []
    for index, char in enumerate(text):
        category = unicodedata.category(char)
        if char in _DIRECTION_MARKS or char == _NON_JOINER:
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
        # Vowel marks are dropped, as some terminals misplace them. A hamza merges with its letter.
        letter = unicodedata.normalize("NFC", glyph.text + mark)
        return Glyph(letter, glyph.source) if len(letter) == 1 else glyph
    # Terminals disagree on whether a variation selector widens its base.
    if "\ufe00" <= mark <= "\ufe0f" or len(glyph.text) > _MOST_MARKS:
        return glyph
    return Glyph(glyph.text + mark, glyph.source)


@cache
def _forms() -> dict[str, dict[str, str]]:
    """Each letter, and each lam-alef pair, with its presentation forms by position."""
    forms = {_TATWEEL: dict.fromkeys(_POSITIONS, _TATWEEL)}
    for code in chain(*_FORM_BLOCKS):
        position, *letters = unicodedata.decomposition(chr(code)).split()
        base = "".join(chr(int(letter, 16)) for letter in letters)
        forms.setdefault(base, {})[position] = chr(code)
    return forms


def join(glyphs: list[Glyph]) -> list[Glyph]:
    """Gives each letter the form that joins its neighbours. Lam and alef become one glyph."""
    forms = _forms()
    marks = [glyph for glyph in glyphs if glyph.text in _DIRECTION_MARKS]
    letters: list[Glyph] = []
    for glyph in glyphs:
        if letters and (pair := letters[-1].text + glyph.text) in forms:
            letters[-1] = Glyph(pair, letters[-1].source)
        elif glyph.text not in _DIRECTION_MARKS:
            letters.append(glyph)
    choices = [{}, *(forms.get(letter.text, {}) for letter in letters), {}]
    joined = []
    for index, letter in enumerate(letters):
        before, own, after = choices[index : index + 3]
        back = "<initial>" in before and "<final>" in own
        ahead = "<initial>" in own and "<final>" in after
        joined.append(Glyph(own.get(_POSITIONS[2 * back + ahead], letter.text), letter.source))
    return sorted(joined + marks, key=lambda glyph: glyph.source)
