"""The escape codes that turn one frame into the next, sending only the cells that differ.

Textual sends whole lines, and both colours anew for each run of cells. With cards in motion that
comes to several megabytes a deal.
"""

from collections.abc import Sequence
from functools import cache

from tressette_tui.screens.draw.canvas import Cell
from tressette_tui.screens.draw.palette import Depth, Ink, style

Rows = Sequence[Sequence[Cell]]

UNKNOWN: Cell = ("?", Ink.FELT, Ink.FELT, True)  # no cell is like it, so any is sent over it
# Bare felt to the eye. It differs from that, so a cell is written again when its picture leaves.
UNDER_PICTURE: Cell = (" ", Ink.FELT, Ink.FELT, False)


def with_smudges(old: Rows, new: Rows) -> Rows:
    """`old`, less the blanks above and below each glyph that goes, on which it may have spilt."""
    smudged = [list(row) for row in old]
    for y, (old_row, row) in enumerate(zip(old, new, strict=True)):
        for x, cell in enumerate(old_row if old_row != row else ()):
            if cell[0] != " " and cell != row[x]:
                for near in smudged[max(0, y - 1) : y + 2]:
                    if near[x][0] == " " and near[x] is not UNDER_PICTURE:
                        near[x] = UNKNOWN
    return smudged


def changes(old: Rows, new: Rows, depth: Depth) -> str:
    """For two frames of one size. It leaves the terminal's colours reset."""
    sent: list[str] = []
    ink = ground = ""
    attributes = None
    for y, (old_row, row) in enumerate(zip(old, new, strict=True)):
        if old_row == row:
            continue
        cursor, spill = -1, False
        for x, cell in enumerate(row):
            if cell != old_row[x]:
                spill = cell[0] != " " or old_row[x][0] != " "
            elif spill and cell is not UNDER_PICTURE:
                spill = False  # in xterm a glyph spills into the next cell, so that is sent too
            else:
                spill = False
                continue
            if not cell[0]:
                continue  # the second half of a wide character
            if x != cursor:
                sent.append(f"\x1b[{y + 1};{x + 1}H" if cursor < 0 else f"\x1b[{x + 1}G")
            cursor = x + 1
            text, new_attributes, new_ink, new_ground = _look(cell, depth)
            codes = []
            if new_attributes != attributes:
                attributes, ink, ground = new_attributes, "", ""
                # Apart from the colours, which are all the ten numbers that mlterm reads at once.
                sent.append(f"\x1b[{attributes}m")
            if new_ink != ink and text != " ":
                codes.append(ink := new_ink)
            if new_ground != ground:
                codes.append(ground := new_ground)
            sent.append(f"\x1b[{';'.join(codes)}m{text}" if codes else text)
    return "".join(sent) + "\x1b[0m" if sent else ""


@cache
def _look(cell: Cell, depth: Depth) -> tuple[str, str, str, str]:
    """A cell's text, and the codes for its attributes (from a reset), its ink and its ground."""
    text, ink, ground, bold = cell
    look, flat = style(ink, ground, bold, depth)
    attributes = "0" + ";1" * bool(look.bold) + ";2" * bool(look.dim) + ";7" * bool(look.reverse)
    return (
        " " if flat and text == "▄" else text,
        attributes,
        ";".join(look.color.get_ansi_codes()) if look.color else "",
        ";".join(look.bgcolor.get_ansi_codes(foreground=False)) if look.bgcolor else "",
    )
