"""Screen order, by the Unicode bidirectional algorithm (UAX #9), whose rules W7, N0... are cited.

Each glyph is reduced to one character, its kind, so that the rules are regular expressions:
L and R are letters, 0 a European digit or fraction, 9 an Arabic-Indic digit, and the rest are
neutral: `+` a sign, `-` a hyphen, `,` a separator, `/` a slash or dot, `%` a unit, `~` a tilde,
a space, and `?` anything else.
"""

import re
import unicodedata
from itertools import groupby

from tressette_tui.text.arabic.glyphs import Glyph

_KIND_OF_CLASS = {"L": "L", "R": "R", "AL": "R", "EN": "0", "AN": "9", "ET": "%", "WS": " "}
_KIND_OF_CHAR = {
    **dict.fromkeys("¼½¾⅓⅔", "0"),
    **dict.fromkeys("+−±", "+"),
    **dict.fromkeys(",:–", ","),
    **dict.fromkeys("/.", "/"),
    "-": "-",
    "~": "~",
    "،": "R",
}
_CLOSER = dict(zip("([{", ")]}", strict=True))
_MIRROR = str.maketrans("()[]{}<>«»‹›≤≥", ")(][}{><»«›‹≥≤")
_DEEPEST = 63

_NUMBER = re.compile(r"(?:(?<![LR09+-])[+-])?%?[09]+(?:[-,/][09]+)*%?")
_FLAG_OR_PATH = re.compile(r"(?<![^ ?])[-/~]+(?=L)")
_AFTER_LATIN = re.compile("L[^R]*")
_NEUTRALS = re.compile("[^LR09]+")
_PHRASE = re.compile("R(?:(?: ?[09])* ?R)*")


def reorder(glyphs: list[Glyph], rtl: bool) -> list[Glyph]:
    """Left to right, with brackets mirrored where they read from the right."""
    kinds = "".join(_kind(glyph.text[0]) for glyph in glyphs)
    kinds = _NUMBER.sub(lambda run: ("9" if "9" in run[0] else "0") * len(run[0]), kinds)
    kinds = _FLAG_OR_PATH.sub(lambda run: "L" * len(run[0]), kinds)
    if rtl:
        return _from_the_right(glyphs, kinds)
    # Each Arabic phrase is isolated, or it would pull in the number or the name that follows it.
    placed = list(glyphs)
    for phrase in _PHRASE.finditer(kinds):
        span = slice(*phrase.span())
        placed[span] = _from_the_right(glyphs[span], phrase[0])
    return placed


def _kind(char: str) -> str:
    return _KIND_OF_CHAR.get(char) or _KIND_OF_CLASS.get(unicodedata.bidirectional(char), "?")


def _from_the_right(glyphs: list[Glyph], kinds: str) -> list[Glyph]:
    kinds = _AFTER_LATIN.sub(lambda run: run[0].replace("0", "L"), kinds)  # W7
    kinds = _pair_brackets(glyphs, kinds)

    def settle(run: re.Match[str]) -> str:  # N1, N2
        around = kinds[run.start() - 1 : run.start()] + kinds[run.end() : run.end() + 1]
        return ("L" if around == "LL" else "R") * len(run[0])

    settled = zip(_NEUTRALS.sub(settle, kinds), glyphs, strict=True)
    placed: list[Glyph] = []
    for backwards, pairs in groupby(settled, lambda pair: pair[0] == "R"):  # L2, L4
        run = [glyph for _, glyph in pairs]
        placed += [Glyph(t.translate(_MIRROR), s) for t, s in run] if backwards else run[::-1]
    return placed[::-1]


def _pair_brackets(glyphs: list[Glyph], kinds: str) -> str:
    """Rule N0: both brackets of a pair take one direction."""
    resolved = list(kinds)
    for start, end in _pairs(glyphs):
        inside = set(resolved[start + 1 : end])
        if not inside.isdisjoint("R09"):
            resolved[start] = resolved[end] = "R"
        elif "L" in inside:
            before = (resolved[i] for i in reversed(range(start)) if resolved[i] in "LR09")
            resolved[start] = resolved[end] = "L" if next(before, "R") == "L" else "R"
    return "".join(resolved)


def _pairs(glyphs: list[Glyph]) -> list[tuple[int, int]]:
    closers: list[str] = []
    starts: list[int] = []
    pairs = []
    for index, glyph in enumerate(glyphs):
        char = glyph.text[0]
        if char in _CLOSER:
            if len(closers) == _DEEPEST:
                break
            closers.append(_CLOSER[char])
            starts.append(index)
        elif char in closers:
            while closers.pop() != char:
                starts.pop()
            pairs.append((starts.pop(), index))
    return sorted(pairs)
