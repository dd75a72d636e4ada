"""The base of every screen: its commands, its notices and its canvas in a terminal."""

from collections.abc import Hashable
from pathlib import Path
from time import monotonic

from textual import events, getters
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip

from tressette_tui.screens.base_app import BaseApp
from tressette_tui.screens.draw.canvas import Area, Canvas, wrapped
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Action, Button
from tressette_tui.screens.footer import Command
from tressette_tui.text.catalogue import _, right_to_left
from tressette_tui.text.saving import saving_notice

WIDE = Size(80, 20)
NARROW = Size(43, 36)
PLAYING_KEYS = frozenset({"enter", "space", *"1234567890"})


class Scene(Screen[None]):
    AUTO_FOCUS = ""
    app = getters.app(BaseApp)

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, False, "off")
        self.way_out: Action | None = None  # for a first screen, with nothing to go back to
        self._deaf_until = 0.0

    @property
    def fits(self) -> bool:
        width, height = self.app.size
        roomy = (width >= least.width and height >= least.height for least in (WIDE, NARROW))
        return self.app.in_browser or any(roomy)

    def draw(self, area: Area) -> None:
        """In a terminal."""
        raise NotImplementedError

    def commands(self) -> list[Command]:
        """Those that work now."""
        raise NotImplementedError

    def other_key(self, key: str) -> None:
        """A key that no command took."""

    def typed(self, character: str) -> bool:
        """Whether a text field took it. It comes as typed, before any key is looked up."""
        return False

    def subject(self) -> Hashable:
        """What the screen is about. The second of two quick taps is lost if this has changed."""
        return None

    def click_elsewhere(self) -> None:
        """A click on nothing in particular."""

    def close(self) -> None:
        if self.is_active:
            self.app.pop_screen()

    def back(self) -> Command:
        if self.way_out:
            return Command("escape backspace", _("To the game"), self.way_out, priority=9)
        return Command("escape backspace", _("Back"), self.close, priority=9)

    def redraw(self) -> None:
        if not self.is_active:
            return  # it is drawn when it comes to the top
        app = self.app
        for notice in app.settings.store.take_notices():
            app.tell(*saving_notice(notice, app.visitor))
        if app.in_browser:
            app.screen_changed()
            return
        self.canvas = self.drawn(app.size)
        if not app.is_headless:
            app.painter.show(self.canvas)

    def drawn(self, size: Size) -> Canvas:
        canvas = Canvas(size.width, right_to_left(), self.app.settings.bidi)
        area = canvas.grow(size.height)
        if self.fits:
            self.draw(area)
            self._draw_notices(area)
        else:
            _ask_to_enlarge(area)
        return canvas

    def _draw_notices(self, area: Area) -> None:
        room = area.width - 2
        if lines := [(line, text) for text in self.app.notices for line in wrapped(text, room)]:
            banner = area.row(0, min(len(lines), area.height // 3))
            banner.cover(Ink.GOLD)
            for y, (line, text) in enumerate(lines[: banner.height]):
                banner.part(1, y, room).text(line, Ink.PRINT, literal=Path(text).is_absolute())
            banner.on_click(self.app.notices[0], self.app.dismiss_notices)

    def render_lines(self, crop: Region) -> list[Strip]:
        """The painter sends the canvas itself, so Textual gets nothing to work on."""
        return [Strip.blank(crop.width)] * crop.height

    def on_resize(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def deafen(self, seconds: float) -> None:
        """Ignores taps and playing keys, which may be meant for what was there a moment ago."""
        self._deaf_until = monotonic() + seconds

    def meaning_of(self, key: str) -> Hashable:
        """Equal for two presses of a key if they would do the same thing."""
        command = self._command_for(key)
        return command and (command.label, command.subject)

    def press(self, key: str) -> None:
        if key in PLAYING_KEYS and monotonic() < self._deaf_until:
            return
        if command := self._command_for(key):
            command.action()
        elif self.fits:
            self.other_key(key)
        self.redraw()

    def tap(self, button: Button | None) -> None:
        if monotonic() < self._deaf_until:
            return
        if button and button.ready:
            button.click()
        else:
            self.click_elsewhere()
        self.redraw()

    def _command_for(self, key: str) -> Command | None:
        # Quitting works everywhere, even in a window too small to play in.
        commands = (*(self.commands() if self.fits else ()), *self.app.quit_command(0))
        return next((c for c in commands if c.ready and key in c.keys.split()), None)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        button = self.canvas.button_at(event.screen_x, event.screen_y)
        if button and button.hover and button.hover():
            self.redraw()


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
