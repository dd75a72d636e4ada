"""One open tab's socket: what it may send, and how it ends."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar

from aiohttp import WSMsgType, web

from tressette_tui.web.guard import Site
from tressette_tui.web.limits import Allowance, Limits
from tressette_tui.web.notices import Ending
from tressette_tui.web.pages import language_of
from tressette_tui.web.visitor_app import VisitorApp

_CLOSE_CODE = 4000  # the first that the protocol leaves to applications
_CLOSE_SECONDS = 2


class Tab:
    """A subclass speaks one form of the socket's messages."""

    APP: ClassVar[type[VisitorApp]]

    def __init__(
        self, socket: web.WebSocketResponse, request: web.Request, site: Site, limits: Limits
    ) -> None:
        self.socket, self.limits = socket, limits
        self.language, self.address = language_of(request), site.address(request)
        self.site_url, self.touch = site.url(request), request.query.get("touch") == "1"
        self.path = request.query.get("path", "/")  # of the page's own URL
        self.size = self.bounded(*(_number(request.query.get(n)) for n in ("width", "height")))
        self.ending: asyncio.Future[Ending] = asyncio.get_running_loop().create_future()
        self._allowance = Allowance(limits.event_burst, limits.events_per_second)

    def take(self, message: object, app: VisitorApp) -> bool:
        """Passes a message on to the app. True if it shows that the person is there."""
        raise NotImplementedError

    async def keep_sending(self, app: VisitorApp) -> None:
        """Sends what the app shows, until it is cancelled."""
        raise NotImplementedError

    def end(self, why: Ending) -> None:
        """The first reason given is the one that the visitor is told."""
        if not self.ending.done():
            self.ending.set_result(why)

    async def play(self, app: VisitorApp, report: Callable[[BaseException], object]) -> None:
        """Returns when the tab has ended. `report` hears of a fault that is not the visitor's."""
        tasks = [asyncio.create_task(job(app)) for job in (self.keep_sending, self._listen)]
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
                await self.socket.close(code=_CLOSE_CODE, message=self.ending.result().encode())

    def afford(self, events: int) -> bool:
        """The game would queue without bound whatever it cannot keep up with."""
        if not self._allowance.spend(max(1, events)):
            self.end(Ending.TOO_MUCH)
        return not self.ending.done()

    def bounded(self, width: int, height: int) -> tuple[int, int]:
        return max(1, min(width, self.limits.columns)), max(1, min(height, self.limits.rows))

    async def _listen(self, app: VisitorApp) -> None:
        clock, patience = asyncio.get_running_loop().time, self.limits.idle_seconds
        try:
            async with asyncio.timeout(patience) as idle:
                async for message in self.socket:
                    if message.type is not WSMsgType.TEXT or self.ending.done():
                        return
                    try:
                        content = json.loads(message.data)
                    except (ValueError, RecursionError):
                        return
                    if self.take(content, app):
                        idle.reschedule(clock() + patience)
                    if app.message_queue_size > self.limits.event_burst:
                        self.end(Ending.TOO_MUCH)
        except TimeoutError:
            self.end(Ending.IDLE)


def _number(text: str | None) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else 0
