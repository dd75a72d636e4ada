"""Each colour, chosen separately for true colour, 256 colours, 16 and none."""

from enum import Enum, IntEnum
from functools import cache

from rich.color import Color
from rich.style import Style

from tressette_tui.engine import Suit


class Depth(IntEnum):
    TRUE = 0
    INDEXED = 1
    BASIC = 2
    NONE = 3


class Ink(Enum):
    """By depth. Without colour, 1 is the terminal's own foreground and 0 its background.

    tmux may round true colours to the 256, so those that meet must still differ after that.
    """

    FELT = ("#14553a", 22, 0, 0)
    SHADE = ("#0c3625", 234, 0, 0)
    SLOT = ("#0f452f", 235, 8, 0)
    BUTTON = ("#1b7752", 29, 4, 1)
    TEXT = ("#f6f0dc", 230, 15, 1)
    SOFT = ("#a9c2ae", 151, 7, 1)
    FAINT = ("#5f8a72", 65, 8, 1)
    GOLD = ("#f5c242", 220, 11, 1)
    ALERT = ("#ff9d8c", 217, 9, 1)
    GOOD = ("#9be3a5", 157, 10, 1)
    MINE = ("#e9b424", 178, 11, 1)
    THEIRS = ("#d9635c", 167, 9, 1)
    BACK = ("#a52c2f", 124, 1, 1)
    BACK_DARK = ("#701c28", 52, 0, 0)
    PAPER = ("#f9f3e1", 230, 15, 1)
    PRINT = ("#26221c", 234, 0, 0)
    DIM_PAPER = ("#86a08d", 246, 8, 0)
    DIM_PRINT = ("#1c3528", 234, 7, 1)
    DIM_DARK = ("#456351", 239, 0, 1)
    DIM_LIGHT = ("#688573", 242, 7, 1)
    DENARI = ("#8f5a00", 94, 0, 0)
    COIN = ("#c9860c", 172, 0, 0)
    SHINE = ("#f7cb45", 220, 11, 1)
    COPPE = ("#b8232f", 160, 1, 0)
    BRASS = ("#dc9f1e", 178, 3, 0)
    SPADE = ("#1b4596", 25, 4, 0)
    STEEL = ("#6b9be0", 68, 12, 0)
    BASTONI = ("#1d6b2c", 22, 0, 0)
    LEAF = ("#3aa047", 34, 2, 0)
    WOOD = ("#7d4f24", 94, 0, 0)

    # Cells are compared and looked up by the thousand, and Enum's own hash is Python code.
    __hash__ = object.__hash__


SUIT_INKS = {
    Suit.DENARI: Ink.DENARI,
    Suit.COPPE: Ink.COPPE,
    Suit.SPADE: Ink.SPADE,
    Suit.BASTONI: Ink.BASTONI,
}


@cache
def style(ink: Ink, ground: Ink, bold: bool, depth: Depth) -> tuple[Style, bool]:
    """Also whether the two are one shade at this depth, where a half block must not show."""
    flat = ink.value[depth] == ground.value[depth]
    if depth is Depth.NONE:
        return Style(reverse=bool(ground.value[depth]), bold=bold, dim=ink is Ink.FAINT), flat
    # In 16 colours many terminals draw bold as another, brighter colour.
    bold = bold and (depth is not Depth.BASIC or int(ink.value[depth]) >= 8)
    return Style(color=_colour(ink, depth), bgcolor=_colour(ground, depth), bold=bold), flat


def _colour(ink: Ink, depth: Depth) -> Color:
    value = ink.value[depth]
    return Color.parse(value) if isinstance(value, str) else Color.from_ansi(value)
