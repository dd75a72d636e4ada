"""Rows of text in columns."""

from collections.abc import Sequence

from tressette_tui.screens.draw.canvas import Area, width_of
from tressette_tui.screens.draw.things import Columns, Row

__all__ = ["Row", "column_widths", "draw_columns"]


def column_widths(rows: Sequence[Row]) -> list[int]:
    columns = zip(*(row.cells for row in rows), strict=True)
    return [max(width_of(str(cell)) for cell in column) for column in columns]


def draw_columns(area: Area, rows: Sequence[Row], widths: Sequence[int] | None = None) -> None:
    """The first column starts the line. The rest are figures, set against their far edge."""
    if area.canvas.flows and len(rows) > 1:
        kept = tuple(row._replace(cells=tuple(map(str, row.cells))) for row in rows)
        area.keep(Columns(area.row(0, len(rows)).region, kept))
        return
    first, *rest = widths or column_widths(rows)
    gap = max(1, min(4, (area.width - first - sum(rest)) // max(1, len(rest))))
    first = max(0, area.width - sum(rest) - gap * len(rest))
    for y, row in enumerate(rows):
        area.part(0, y, first).text(str(row.cells[0]), row.ink, bold=row.bold)
        x = first
        for cell, width in zip(row.cells[1:], rest, strict=True):
            area.part(x + gap, y, width).text(str(cell), row.ink, "end", row.bold)
            x += gap + width
