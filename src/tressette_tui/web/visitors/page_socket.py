"""One open page's socket: taps and keys come in, and the screen goes out as elements.

The page sends `[kind, clock, ...]`, with its own clock in milliseconds:

    ["tap", clock, screen, id, x, y]    on the element with that id, or on nothing for ""
    ["hover", clock, screen, id]
    ["type", clock, screen, text]       the whole of a text field
    ["back", clock, screen]             the browser's own Back
    ["key", clock, name]
    ["ping", clock]

It gets `["pong"]`, and `["screen", facts, tree]` after each change. html/elements.py has the tree.
"""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import inf
from time import monotonic
from typing import Any, NamedTuple

import msgspec
from aiohttp import WSMsgType, web
from textual import events

from tressette_tui.terminal.keys import key_name
from tressette_tui.web.html.elements import Element, changes
from tressette_tui.web.limits import Allowance, Limits
from tressette_tui.web.notices import Ending
from tressette_tui.web.visitors.app import VisitorApp

_CLOSE_CODE = 4000  # the first that the protocol leaves to applications
_CLOSE_SECONDS = 2
_CELL = (10, 24)  # pixels: the filter for double taps measures in cells
_LONGEST_KEY = 12
_LARGEST_NUMBER = 2**53


class Browser(NamedTuple):
    """What a page's request for its socket says."""

    address: str  # whose limits it counts against
    site_url: str  # where it finds the server
    path: str  # of the page's own URL
    language: str
    zone: str  # the name of its time zone
    touch: bool


class PageSocket:
    def __init__(self, websocket: web.WebSocketResponse, browser: Browser, limits: Limits) -> None:
        self._websocket, self.browser, self.limits = websocket, browser, limits
        self.ending: asyncio.Future[Ending] = asyncio.get_running_loop().create_future()
        self._allowance = Allowance(limits.event_burst, limits.events_per_second)
        self._clock_offset = inf  # our clock less the page's, by the message that travelled fastest

    def end(self, why: Ending) -> None:
        """The first reason given is the one that the visitor is told."""
        if not self.ending.done():
            self.ending.set_result(why)

    async def play(self, app: VisitorApp, report: Callable[[BaseException], object]) -> None:
        """Returns when it has ended. `report` hears of a fault that is not the visitor's."""
        tasks = [asyncio.create_task(job(app)) for job in (self._keep_sending, self._listen)]
        try:
            awaited: list[asyncio.Future[Any]] = [self.ending, *tasks]
            await asyncio.wait(awaited, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                if not task.cancel() and not task.cancelled() and (error := task.exception()):
                    report(error)
            self.end(Ending.FAILED)

    async def close(self) -> None:
        self.end(Ending.FAILED)
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSE_SECONDS):
                await self._websocket.close(code=_CLOSE_CODE, message=self.ending.result().encode())

    async def _listen(self, app: VisitorApp) -> None:
        clock, patience = asyncio.get_running_loop().time, self.limits.idle_seconds
        try:
            async with asyncio.timeout(patience) as idle:
                async for message in self._websocket:
                    # The app would queue without bound whatever it cannot keep up with.
                    behind = app.message_queue_size > self.limits.event_burst
                    if behind or not self._allowance.spend():
                        self.end(Ending.TOO_MUCH)
                    if message.type is not WSMsgType.TEXT or self.ending.done():
                        return
                    try:
                        content = json.loads(message.data)
                    except (ValueError, RecursionError):
                        return
                    match content:
                        case [str(kind), int(sent), *rest] if abs(sent) < _LARGEST_NUMBER:
                            if self._take(app, kind, sent, rest):
                                idle.reschedule(clock() + patience)
                            elif kind == "ping":
                                await self._websocket.send_str('["pong"]')
        except TimeoutError:
            self.end(Ending.IDLE)
        except ConnectionError:
            self.end(Ending.LOST)

    def _take(self, app: VisitorApp, kind: str, clock: int, content: list[object]) -> bool:
        """Passes a message on to the app. True if it shows that the person is there."""
        self._clock_offset = min(self._clock_offset, monotonic() - clock / 1000)
        time = clock / 1000 + self._clock_offset
        act: Callable[[], object]
        match kind, *content:
            case "tap", int(screen), str(id), int(x), int(y):
                act = partial(app.tap_on, screen, id, x // _CELL[0], y // _CELL[1], time)
            case "back", int(screen):
                act = partial(app.back_from, screen)
            case "hover", int(screen), str(id):
                act = partial(app.hover_on, screen, id)
            case "type", int(screen), *_, str(text):
                act = partial(app.type_in, screen, text)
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

    async def _keep_sending(self, app: VisitorApp) -> None:
        """A page that reads slowly misses screens, so none pile up."""
        tree: Element | None = None
        facts = None
        app.shown = None
        app.call_later(app.screen_changed)
        with suppress(ConnectionError):
            while True:
                await app.changed.wait()
                app.changed.clear()
                if app.shown and (app.shown.tree != tree or app.facts != facts):
                    news, tree, facts = changes(tree, app.shown.tree), app.shown.tree, app.facts
                    # The hook is for a `Card`, which msgspec does not take for a string.
                    text = msgspec.json.encode(["screen", facts, news], enc_hook=str)
                    await self._websocket.send_frame(text, WSMsgType.TEXT)
