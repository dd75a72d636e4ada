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
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from math import inf
from time import monotonic
from typing import Any, NamedTuple

import msgspec
from aiohttp import WSMsgType, web

from tressette_tui.web.html.elements import Element, changes
from tressette_tui.web.limits import Limits
from tressette_tui.web.notices import Ending
from tressette_tui.web.visitors.app import MESSAGES_A_SECOND, VisitorApp

DEVICE_PATH, DAILY_PATH = LINK_PATHS = "/d/", "/daily"
_CLOSE_CODE = 4000  # the first that the protocol leaves to applications
_CLOSE_SECONDS = 2
_LARGEST_NUMBER = 2**53


class Browser(NamedTuple):
    """What a page's request for its socket says."""

    address: str  # whose limits it counts against
    site_url: str  # where it finds the server
    path: str  # of the page's own URL
    language: str
    zone: str  # the name of its time zone
    touch: bool
    hidden: bool  # its tab is in the background
    device: str  # the name of its cookie's own folder


class PageSocket:
    def __init__(self, websocket: web.WebSocketResponse, browser: Browser, limits: Limits) -> None:
        self._websocket, self.browser, self.limits = websocket, browser, limits
        self.ending: asyncio.Future[Ending] = asyncio.get_running_loop().create_future()
        self._touched_at = monotonic()

    def end(self, why: Ending) -> None:
        """The first reason given is the one that the visitor is told."""
        if not self.ending.done():
            self.ending.set_result(why)

    async def play(self, app: VisitorApp, report: Callable[[BaseException], object]) -> None:
        """Returns when it has ended. `report` hears of a fault that is not the visitor's."""
        jobs = self._keep_sending, self._listen, self._end_when_idle
        tasks = [asyncio.create_task(job(app)) for job in jobs]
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
        try:
            async for message, time in self._messages():
                if message == ["ping"]:
                    await self._websocket.send_str('["pong"]')
                elif monotonic() - time > self.limits.late_seconds:
                    # It was stuck in a network that had gone silent, and others may be too.
                    self.end(Ending.LOST)
                else:
                    app.call_later(app.take, message, time)
                    self._touched_at = monotonic()
                # Others get a turn, and whatever comes faster than any hand has to wait.
                await asyncio.sleep(0 if app.pace.spend() else 1 / MESSAGES_A_SECOND)
        except ConnectionError:
            self.end(Ending.LOST)

    async def _end_when_idle(self, app: VisitorApp) -> None:
        usual, longest = self.limits.idle_seconds, self.limits.expecting_seconds
        while True:
            patience = longest if app.facts.get("expecting") else usual
            if (left := self._touched_at + patience - monotonic()) <= 0:
                return self.end(Ending.IDLE)
            await asyncio.sleep(min(left, usual))

    async def _messages(self) -> AsyncIterator[tuple[list[object], float]]:
        """Each without the page's clock, and with the time by ours at which it was sent."""
        offset = inf  # our clock less the page's, by the message that travelled fastest
        async for frame in self._websocket:
            if frame.type is not WSMsgType.TEXT or self.ending.done():
                return
            try:
                content = json.loads(frame.data)
            except (ValueError, RecursionError):
                return
            match content:
                case [kind, int(sent), *rest] if abs(sent) < _LARGEST_NUMBER:
                    offset = min(offset, monotonic() - sent / 1000)
                    yield [kind, *rest], sent / 1000 + offset
                case _:
                    await asyncio.sleep(1 / MESSAGES_A_SECOND)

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
