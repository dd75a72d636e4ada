"""Output for a terminal that draws the characters of "ambiguous width" two cells wide.

That setting is for Chinese, Japanese and Korean. It widens blocks, arrows and accented letters,
and so would push the rest of each row out of place. They are replaced with narrow look-alikes.
"""

import re
import unicodedata
from functools import cache

_LOOK_ALIKES = dict(zip("•·…–—×←→↑↓♥♠♣│─’“”", '∙⋅⋯−−x⇠⇢⇡⇣❤⚔☘|-\'""', strict=True))
_NOT_ASCII = re.compile("[^\x00-\x7f⅓⅔]")
# A fraction has no look-alike, so the next blank in its row gives up its cell.
_FRACTION_TO_BLANK = re.compile(r"([⅓⅔](?:[^ \n\x1b]|\x1b\[[\d;]*m)*) ")


def narrowed(output: str) -> str:
    return _FRACTION_TO_BLANK.sub(r"\1", _NOT_ASCII.sub(lambda found: _narrow(found[0]), output))


@cache
def _narrow(character: str) -> str:
    if unicodedata.east_asian_width(character) != "A" or unicodedata.combining(character):
        return character
    # A block becomes a blank, which shows its background: pictures lose detail, not shape.
    letter_and_accent = unicodedata.normalize("NFD", character)
    return _LOOK_ALIKES.get(character, letter_and_accent if letter_and_accent[0].isascii() else " ")
