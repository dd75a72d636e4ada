"""A page's blocks in a terminal, written from top to bottom on a canvas as tall as they need."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from math import ceil

from tressette_tui.screens.draw.canvas import Area, Canvas, balanced, width_of, wrapped
from tressette_tui.screens.draw.cards import draw_face
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.pages import blocks as b
from tressette_tui.screens.pages import figures
from tressette_tui.text.catalogue import _
from tressette_tui.text.labels import shortened

_CARD_WIDTH, _CARD_HEIGHT, _WIDEST_CAPTION = 7, 6, 18
_LEAST_TABLE = 30
_BESIDE_CODE = 30  # the least room for words
_MENU_ROW = b.Link | b.Choice


class Cells:
    def __init__(
        self, canvas: Canvas, width: int, height: int, selected: int, pick: Callable[..., object]
    ) -> None:
        """`height` is the window's. `pick` gets the index of an item that is clicked."""
        self._canvas, self._width, self._height = canvas, width, height
        self._selected, self._pick = selected, pick
        self.item_rows: list[range] = []

    def write(self, blocks: Sequence[b.Block]) -> None:
        self._value_room = max(
            (width_of(v) for block in blocks if isinstance(block, b.Choice) for v in block.values),
            default=0,
        )
        before: b.Block | None = None
        for are_buttons, group in groupby(blocks, lambda block: isinstance(block, b.Button)):
            run = [*group]
            for block in run[:1] if are_buttons else run:
                if before is not None and _stand_apart(before, block):
                    self._rows(1)
                if are_buttons:
                    self._buttons([button for button in run if isinstance(button, b.Button)])
                else:
                    self._block(block)
                before = block

    def _block(self, block: b.Block) -> None:
        match block:
            case b.Title(text, ink, True):
                self._banner(text, ink)
            case b.Title(text, ink):
                self._paragraph(b.Paragraph(text, ink, centred=True, bold=True))
            case b.Heading(text):
                self._paragraph(b.Paragraph(text, Ink.GOLD, bold=True))
            case b.Paragraph():
                self._paragraph(block)
            case b.Bullets():
                self._bullets(block)
            case b.Table():
                self._table(block)
            case b.Cards():
                self._cards(block)
            case b.Link():
                self._link(block)
            case b.Choice():
                self._choice(block)
            case b.Score():
                figures.draw_score(self._rows, block)
            case b.Plot():
                figures.draw_plot(self._rows, block)
            case b.Curve():
                figures.draw_curve(self._rows, block)
            case b.QrCode():
                self._qr_code(block)
            case b.Share(text) if " " in text:
                self._paragraph(b.Paragraph(text, Ink.GOLD, centred=True, bold=True))
            case b.Share(url):
                for start in range(0, len(url), self._width):
                    line = url[start : start + self._width]
                    area = self._rows(1).centred(len(url)).unmirrored()
                    area.text(line, Ink.GOLD, bold=True, literal=True)
            case b.Field():
                self._field(block)

    def _rows(self, height: int) -> Area:
        return self._canvas.grow(height).centred(self._width)

    def _paragraph(self, text: b.Paragraph) -> None:
        for line in (balanced if text.centred else wrapped)(text.text, self._width) or [""]:
            self._rows(1).text(line, text.ink, "centre" if text.centred else "start", text.bold)

    def _banner(self, text: str, ink: Ink) -> None:
        lines = balanced(text, self._width - 4)
        area = self._rows(len(lines) + 2)
        area.fill(ink)
        for y, line in enumerate(lines, 1):
            area.row(y).text(line, Ink.PRINT, "centre", bold=True)

    def _bullets(self, bullets: b.Bullets) -> None:
        marks = bullets.marks or "•" * len(bullets.texts)
        indent = max(map(width_of, marks), default=0) + 1
        for mark, text in zip(marks, bullets.texts, strict=True):
            lines = wrapped(text, self._width - indent)
            area = self._rows(len(lines))
            area.part(0, 0, indent - 1).text(mark, Ink.GOLD)
            for y, line in enumerate(lines):
                area.part(indent, y).text(line)

    def _cards(self, block: b.Cards) -> None:
        room, count = self._canvas.width - 1, len(block.cards)  # the scroll bar has a column
        words = (width_of(word) for caption in block.captions for word in caption.split())
        least = max([_CARD_WIDTH, *words]) + 1
        across = ceil(count / ceil(count * least / (room + 1))) if count else 1
        whole = max([least - 1, *map(width_of, "\n".join(block.captions).split("\n"))]) + 1
        step = max(least, min(whole + 1, _WIDEST_CAPTION, (room + 1) // across))
        for first in range(0, count, across):
            cards = block.cards[first : first + across]
            captions = [
                [line for part in text.splitlines() for line in wrapped(part, step - 1)]
                for text in block.captions[first : first + across]
            ]
            height = _CARD_HEIGHT + max(map(len, captions), default=0)
            area = self._canvas.grow(height).part(0, 0, room, height)
            area = area.centred(step * len(cards) - 1)
            for x, card in enumerate(cards):
                place = area.part(step * x, 0, step - 1, _CARD_HEIGHT)
                draw_face(place.centred(_CARD_WIDTH), card, marked=card in block.marked)
                for y, line in enumerate(captions[x] if captions else (), _CARD_HEIGHT):
                    place.row(y).text(line, Ink.SOFT, "centre")

    def _table(self, table: b.Table) -> None:
        rows = [b.Row(table.head, Ink.SOFT), *table.rows] if table.head else table.rows
        columns = zip(*(row.tinted for row in rows), strict=True)
        widths = {x: max(width_of(c.text) for c in column) for x, column in enumerate(columns)}
        widths = {x: width for x, width in widths.items() if width}

        def spare() -> int:
            return self._width - sum(widths.values()) - len(widths) + 1

        for x in table.spare:
            if spare() < len(widths) - 1:
                widths.pop(x, 0)
        while spare() < 0:
            widths[max(widths, key=widths.__getitem__)] -= 1
        gap = 1 + min(2, spare() // max(1, len(widths) - 1))
        used = sum(widths.values()) + gap * (len(widths) - 1)
        whole = self._width if any(row.open for row in rows) else max(used, _LEAST_TABLE)
        for row in rows:
            area = (self._item(row.label) if row.open else self._rows(1)).centred(whole)
            at, cells = 0, row.tinted
            for x, width in widths.items():
                figure, (text, ink) = x >= table.words, cells[x]
                place = area.part(at + figure * (area.width - used), 0, width)
                place.text(shortened(text, width), ink, "end" if figure else "start", row.bold)
                at += width + gap

    def _item(self, name: str, height: int = 1) -> Area:
        """A row that can be chosen. Returns where to write its text."""
        area = self._canvas.grow(height).centred(self._width + 4)
        if self._selectable(area, name, Ink.FELT):
            area.part(0, 0, 1).text("›", Ink.GOLD, bold=True)
        return area.part(2, 0, self._width, height)

    def _selectable(self, area: Area, name: str, ground: Ink) -> bool:
        """Makes the area the next item, and says whether that is selected."""
        index = len(self.item_rows)
        self.item_rows.append(area.region.line_range)
        area.fill(Ink.BUTTON if index == self._selected else ground)
        area.on_click(name, partial(self._pick, index))
        return index == self._selected

    def _link(self, link: b.Link) -> None:
        room = self._width - (width_of(link.value) + 2 if link.value else 0)
        label, detail = wrapped(link.label, room), wrapped(link.detail, self._width)
        area = self._item(link.label, len(label) + len(detail))
        if link.bidi:
            sample = area._replace(canvas=replace(area.canvas, rtl=True, mode=link.bidi))
            sample.part(0, 0, room).text(link.label, align="centre")
        for y, line in enumerate(() if link.bidi else label):
            area.part(0, y, room).text(line, link.ink, bold=bool(detail))
        area.part(room, 0).text(link.value, Ink.GOLD, "end")
        for y, line in enumerate(detail, len(label)):
            area.row(y).text(line)

    def _choice(self, choice: b.Choice) -> None:
        """Its arrows keep their places as it steps."""
        room = min(self._value_room, self._width - width_of(choice.label) - 5)
        room = max(room, *map(width_of, choice.values))
        back = partial(self._pick, len(self.item_rows), -1)
        area, start = self._item(choice.label), self._width - room - 4
        area.part(0, 0, start - 1).text(choice.label)
        area.part(start + 2, 0, room).text(choice.values[choice.chosen], Ink.GOLD, "centre")
        area.part(start, 0, 1).text("‹", Ink.SOFT)
        area.part(self._width - 1, 0).text("›", Ink.SOFT)
        area.part(start - 1, 0, 3).on_click(f"{choice.label} ‹", back)

    def _buttons(self, buttons: Sequence[b.Button]) -> None:
        size = min(self._width, max(width_of(button.label) for button in buttons) + 6)
        fit = (size + 2) * len(buttons) - 2 <= self._width
        for line in [buttons] if fit else [[button] for button in buttons]:
            area = self._rows(1).centred((size + 2) * len(line) - 2)
            for x, button in enumerate(line):
                place = area.part((size + 2) * x, 0, size)
                if self._selectable(place, button.label, Ink.SHADE):
                    place.part(0, 0, 1).text("›", Ink.GOLD, bold=True)
                ink = Ink.GOLD if button.main else Ink.TEXT
                place.text(button.label, ink, "centre", bold=button.main)

    def _qr_code(self, block: b.QrCode) -> None:
        # The header, the footer and a link take a row each.
        code = figures.qr_cells(block.text, self._width, self._height - 3)
        width, area = len(code[0]), self._rows(len(code))
        room = self._width - width - 3
        if room < _BESIDE_CODE or not block.words:
            area.centred(width).blit(code)
            for words in block.words:
                self._paragraph(words._replace(centred=True))
            return
        area.part(0, 0, width, len(code)).blit(code)
        lines = [
            (line, words) for words in block.words for line in (*wrapped(words.text, room), "")
        ]
        if len(lines) > len(code) + 1:
            lines = [line for line in lines if line[0]]
        for y, (line, words) in enumerate(lines, max(0, len(code) - len(lines) + 1) // 2):
            area.part(width + 3, y).text(line, words.ink, bold=words.bold)

    def _field(self, field: b.Field) -> None:
        area, room = self._rows(1), min(field.longest + 3, self._width)
        area.text(field.label)
        beside = width_of(field.label) + 1 + room <= self._width
        box = area.part(self._width - room, 0) if beside else self._rows(1)
        box.fill(Ink.SHADE)
        used = box.part(1, 0).text(shortened(field.text, box.width - 3), Ink.GOLD, bold=True)
        box.part(1 + used, 0, 1).fill(Ink.SOFT)  # the cursor
        if not field.text:
            box.part(3, 0).text(_("type it here"), Ink.FAINT)


def _stand_apart(before: b.Block, block: b.Block) -> bool:
    """Whether a blank row goes between them."""
    if isinstance(before, b.Heading | b.QrCode) or isinstance(block, b.Gap):
        return False
    if isinstance(block, b.Paragraph) and block.ink is Ink.SOFT:
        return isinstance(before, _MENU_ROW | b.Button | b.Gap | b.Cards | b.Score)
    if isinstance(before, _MENU_ROW) and isinstance(block, _MENU_ROW):
        return isinstance(before, b.Link) and bool(before.detail or before.bidi)
    return True
