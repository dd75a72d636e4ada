"""A link, its QR code and a name's field: cells for a terminal, and things for a browser."""

from collections.abc import Callable
from functools import lru_cache

from tressette_tui.game.friends.terms import LONGEST_NAME
from tressette_tui.screens.draw.canvas import Area, Cell, width_of
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Entry, Link, QrCode
from tressette_tui.screens.pages.sheet import Sheet
from tressette_tui.text.catalogue import _
from tressette_tui.text.labels import shortened

_MARGINS = (4, 3, 2)  # light squares around a code: the standard's four, or what there is room for


@lru_cache(maxsize=8)
def qr_cells(text: str, columns: int, rows: int) -> list[list[Cell]]:
    """Two squares to a cell, dark on light whatever the terminal's own colours."""
    import segno

    code = segno.make_qr(text)
    size = len(code.matrix)
    margin = next((m for m in _MARGINS if size + 2 * m <= min(columns, 2 * rows)), _MARGINS[-1])
    squares = code.matrix_iter(border=margin)
    inks = [[Ink.PRINT if dark else Ink.PAPER for dark in row] for row in squares]
    inks.append([Ink.PAPER] * len(inks[0]))  # its height is odd
    return [
        [(" " if top is low else "▄", low, top, False) for top, low in zip(*pair, strict=True)]
        for pair in zip(inks[::2], inks[1::2], strict=True)
    ]


def draw_qr(area: Area, text: str, cells: list[list[Cell]]) -> None:
    area.put(QrCode(area.region, text), cells)


def write_link(sheet: Sheet, url: str) -> None:
    """Whole, and with nothing beside it, so that it can be selected and copied."""
    width = sheet.width if sheet.canvas.flows else min(len(url), sheet.width)
    lines = [url[start : start + width] for start in range(0, len(url), width)]
    area = sheet.block(len(lines)).centred(width)
    cells = [[(char, Ink.GOLD, Ink.FELT, True) for char in line] for line in lines]
    area.put(Link(area.region, url), cells)


def write_name_field(sheet: Sheet, name: str, change: Callable[[str], object]) -> None:
    label = _("Your name (optional)")
    if sheet.canvas.flows:
        area = sheet.block()
        area.keep(Entry(area.region, label, name, change, LONGEST_NAME))
        return
    room = min(LONGEST_NAME + 3, sheet.width)
    if width_of(label) + 1 + room > sheet.width:
        sheet.block().text(label)
        field = sheet.block()
    else:
        area = sheet.block()
        area.text(label)
        field = area.part(area.width - room, 0)
    field.fill(Ink.SHADE)
    used = field.part(1, 0).text(shortened(name, field.width - 3), Ink.GOLD, bold=True)
    field.part(1 + used, 0, 1).fill(Ink.SOFT)  # the cursor
    if not name:
        field.part(3, 0).text(_("type it here"), Ink.FAINT)
