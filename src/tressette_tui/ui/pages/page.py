"""The base of every page: a header, a body that scrolls, and a footer."""

from functools import partial

from tressette_tui.text.catalogue import _
from tressette_tui.ui.draw.canvas import Area, Canvas, balanced
from tressette_tui.ui.draw.palette import Ink
from tressette_tui.ui.footer import BUTTON_HEIGHT, Command, Footer
from tressette_tui.ui.pages.sheet import Item, Sheet
from tressette_tui.ui.scene import WIDE, Scene, draw_header

_NOTE_HEIGHT = 2
_WHEEL_ROWS = 3


class Page(Scene):
    WIDTH = 74

    def __init__(self) -> None:
        super().__init__()
        self.selected = 0
        self._items: list[Item] = []
        self._top = self._last_top = self._rows = 0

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
            item = self._items[self.selected]
            commands += [
                Command("down", _("Choose"), partial(self._move, 1), 3, button=False, cap="↑↓"),
                Command("up", "", partial(self._move, -1)),
                Command(
                    "enter space",
                    _("Change") if item.adjust else _("Open"),
                    item.open,
                    4,
                    button=False,
                ),
            ]
            if item.adjust:
                commands += [
                    Command("left", "", partial(item.adjust, -1)),
                    Command("right", "", partial(item.adjust, 1)),
                ]
        if self._last_top:
            commands += self._scroll_commands()
        return commands

    def draw(self, area: Area) -> None:
        canvas, touch = area.canvas, self.game.touch
        body = Canvas(area.width, canvas.rtl, canvas.mode)
        sheet = Sheet(body, min(self.WIDTH, area.width - 4), touch, self.selected, self._pick)
        self.write(sheet)
        self._items = sheet.items
        self.selected = min(self.selected, max(0, len(self._items) - 1))
        note_height = _NOTE_HEIGHT if any(item.note for item in self._items) else 0

        # The footer offers scrolling only if the body overflows the room that the footer leaves.
        lines = 2 if area.width >= WIDE.width else 3
        room = (lines - (area.height < 24)) * BUTTON_HEIGHT if touch else lines
        self._last_top = 0
        for _attempt in range(2):
            footer = Footer(self.commands(), area.width, room, touch)
            self._rows = area.height - 1 - footer.height - note_height
            self._last_top = max(0, len(body.rows) - self._rows)
        self._top = min(self._top, self._last_top)

        draw_header(area.row(0), self.heading())
        footer.draw(area.row(area.height - footer.height, footer.height))
        margin = min(max(0, self._rows - len(body.rows) + 1) // 2, area.height // 6)
        area.row(1 + margin, min(self._rows, len(body.rows))).window(body, self._top)
        if self._last_top:
            self._draw_scroll_bar(area.part(area.width - 1, 1, 1, self._rows), len(body.rows))
        if note_height:
            note = area.row(1 + self._rows, note_height).centred(area.width - 2)
            for y, line in enumerate(balanced(self._items[self.selected].note, note.width)):
                note.row(y).text(line, Ink.GOLD, "centre")

    def rewind(self) -> None:
        self.selected = self._top = 0

    def on_mouse_scroll_down(self) -> None:
        self._scroll(_WHEEL_ROWS)
        self.redraw()

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-_WHEEL_ROWS)
        self.redraw()

    def _scroll_commands(self) -> list[Command]:
        touch, page = self.game.touch, self._rows - BUTTON_HEIGHT
        up, down = partial(self._scroll, -page), partial(self._scroll, page)
        label = "" if self._items else _("Scroll")
        return [
            Command("down", label, partial(self._scroll, 1), 6, button=False, cap="↑↓"),
            Command("up", "", partial(self._scroll, -1)),
            Command("pageup", "↑" if touch else "", up, 8, ready=self._top > 0),
            Command("pagedown", "↓" if touch else "", down, 8, ready=self._top < self._last_top),
            Command("home", "", self.rewind),
            Command("end", "", partial(self._scroll, self._last_top)),
        ]

    def _draw_scroll_bar(self, bar: Area, total: int) -> None:
        length = max(1, bar.height * bar.height // total)
        start = round((bar.height - length) * self._top / self._last_top)
        bar.fill(Ink.SLOT)
        bar.row(start, length).fill(Ink.SOFT)

    def _pick(self, index: int) -> None:
        self.selected = index
        self._items[index].open()

    def _move(self, by: int) -> None:
        """Past either end of the list, the page scrolls on to the text beyond it."""
        if not 0 <= self.selected + by < len(self._items):
            self._top = max(0, min(self._last_top, self._top + by * _WHEEL_ROWS))
            return
        self.selected += by
        item = self._items[self.selected]
        self._top = min(item.top, max(self._top, item.bottom - self._rows))

    def _scroll(self, by: int) -> None:
        self._top = max(0, min(self._last_top, self._top + by))
        rows = range(self._top, self._top + self._rows)
        seen = [index for index, item in enumerate(self._items) if item.top in rows]
        if seen:
            self.selected = max(seen[0], min(seen[-1], self.selected))
