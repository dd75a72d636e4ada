"""Giving each Arabic letter the form that joins it to its neighbours."""

import unicodedata
from functools import cache
from itertools import chain

from tressette_tui.text.arabic.glyphs import DIRECTION_MARKS, Glyph

_POSITIONS = ("<isolated>", "<initial>", "<final>", "<medial>")
_TATWEEL = "\u0640"
_FORM_BLOCKS = (
    range(0xFB50, 0xFBB2),  # Persian and Urdu letters
    range(0xFBE8, 0xFBEA),  # alef maksura inside a word
    range(0xFBFC, 0xFC00),  # the Persian yeh
    range(0xFE80, 0xFEFD),  # Arabic proper
)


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
    """Still in reading order. Lam and alef become one glyph."""
    forms = _forms()
    marks = [glyph for glyph in glyphs if glyph.text in DIRECTION_MARKS]
    letters: list[Glyph] = []
    for glyph in glyphs:
        if letters and (pair := letters[-1].text + glyph.text) in forms:
            letters[-1] = Glyph(pair, letters[-1].source)
        elif glyph.text not in DIRECTION_MARKS:
            letters.append(glyph)
    choices = [{}, *(forms.get(letter.text, {}) for letter in letters), {}]
    joined = []
    for index, letter in enumerate(letters):
        before, own, after = choices[index : index + 3]
        back = "<initial>" in before and "<final>" in own
        ahead = "<initial>" in own and "<final>" in after
        joined.append(Glyph(own.get(_POSITIONS[2 * back + ahead], letter.text), letter.source))
    return sorted(joined + marks, key=lambda glyph: glyph.source)
