"""The socket's first form, for programs that use it: a terminal's bytes in both directions."""

import asyncio
import json
import re
from contextlib import suppress
from functools import cached_property
from typing import Any

from rich.console import Console
from textual import events
from textual.driver import Driver
from textual.geometry import Size

from tressette_tui.screens.draw.palette import Depth
from tressette_tui.terminal.textual_private import XTermParser
from tressette_tui.web.notices import Ending
from tressette_tui.web.tab import Tab
from tressette_tui.web.visitor_app import VisitorApp

_EVENT = re.compile(r"\x1b\[[0-9;<]{0,20}[A-Za-z~]|.", re.DOTALL)
# The other screen, no cursor, and every report of the mouse.
_SETUP = "".join(f"\x1b[?{mode}" for mode in ("1049h", "25l", "1000h", "1003h", "1015h", "1006h"))
_ESCAPE_SECONDS = 0.15  # by then the parser knows an Esc that came alone from a sequence's start


class _SocketDriver(Driver):
    """It gathers what is written, for the tab to send."""

    def __init__(self, app: "BytesApp", **options: Any) -> None:
        super().__init__(app, **options)
        self._writes_for = app

    def start_application_mode(self) -> None:
        self.write(_SETUP)

    def write(self, data: str) -> None:
        self._writes_for.output += data.encode()
        self._writes_for.changed.set()

    def disable_input(self) -> None:
        """The tab has stopped passing it on."""

    def stop_application_mode(self) -> None:
        """There is no terminal to give back."""


class BytesApp(VisitorApp):
    depth = Depth.TRUE  # whatever the server's own terminal can show

    def on_load(self) -> None:
        self.output = bytearray()
        self.console = Console(
            color_system="truecolor", force_terminal=True, legacy_windows=False, no_color=False
        )

    def get_driver_class(self) -> type[Driver]:
        return _SocketDriver

    def resize(self, size: Size) -> None:
        self.post_message(events.Resize(size, size))


class TerminalTab(Tab):
    APP = BytesApp
    _pongs = 0
    _escape_timer: asyncio.TimerHandle | None = None

    @cached_property
    def _parser(self) -> XTermParser:
        return XTermParser()

    def take(self, message: object, app: VisitorApp) -> bool:
        assert isinstance(app, BytesApp)
        match message:
            case ["stdin", str(keys)]:
                if self.afford(len(_EVENT.findall(keys))):
                    self._type(keys.encode(errors="ignore").decode(), app)
                return True
            case ["resize", {"width": int(width), "height": int(height)}]:
                if self.afford(10):
                    app.resize(Size(*self.bounded(width, height)))
            case ["ping", *_]:
                self._pongs += self.afford(1)
                app.changed.set()
            case _:
                self.afford(1)
        return False

    async def keep_sending(self, app: VisitorApp) -> None:
        assert isinstance(app, BytesApp)
        language = None
        app.resize(Size(*self.size))
        with suppress(ConnectionError):
            while True:
                await app.changed.wait()
                app.changed.clear()
                if output := bytes(app.output):
                    app.output.clear()
                    await self.socket.send_bytes(output)
                if language != app.settings.language:
                    language = app.settings.language
                    await self.socket.send_str(json.dumps(["language", language]))
                while self._pongs:
                    self._pongs -= 1
                    await self.socket.send_str('["pong"]')

    def _type(self, keys: str, app: BytesApp) -> None:
        """Only keys and the mouse count: a sequence can also report a window of any size."""
        if len(app.output) > self.limits.unsent_bytes:
            self.end(Ending.TOO_MUCH)
        if self.ending.done():
            return
        for event in self._parser.feed(keys) if keys else self._parser.tick():
            if isinstance(event, events.Key | events.MouseEvent):
                app.post_message(event)
        if self._escape_timer:
            self._escape_timer.cancel()
        if keys:
            later = asyncio.get_running_loop().call_later
            self._escape_timer = later(_ESCAPE_SECONDS, self._type, "", app)
