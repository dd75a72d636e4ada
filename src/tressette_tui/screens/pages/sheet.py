"""The body of a page, written from top to bottom onto a canvas as tall as it needs."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from tressette_tui.screens.draw.canvas import Area, Canvas, balanced, width_of, wrapped
from tressette_tui.screens.draw.columns import Row, column_widths, draw_columns
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Action, Align, Button, Option, Paragraph

T = TypeVar("T")


class Item(NamedTuple):
    """Something that can be selected and opened."""

    name: str
    top: int
    bottom: int
    open: Action
    adjust: Callable[[int], object] | None
    note: str


class Sheet:
    def __init__(
        self, canvas: Canvas, width: int, touch: bool, selected: int, pick: Callable[..., object]
    ) -> None:
        self.canvas, self.width, self.items = canvas, width, list[Item]()
        self._touch, self._selected, self._pick = touch, selected, pick

    def block(self, height: int = 1) -> Area:
        return self.canvas.grow(height).centred(self.width)

    def gap(self) -> None:
        self.block()

    def heading(self, text: str) -> None:
        self.gap()
        if not self._flowed(text, ink=Ink.GOLD, style="heading"):
            self.paragraph(text, Ink.GOLD, bold=True)

    def paragraph(
        self, text: str, ink: Ink = Ink.TEXT, align: Align = "start", bold: bool = False
    ) -> None:
        if self._flowed(text, ink=ink, align=align, bold=bold):
            return
        for line in (balanced if align == "centre" else wrapped)(text, self.width):
            self.block().text(line, ink, align, bold)

    def reminder(self, text: str) -> None:
        """About the rows above it. A browser keeps it in sight while they are."""
        if not self._flowed(text, ink=Ink.GOLD, align="centre", style="reminder"):
            self.paragraph(text, Ink.SOFT)

    def bullet(self, mark: str, text: str, indent: int = 2) -> None:
        if self._flowed(text, mark=mark):
            return
        lines = wrapped(text, self.width - indent)
        area = self.block(len(lines))
        area.part(0, 0, indent - 1).text(mark, Ink.GOLD)
        for y, line in enumerate(lines):
            area.part(indent, y).text(line)

    def _flowed(self, text: str, **look: Any) -> bool:
        """Keeps the text whole for a browser. False if this sheet is a terminal's."""
        if self.canvas.flows and text:
            area = self.block()
            area.keep(Paragraph(area.region, text, **look))
        return self.canvas.flows

    def table(self, rows: Sequence[Row], width: int = 0) -> None:
        """Centred, and at least as wide as asked if there is room."""
        widths = column_widths(rows)
        width = max(width, sum(widths) + 3 * (len(widths) - 1))
        draw_columns(self.block(len(rows)).centred(width), rows, widths)

    def item(
        self,
        name: str,
        action: Action,
        adjust: Callable[[int], object] | None = None,
        note: str = "",
        height: int = 1,
    ) -> Area:
        """A row that can be chosen, taller on a touch screen. Returns where to write its text."""
        index, top, pad = len(self.items), len(self.canvas.rows), int(self._touch)
        area = self.canvas.grow(height + 2 * pad).centred(self.width + 4)
        selected = index == self._selected
        ink = Ink.BUTTON if selected else Ink.SLOT if self._touch else Ink.FELT
        pick = partial(self._pick, index)
        if self.canvas.flows:
            area.keep(Option(area.region, Button(area.region, name, pick), selected, note))
        else:
            area.button(name, pick, ink, Ink.FELT if self._touch else ink)
            if selected and not self._touch:
                area.part(0, 0, 1).text("›", Ink.GOLD, bold=True)
        self.items.append(Item(name, top, len(self.canvas.rows), action, adjust, note))
        return area.part(2, pad, area.width - 4, height)

    def link(self, label: str, action: Action, note: str = "", ink: Ink = Ink.TEXT) -> None:
        self.item(label, action, note=note).text(label, ink, bold=ink is Ink.TEXT)

    def choice(
        self,
        label: str,
        value: T,
        values: Sequence[T],
        show: Callable[[T], str],
        change: Callable[[T], object],
        note: str = "",
    ) -> None:
        """A setting that steps through its values. Its arrows keep their places as it does."""

        def adjust(by: int) -> None:
            change(values[(values.index(value) + by) % len(values)])

        index, pad = len(self.items), int(self._touch)
        area = self.item(label, partial(adjust, 1), adjust, note)
        step_back = partial(self._pick, index, backwards=True)
        if isinstance(option := self.canvas.things[-1], Option):
            back_button = Button(area.region, f"{label} ‹", step_back)
            self.canvas.things[-1] = option._replace(value=show(value), back=back_button)
            return
        room = max(width_of(show(each)) for each in values)
        area.part(0, 0, area.width - room - 5).text(label)
        area.part(area.width - room - 2, 0, room).text(show(value), Ink.GOLD, "centre", bold=True)
        for x, arrow in ((area.width - room - 4, "‹"), (area.width - 1, "›")):
            area.part(x, 0, 1).text(arrow, Ink.SOFT)
        back = area.part(area.width - room - 6, -pad, 4, 1 + 2 * pad)
        back.on_click(f"{label} ‹", step_back)
