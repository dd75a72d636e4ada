"""The socket's form for the page: taps and keys come in, and the screen goes out as elements.

The page sends `[kind, clock, ...]`, with its own clock in milliseconds:

    ["tap", clock, screen, id, x, y]    on the element with that id, or on nothing for ""
    ["hover", clock, screen, id]
    ["type", clock, screen, id, text]   the whole of a text field
    ["back", clock, screen]             the browser's own Back
    ["key", clock, name]
    ["size", clock, columns, rows]
    ["ping", clock]

It gets `["pong"]`, and `["screen", facts, tree]` after each change. See elements.py for the tree.
"""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from math import inf
from time import monotonic
from weakref import WeakKeyDictionary

from textual import events
from textual.geometry import Size

from tressette_tui.screens.draw.things import Button, Entry
from tressette_tui.screens.scene import NARROW, WIDE, Scene
from tressette_tui.terminal.keys import key_name
from tressette_tui.text.catalogue import _
from tressette_tui.web.html.elements import Element, changes
from tressette_tui.web.html.screen import Shown, show
from tressette_tui.web.notices import Ending
from tressette_tui.web.tab import Tab
from tressette_tui.web.visitor_app import VisitorApp

_CELL = (10, 24)  # pixels: the filter for double taps measures in cells
_LONGEST_KEY = 12
_LARGEST_NUMBER = 2**53
_screen_numbers = count(1)


class PageApp(VisitorApp):
    flows = True
    shown: Shown | None = None
    facts: dict[str, object]
    _cells = NARROW
    _due = False

    def on_load(self) -> None:
        self._numbers: WeakKeyDictionary[object, int] = WeakKeyDictionary()

    @property
    def size(self) -> Size:
        return self._cells

    def resize(self, columns: int, rows: int) -> None:
        self._cells = Size(max(NARROW.width, min(columns, WIDE.width)), rows)
        self.scene.redraw()

    def canvas_drawn(self) -> None:
        """Several drawings in a row are sent as one."""
        if not self._due:
            self._due = True
            asyncio.get_running_loop().call_soon(self._show_canvas)

    def tap_on(self, screen: int, id: str, x: int, y: int, time: float) -> None:
        """A tap on what has since left the screen does nothing."""
        button = self._control(screen, id)
        if isinstance(button, Button) or (not id and screen == self._number()):
            self.tap(button if isinstance(button, Button) else None, x, y, time)

    def hover_on(self, screen: int, id: str) -> None:
        button = self._control(screen, id)
        if isinstance(button, Button) and button.hover and button.hover():
            self.scene.redraw()

    def back_from(self, screen: int) -> None:
        if screen == self._number():
            self.scene.press("escape")

    def type_in(self, screen: int, id: str, text: str) -> None:
        if isinstance(entry := self._control(screen, id), Entry):
            entry.change("".join(filter(str.isprintable, text))[: entry.longest])
            self.scene.redraw()

    def _control(self, screen: int, id: str) -> Button | Entry | None:
        if self._due:
            self._show_canvas()
        current = screen == self._number() == self.facts["screen"]
        return self.shown.controls.get(id) if self.shown and current else None

    def _number(self) -> int:
        """Of the screen on top. No other has had it, in this app or an earlier one."""
        if self.screen not in self._numbers:
            self._numbers[self.screen] = next(_screen_numbers)
        return self._numbers[self.screen]

    def _show_canvas(self) -> None:
        due, self._due = self._due, False
        if not (due and self.is_running and self.screen_stack and self.scene.canvas.rows):
            return
        try:
            self.shown = show(self.scene.canvas, self.scene.commands(), keys=not self.touch)
            pages = (page for page in self.screen_stack[1:] if isinstance(page, Scene))
            self.facts = {
                "screen": self._number(),
                "depth": sum(map(_closes_with_escape, pages)),
                "language": self.settings.language,
                "title": self.tab_title or _("Tressette"),
                "spoken": self.shown.spoken,
                "still": self.settings.speed == "instant" or not self.settings.motion,
            }
        except Exception as error:
            self.fail(error)
        self.changed.set()


def _closes_with_escape(page: Scene) -> bool:
    return any("escape" in command.keys.split() for command in page.commands())


class PageTab(Tab):
    APP = PageApp
    _pinged = False
    _clock_offset = inf  # our clock less the page's, by the message that travelled fastest

    def take(self, message: object, app: VisitorApp) -> bool:
        assert isinstance(app, PageApp)
        if not (self.afford(10 if _is_resize(message) else 1) and _is_well_formed(message)):
            return False
        assert isinstance(message, list)
        kind, clock, *content = message
        self._clock_offset = min(self._clock_offset, monotonic() - clock / 1000)
        time = clock / 1000 + self._clock_offset
        act: Callable[[], object]
        match kind, *content:
            case ("ping",):
                self._pinged = True
                app.changed.set()
                return False
            case "size", int(columns), int(rows):
                app.call_later(app.resize, *self.bounded(columns, rows))
                return False
            case "tap", int(screen), str(id), int(x), int(y):
                act = partial(app.tap_on, screen, id, x // _CELL[0], y // _CELL[1], time)
            case "back", int(screen):
                act = partial(app.back_from, screen)
            case "hover", int(screen), str(id):
                act = partial(app.hover_on, screen, id)
            case "type", int(screen), str(id), str(text):
                act = partial(app.type_in, screen, id, text)
            case "key", str(key) if 0 < len(key) <= _LONGEST_KEY and key.isprintable():
                name = key_name(events.Key(key, key)) if len(key) == 1 else key
                act = partial(app.press, name, time)
            case _:
                return False
        if monotonic() - time > self.limits.late_seconds:
            # It was stuck in a network that had gone silent, and so may others be behind it.
            self.end(Ending.LOST)
        else:
            app.call_later(act)
        return True

    async def keep_sending(self, app: VisitorApp) -> None:
        """A tab that reads slowly misses screens, so none pile up."""
        assert isinstance(app, PageApp)
        tree: Element | None = None
        facts = None
        app.shown = None
        app.call_later(app.resize, *self.size)
        with suppress(ConnectionError):
            while True:
                await app.changed.wait()
                app.changed.clear()
                if app.shown and (app.shown.tree != tree or app.facts != facts):
                    news, tree, facts = changes(tree, app.shown.tree), app.shown.tree, app.facts
                    await self.socket.send_str(_json(["screen", facts, news]))
                if self._pinged:
                    self._pinged = False
                    await self.socket.send_str('["pong"]')


def _is_resize(message: object) -> bool:
    return isinstance(message, list) and message[:1] == ["size"]


def _is_well_formed(message: object) -> bool:
    match message:
        case [str(), int(clock), *_]:
            return abs(clock) < _LARGEST_NUMBER
    return False


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
