"""The base of the pages that still write on a `Sheet`."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Size

from tressette_tui.screens.draw.canvas import Area, Canvas, balanced, wrapped
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Section
from tressette_tui.screens.footer import BUTTON_HEIGHT, Command, Footer
from tressette_tui.screens.pages.sheet import Item, Sheet
from tressette_tui.screens.scene import WIDE, Scene, draw_header
from tressette_tui.text.catalogue import _

_NOTE_HEIGHT = 2
_NOTE_WIDTH = 42
_WHEEL_ROWS = 3


class SheetPage(Scene):
    WIDTH = 74

    def __init__(self) -> None:
        super().__init__()
        self.selected = 0
        self._items: list[Item] = []
        self._top = self._last_top = self._rows = 0  # rows of the body: `_rows` of them fit
        self._margin = 0  # blank rows over a short body
        self._pinned_for: Size | None = None  # in this window, the rows stay where they were tapped

    def heading(self) -> str:
        raise NotImplementedError

    def write(self, sheet: Sheet) -> None:
        raise NotImplementedError

    def own_commands(self) -> list[Command]:
        return [self.back()]

    def number_commands(self) -> list[Command]:
        """For a short list whose items are shown with their numbers."""
        return [Command(str(i + 1), "", partial(self._pick, i)) for i in range(len(self._items))]

    def commands(self) -> list[Command]:
        commands = self.own_commands()
        if self._items:
            item, pick = self._items[self.selected], partial(self._pick, self.selected)
            label = _("Change") if item.adjust else _("Open")
            commands += [
                Command("down", _("Choose"), partial(self._move, 1), 3, button=False, cap="↑↓"),
                Command("up", "", partial(self._move, -1)),
                Command("enter space", label, pick, 4, button=False, subject=item.name),
            ]
            if item.adjust:
                commands += [
                    Command("left", "", partial(pick, backwards=True)),
                    Command("right", "", pick),
                ]
        if self._last_top:
            commands += self._scroll_commands()
        return [*commands, Command("home", "", self.rewind), Command("end", "", self._to_end)]

    def draw(self, area: Area) -> None:
        canvas, touch = area.canvas, self.app.touch
        body = canvas if canvas.flows else Canvas(area.width, canvas.rtl, canvas.mode)
        sheet = Sheet(body, min(self.WIDTH, area.width - 4), touch, self.selected, self._pick)
        self.write(sheet)
        self._items = sheet.items
        self.selected = min(self.selected, max(0, len(self._items) - 1))
        if canvas.flows:
            self._last_top = 0  # the browser scrolls
            draw_header(area.row(0), self.heading())
            area.keep(Section("page", region=sheet.block(0).region))
            return
        notes = [balanced(item.note, area.width - 2) for item in self._items]
        note_height = max(_NOTE_HEIGHT, *map(len, notes)) if any(notes) else 0

        # The footer offers scrolling only if the body overflows the room that the footer leaves.
        lines = 2 if area.width >= WIDE.width else 3
        room = (lines - (area.height < 24)) * BUTTON_HEIGHT if touch else lines
        self._last_top = 0
        for _attempt in range(2):
            footer = Footer(self.commands(), area.width, room, touch)
            self._rows = area.height - 1 - footer.height - note_height
            if self._pinned_for != area.region.size:
                self._margin = min(max(0, self._rows - len(body.rows) + 1) // 2, area.height // 6)
            self._last_top = max(0, self._margin + len(body.rows) - self._rows)
        if self._pinned_for == area.region.size:
            self._last_top = max(self._last_top, self._top)
        self._top = min(self._top, self._last_top)

        draw_header(area.row(0), self.heading())
        footer.draw(area.row(area.height - footer.height, footer.height))
        area.row(1 + self._margin, self._rows - self._margin).window(body, self._top)
        if self._last_top:
            self._draw_scroll_bar(area.part(area.width - 1, 1, 1, self._rows))
        if note_height:
            self._draw_note(area, len(body.rows), notes[self.selected])

    def _draw_note(self, area: Area, body_height: int, lines: Sequence[str]) -> None:
        """Beside its item in a wide window, and otherwise under the body."""
        item, top = self._items[self.selected], 1 + self._margin - self._top
        start = (area.width + self.WIDTH) // 2 + 4
        if (width := min(area.width - start - 2, _NOTE_WIDTH)) >= _NOTE_WIDTH * 2 // 3:
            lines = wrapped(item.note, width)
            top = min(top + item.top, area.height - 2 - len(lines))
            for y, line in enumerate(lines, top):
                area.part(start, y, width).text(line, Ink.GOLD)
            return
        note = area.row(min(1 + self._rows, top + body_height + 1)).centred(area.width - 2)
        for y, line in enumerate(lines):
            note.row(y).text(line, Ink.GOLD, "centre")

    def rewind(self) -> None:
        self.selected = self._top = 0
        self._pinned_for = None

    def _scroll_commands(self) -> list[Command]:
        touch, page = self.app.touch, self._rows - BUTTON_HEIGHT
        up, down = partial(self._scroll, -page), partial(self._scroll, page)
        label = "" if self._items else _("Scroll")
        return [
            Command("down", label, partial(self._scroll, 1), 6, button=False, cap="↑↓"),
            Command("up", "", partial(self._scroll, -1)),
            Command("pageup", "↑" if touch else "", up, 8, ready=self._top > 0),
            Command("pagedown", "↓" if touch else "", down, 8, ready=self._top < self._last_top),
        ]

    def _draw_scroll_bar(self, bar: Area) -> None:
        length = max(1, bar.height * bar.height // (bar.height + self._last_top))
        start = round((bar.height - length) * self._top / self._last_top)
        bar.fill(Ink.SLOT)
        bar.row(start, length).fill(Ink.SOFT)

    def _pick(self, index: int, backwards: bool = False) -> None:
        self.selected, item = index, self._items[index]
        if item.adjust:
            self._pinned_for = self.app.size
            item.adjust(-1 if backwards else 1)
        else:
            item.open()

    def _to_end(self) -> None:
        self.selected, self._top = max(0, len(self._items) - 1), self._last_top

    def _move(self, by: int) -> None:
        """Past either end of the list, the page scrolls on to the text beyond it."""
        if not 0 <= self.selected + by < len(self._items):
            self._top = max(0, min(self._last_top, self._top + by * _WHEEL_ROWS))
            return
        self.selected += by
        item = self._items[self.selected]
        self._top = min(item.top, max(self._top, item.bottom + self._margin - self._rows))

    def _scroll(self, by: int) -> None:
        self._top = max(0, min(self._last_top, self._top + by))
        rows = range(self._top, self._top + self._rows - self._margin)
        seen = [index for index, item in enumerate(self._items) if item.top in rows]
        if seen:
            self.selected = max(seen[0], min(seen[-1], self.selected))
