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
    BACK_GOLD = ("#e0a526", 178, 3, 1)
    PAPER = ("#f9f3e1", 230, 15, 1)
    MARKED_PAPER = ("#fbe08a", 222, 11, 1)
    PRINT = ("#26221c", 234, 0, 0)
    # A card's rank.
    DENARI = ("#8f5a00", 94, 0, 0)
    COPPE = ("#b8232f", 160, 1, 0)
    SPADE = ("#1b4596", 25, 4, 0)
    BASTONI = ("#1d6b2c", 22, 0, 0)
    # Its picture.
    COIN = ("#c9860c", 172, 0, 0)
    SHINE = ("#f7cb45", 220, 11, 1)
    BRASS = ("#dc9f1e", 178, 3, 0)
    RED = ("#c4262e", 160, 1, 0)
    BLUE = ("#1f4d9e", 25, 4, 0)
    STEEL = ("#5b8fdc", 68, 12, 0)
    GREEN = ("#23793a", 28, 2, 0)
    LEAF = ("#4aa83f", 70, 2, 0)
    WOOD = ("#7d4f24", 94, 0, 0)
    TAN = ("#b07a45", 137, 8, 0)
    PALE_WOOD = ("#cfb088", 180, 7, 1)
    SKIN = ("#f0bd90", 216, 11, 1)
    BEARD = ("#b3b1ae", 249, 8, 0)
    # A card that cannot be played: its paper sinks into the felt.
    DIM_PAPER = ("#2f7459", 29, 8, 0)
    PALE_RANK = ("#d5e6da", 194, 15, 1)
    DIM_PRINT = ("#1c2a22", 234, 0, 1)
    DIM_COIN = ("#b98a1c", 136, 3, 1)
    DIM_SHINE = ("#dcbf4a", 185, 11, 0)
    DIM_BRASS = ("#c89d28", 178, 3, 1)
    DIM_RED = ("#b5343a", 124, 1, 1)
    DIM_BLUE = ("#173c86", 18, 4, 1)
    DIM_STEEL = ("#7fabdc", 111, 4, 1)
    DIM_GREEN = ("#12482a", 22, 2, 1)
    DIM_LEAF = ("#74bd5c", 113, 2, 1)
    DIM_WOOD = ("#6b4420", 94, 0, 1)
    DIM_TAN = ("#b07f4b", 137, 7, 1)
    DIM_PALE_WOOD = ("#b9a880", 144, 8, 0)
    DIM_SKIN = ("#d9b58a", 180, 7, 0)
    DIM_BEARD = ("#b4bab2", 249, 0, 1)

    # Cells are compared and looked up by the thousand, and Enum's own hash is Python code.
    __hash__ = object.__hash__


SUIT_INKS = {
    Suit.DENARI: Ink.DENARI,
    Suit.COPPE: Ink.COPPE,
    Suit.SPADE: Ink.SPADE,
    Suit.BASTONI: Ink.BASTONI,
}
DIMMED = {Ink[name[4:]]: ink for name, ink in Ink.__members__.items() if name.startswith("DIM_")}


@cache
def style(ink: Ink, ground: Ink, bold: bool, depth: Depth) -> tuple[Style, bool]:
    """Also whether the two are one shade at this depth, where a half block must not show."""
    flat = ink.value[depth] == ground.value[depth]
    if depth is Depth.NONE:
        return Style(reverse=bool(ground.value[depth]), bold=bold, dim=ink is Ink.FAINT), flat
    # In 16 colours many terminals draw bold as another, brighter colour.
    bold = bold and (depth is not Depth.BASIC or int(ink.value[depth]) >= 8)
    return Style(color=colour_of(ink, depth), bgcolor=colour_of(ground, depth), bold=bold), flat


def colour_of(ink: Ink, depth: Depth) -> Color:
    value = ink.value[depth]
    return Color.parse(value) if isinstance(value, str) else Color.from_ansi(value)
