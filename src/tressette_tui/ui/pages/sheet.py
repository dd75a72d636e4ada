"""The body of a page, written from top to bottom onto a canvas as tall as it needs."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from tressette_tui.ui.draw.canvas import Action, Align, Area, Canvas, balanced, wrapped
from tressette_tui.ui.draw.columns import Row, column_widths, draw_columns
from tressette_tui.ui.draw.palette import Ink
from tressette_tui.ui.footer import draw_button


class Item(NamedTuple):
    """Something that can be selected and opened."""

    top: int
    bottom: int
    open: Action
    adjust: Callable[[int], object] | None
    note: str


class Sheet:
    def __init__(
        self, canvas: Canvas, width: int, touch: bool, selected: int, pick: Callable[[int], object]
    ) -> None:
        self.canvas, self.width, self.items = canvas, width, list[Item]()
        self._touch, self._selected, self._pick = touch, selected, pick

    def block(self, height: int = 1) -> Area:
        return self.canvas.grow(height).centred(self.width)

    def gap(self) -> None:
        self.block()

    def heading(self, text: str) -> None:
        self.gap()
        self.paragraph(text, Ink.GOLD, bold=True)

    def paragraph(
        self, text: str, ink: Ink = Ink.TEXT, align: Align = "start", bold: bool = False
    ) -> None:
        for line in (balanced if align == "centre" else wrapped)(text, self.width):
            self.block().text(line, ink, align, bold)

    def bullet(self, mark: str, text: str, indent: int = 2) -> None:
        lines = wrapped(text, self.width - indent)
        area = self.block(len(lines))
        area.part(0, 0, indent - 1).text(mark, Ink.GOLD)
        for y, line in enumerate(lines):
            area.part(indent, y).text(line)

    def table(self, rows: Sequence[Row], width: int = 0) -> None:
        """Centred, and at least as wide as asked if there is room."""
        widths = column_widths(rows)
        width = max(width, sum(widths) + 3 * (len(widths) - 1))
        draw_columns(self.block(len(rows)).centred(width), rows, widths)

    def item(
        self,
        action: Action,
        adjust: Callable[[int], object] | None = None,
        note: str = "",
        height: int = 1,
    ) -> Area:
        """Returns where to write it. On a touch screen it is a button, and taller."""
        index, top, pad = len(self.items), len(self.canvas.rows), int(self._touch)
        area = self.canvas.grow(height + 2 * pad).centred(self.width + 4)
        selected = index == self._selected
        if self._touch:
            draw_button(area, Ink.BUTTON if selected else Ink.SLOT, Ink.FELT)
        elif selected:
            area.fill(Ink.BUTTON)
            area.part(0, 0, 1).text("›", Ink.GOLD, bold=True)
        area.on_click(partial(self._pick, index))
        self.items.append(Item(top, len(self.canvas.rows), action, adjust, note))
        return area.part(2, pad, area.width - 4, height)
