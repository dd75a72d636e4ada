"""The base of every screen: it draws itself whole, and only changed lines are sent."""

import asyncio
from typing import TYPE_CHECKING, cast

from textual import events
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip

from tressette_tui.text.catalogue import _, right_to_left
from tressette_tui.ui.draw.canvas import Action, Area, Canvas, strip_of, width_of, wrapped
from tressette_tui.ui.draw.palette import Ink
from tressette_tui.ui.footer import Command
from tressette_tui.ui.keys import key_name

if TYPE_CHECKING:
    from tressette_tui.ui.app import TressetteApp

WIDE = Size(80, 20)
NARROW = Size(43, 36)


class Scene(Screen[None]):
    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, False, "off")
        self.way_out: Action | None = None  # for a first screen, with nothing to go back to

    @property
    def game(self) -> "TressetteApp":
        return cast("TressetteApp", self.app)

    @property
    def fits(self) -> bool:
        width, height = self.app.size
        return any(width >= least.width and height >= least.height for least in (WIDE, NARROW))

    def draw(self, area: Area) -> None:
        raise NotImplementedError

    def commands(self) -> list[Command]:
        """Those that work now."""
        raise NotImplementedError

    def other_key(self, key: str) -> None:
        """A key that no command took."""

    def click_elsewhere(self) -> None:
        """A click on nothing in particular."""

    def close(self) -> None:
        if self.is_active:
            self.app.pop_screen()

    def back(self) -> Command:
        if self.way_out:
            return Command("escape backspace", _("To the game"), self.way_out, need=9)
        return Command("escape backspace", _("Back"), self.close, need=9)

    def redraw(self) -> None:
        width, height = self.app.size
        old, self.canvas = self.canvas, Canvas(width, right_to_left(), self.game.settings.bidi)
        area = self.canvas.grow(height)
        if self.fits:
            self.draw(area)
        else:
            _ask_to_enlarge(area)
        changed = [
            Region(0, y, width, 1)
            for y, row in enumerate(self.canvas.rows)
            if y >= len(old.rows) or row != old.rows[y]
        ]
        if changed:
            self.refresh(*changed)

    async def painted(self) -> None:
        """Wait until the terminal has been sent what was last drawn."""
        done = asyncio.Event()
        self.call_after_refresh(done.set)
        await done.wait()

    def render_line(self, y: int) -> Strip:
        if y >= len(self.canvas.rows):
            return Strip.blank(self.size.width)
        return strip_of(self.canvas.rows[y], self.game.depth)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Straight from the canvas: there is no border, padding or filter for Textual to add."""
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def on_resize(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        if not self.is_active:
            # It came in one burst with the key that opened or closed a screen.
            self.app.screen.post_message(events.Key(event.key, event.character))
            return
        if not self.canvas.rows:
            self.redraw()
        key = key_name(event)
        commands = self.commands() if self.fits else []
        for command in (*commands, *self.game.commands()):
            if command.ready and key in command.keys.split():
                command.action()
                break
        else:
            if self.fits:
                self.other_key(key)
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        if event.button != 1 or not self.is_active:
            return
        target = self.canvas.target_at(event.screen_x, event.screen_y)
        (target.click if target else self.click_elsewhere)()
        self.redraw()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        target = self.canvas.target_at(event.screen_x, event.screen_y)
        if target and target.hover and target.hover():
            self.redraw()


def draw_header(area: Area, title: str, middle: str = "", end: str = "") -> None:
    """The middle is centred if it can be, and the title is the first to give way."""
    area.fill(Ink.SHADE)
    area = area.part(1, 0, area.width - 2)
    side = (area.width - width_of(middle)) // 2 - 1
    if middle and max(width_of(title), width_of(end)) > side:
        title, middle = middle, ""
    used = area.text(title, bold=True)
    area.text(middle, align="centre")
    area.part(min(area.width, used + 1), 0).text(end, Ink.SOFT, "end")


def _ask_to_enlarge(area: Area) -> None:
    wide, narrow = (f"{size.width}×{size.height}" for size in (WIDE, NARROW))
    request = _(
        "Please enlarge the window to at least {wide} or {narrow}. Your game is waiting.",
        wide=wide,
        narrow=narrow,
    )
    lines = wrapped(request, max(1, area.width - 2))[: area.height]
    for y, line in enumerate(lines, (area.height - len(lines)) // 2):
        area.row(y).text(line, align="centre")
