"""The suits as pictures in half blocks, so that they differ in shape and need no font."""

from collections.abc import Sequence
from functools import cache

from tressette_tui.engine import Suit
from tressette_tui.ui.draw.canvas import Cell
from tressette_tui.ui.draw.palette import Ink

_INKS = {
    ".": Ink.PAPER,
    "o": Ink.COIN,
    "y": Ink.SHINE,
    "r": Ink.COPPE,
    "g": Ink.BRASS,
    "b": Ink.SPADE,
    "s": Ink.STEEL,
    "w": Ink.WOOD,
    "l": Ink.LEAF,
}
_DIMMED = {**dict.fromkeys(_INKS, Ink.DIM_DARK), ".": Ink.DIM_PAPER}
_DIMMED.update(dict.fromkeys("ygsl", Ink.DIM_LIGHT))

# By width: denari, coppe, spade and bastoni side by side.
_PICTURES = {
    5: """
        .ooo. ggggg ..s.. ..www
        oyyyo rrrrr ..s.. l.www
        oyoyo .rrr. ..s.. .lww.
        oyoyo ..g.. ..s.. .ww.l
        oyyyo ..g.. bbbbb .wwl.
        .ooo. .rrr. ..b.. ww...
    """,
    7: """
        ....... ....... ...s... ....ww.
        ..ooo.. ggggggg ...s... ...wwww
        .oyyyo. rrrrrrr ...s... l..wwww
        oyyoyyo rgrgrgr ...s... ll.www.
        oyoooyo .rrrrr. ...s... .lwww..
        oyoooyo ..rrr.. b..s..b ..www.l
        oyyoyyo ...g... bbbbbbb ..ww.ll
        .oyyyo. ...g... ...g... .wwwll.
        ..ooo.. ..rrr.. ...g... .ww....
        ....... .ggggg. ..bbb.. ww.....
    """,
    9: """
        ......... ......... ....s.... ......ww.
        ......... ggggggggg ...ssb... .....wwww
        ..ooooo.. rrrrrrrrr ...ssb... ....wwwww
        .ooyyyoo. rgrgrgrgr ...ssb... ll..wwwww
        ooyyoyyoo rrrrrrrrr ...ssb... lll.wwww.
        oyyoooyyo .rrrrrrr. ...ssb... .llwwww..
        oyooyooyo ..rrrrr.. ...ssb... ...wwww..
        oyooyooyo ...rrr... ...ssb... ...www.ll
        oyyoooyyo ....g.... b..ssb..b ..wwwwlll
        ooyyoyyoo ...ggg... bbbbbbbbb ..www.ll.
        .ooyyyoo. ....g.... ....g.... .www.....
        ..ooooo.. ...rrr... ....g.... .ww......
        ......... .ggggggg. ...bbb... www......
        ......... ......... ......... ww.......
    """,
}


def half_blocks(pixels: Sequence[Sequence[Ink]]) -> list[list[Cell]]:
    """Two rows of pixels to a row of cells. Fonts fill the lower half block best."""
    return [
        [
            (" ", Ink.TEXT, top, False) if top is below else ("▄", below, top, False)
            for top, below in zip(*pair, strict=True)
        ]
        for pair in zip(pixels[::2], pixels[1::2], strict=True)
    ]


@cache
def suit_picture(suit: Suit, width: int, dimmed: bool) -> list[list[Cell]]:
    inks = _DIMMED if dimmed else _INKS
    rows = _PICTURES[width].split()[list(Suit).index(suit) :: len(Suit)]
    return half_blocks([[inks[pixel] for pixel in row] for row in rows])


@cache
def back_picture(width: int, height: int) -> list[list[Cell]]:
    """A chequer, in a frame where there is room for one."""

    def pixel(x: int, y: int) -> Ink:
        edge = height > 2 and (x in (0, width - 1) or y in (0, 2 * height - 1))
        return Ink.BACK if edge or (x + y) % 2 == 0 else Ink.BACK_DARK

    return half_blocks([[pixel(x, y) for x in range(width)] for y in range(2 * height)])
