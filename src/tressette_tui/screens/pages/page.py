"""The base of every page: a heading, a list of blocks with one item selected, and commands."""

from functools import cached_property, partial

from textual.geometry import Size

from tressette_tui.screens.draw.canvas import Area, Canvas, balanced
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.footer import Command, Footer
from tressette_tui.screens.pages.blocks import Block, Choice, Field, Item, Link, items_in
from tressette_tui.screens.pages.cells import Cells
from tressette_tui.screens.scene import WIDE, Scene
from tressette_tui.text.catalogue import _, right_to_left

_WHEEL_ROWS = 3
_LISTED = 40  # rows in one part of a long list
_BACKSPACE = ("\x7f", "\x08")


class Page(Scene):
    WIDTH = 74  # in cells, or about as many letters in a browser

    def __init__(self) -> None:
        super().__init__()
        self.selected = 0  # among `items`
        self._item_rows: list[range] = []
        self._rows = 0  # of the body, that fit in the window
        self._top = self._last_top = 0  # how many are scrolled away, and how many can be
        self._margin = 0  # blank rows over a short body
        self._pinned_for: Size | None = None  # in this window, rows stay where they were clicked

    def heading(self) -> str:
        raise NotImplementedError

    def blocks(self) -> list[Block]:
        raise NotImplementedError

    def own_commands(self) -> list[Command]:
        return [self.back()]

    @cached_property
    def content(self) -> list[Block]:
        """The blocks, as they are until the next redraw."""
        return self.blocks()

    @cached_property
    def items(self) -> list[Item]:
        items = [*items_in(self.content)]
        self.selected = min(self.selected, max(0, len(items) - 1))
        return items

    def redraw(self) -> None:
        for cached in ("content", "items"):
            vars(self).pop(cached, None)
        super().redraw()

    def commands(self) -> list[Command]:
        commands = self.own_commands()
        if self.items:
            item, pick = self.items[self.selected], partial(self.pick, self.selected)
            steps = isinstance(item, Choice)
            label = _("Change") if steps else _("Open") if isinstance(item, Link) else ""
            commands += [
                Command("down", _("Choose"), partial(self.move, 1), 3, button=False, cap="↑↓"),
                Command("up", "", partial(self.move, -1)),
                Command("enter space", label, pick, 4, button=False, subject=item.label),
            ]
            back, on = ("right", "left") if right_to_left() else ("left", "right")
            for key, by in ((back, -1), (on, 1)):
                commands.append(Command(key, "", partial(pick if steps else self.move, by)))
        if self._last_top:
            label, page = "" if self.items else _("Scroll"), self._rows - _WHEEL_ROWS
            commands += [
                Command("down", label, partial(self._scroll, 1), 6, button=False, cap="↑↓"),
                Command("up", "", partial(self._scroll, -1)),
                Command("pageup", "", partial(self._scroll, -page)),
                Command("pagedown", "", partial(self._scroll, page)),
            ]
        return [*commands, Command("home", "", self.rewind), Command("end", "", self._to_end)]

    def typed(self, character: str) -> bool:
        field = self._field
        if field and character in _BACKSPACE:
            self.fill_in(field.text[:-1])
        elif field and character.isprintable() and (field.text or character != " "):
            self.fill_in(field.text + character)
        else:
            return False
        return True

    @property
    def _field(self) -> Field | None:
        return next((block for block in self.content if isinstance(block, Field)), None)

    def fill_in(self, text: str) -> None:
        """Changes the field's text, and selects the item after it, for Enter to press."""
        if field := self._field:
            field.change(text[: field.longest])
            above = self.content[: self.content.index(field)]
            self.move(len([*items_in(above)]) - self.selected)

    def pick(self, index: int, by: int = 1) -> None:
        """Opens an item, or steps it if it is a choice."""
        self.selected, item = index, self.items[index]
        if isinstance(item, Choice):
            self._pinned_for = self.app.size
            item.change((item.chosen + by) % len(item.values))
        elif item.open:
            item.open()

    def select(self, index: int) -> bool:
        """For a browser's focus. Returns whether that is a change."""
        before, self.selected = self.selected, index
        return before != index

    def move(self, by: int) -> None:
        """Past either end of the items, the page scrolls on to the text beyond them."""
        if not 0 <= self.selected + by < len(self.items):
            self._top = max(0, min(self._last_top, self._top + by * _WHEEL_ROWS))
            return
        self.selected += by
        for rows in self._item_rows[self.selected : self.selected + 1]:
            self._top = min(rows.start, max(self._top, rows.stop + self._margin - self._rows))

    def rewind(self) -> None:
        self.selected = self._top = 0
        self._pinned_for = None

    def _to_end(self) -> None:
        self.selected, self._top = max(0, len(self.items) - 1), self._last_top

    # In a terminal

    def draw(self, area: Area) -> None:
        notes = [balanced(item.note, area.width - 4) for item in self.items]
        note_height = 1 + max(map(len, notes)) if any(notes) else 0
        body = Canvas(area.width, area.canvas.rtl, area.canvas.mode)
        cells = Cells(body, min(self.WIDTH, area.width - 4), area.height, self.selected, self.pick)
        cells.write(self.content)
        self._item_rows = cells.item_rows

        # The footer offers scrolling only if the body overflows the room that the footer leaves.
        self._last_top = 0
        for _attempt in range(2):
            footer = Footer(self.commands(), area.width, 2 if area.width >= WIDE.width else 3)
            self._rows = area.height - 1 - footer.height - note_height
            if self._pinned_for != area.region.size:
                self._margin = min(max(0, self._rows - len(body.rows) + 1) // 2, area.height // 5)
            self._last_top = max(0, self._margin + len(body.rows) - self._rows)
        if self._pinned_for == area.region.size:
            self._last_top = max(self._last_top, self._top)
        self._top = min(self._top, self._last_top)

        area.row(0).fill(Ink.SHADE)
        area.part(1, 0, area.width - 2).text(self.heading(), bold=True)
        footer.draw(area.row(area.height - footer.height, footer.height))
        area.row(1 + self._margin, self._rows - self._margin).window(body, self._top)
        if self._last_top:
            self._draw_scroll_bar(area.part(area.width - 1, 1, 1, self._rows))
        below = 2 + min(self._rows, self._margin + len(body.rows) - self._top)
        for y, line in enumerate(notes[self.selected] if notes else (), below):
            area.row(y).text(line, Ink.SOFT, "centre")

    def _draw_scroll_bar(self, bar: Area) -> None:
        length = max(1, bar.height * bar.height // (bar.height + self._last_top))
        bar.fill(Ink.SLOT)
        bar.row(round((bar.height - length) * self._top / self._last_top), length).fill(Ink.SOFT)

    def on_mouse_scroll_down(self) -> None:
        self._scroll(_WHEEL_ROWS)
        self.redraw()

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-_WHEEL_ROWS)
        self.redraw()

    def _scroll(self, by: int) -> None:
        self._top = max(0, min(self._last_top, self._top + by))
        shown = range(self._top, self._top + self._rows - self._margin)
        if seen := [index for index, rows in enumerate(self._item_rows) if rows.start in shown]:
            self.selected = max(seen[0], min(seen[-1], self.selected))


class ListingPage(Page):
    """A page for a list of any length, shown a part at a time."""

    def __init__(self, total: int) -> None:
        super().__init__()
        self._total = total
        self.shown = range(min(_LISTED, total))

    def part_changed(self) -> None:
        """`shown` has moved."""

    def page_links(self) -> list[Link]:
        links, (start, stop) = [], (self.shown.start, self.shown.stop)
        if stop < self._total:
            links.append(Link(_("Next page"), partial(self._show_from, stop), ink=Ink.GOLD))
        if start:
            earlier = partial(self._show_from, start - _LISTED)
            links.append(Link(_("Previous page"), earlier, ink=Ink.GOLD))
        return links

    def _show_from(self, start: int) -> None:
        self.shown = range(start, min(start + _LISTED, self._total))
        self.rewind()
        self.part_changed()
