"""One visitor's app, from the opening of their games to their closing.

It outlives the page's socket for a while, so a reload comes back to the screen that it left.
"""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable
from pathlib import Path
from time import monotonic

from textual.worker import WorkerFailed

from tressette_tui.game import Sitting
from tressette_tui.screens.scene import WIDE
from tressette_tui.screens.settings import Settings
from tressette_tui.storage import Store
from tressette_tui.web.log import log
from tressette_tui.web.notices import Ending
from tressette_tui.web.visitors.app import VisitorApp
from tressette_tui.web.visitors.page_socket import Browser, PageSocket
from tressette_tui.workers.pool import Pool


class Session:
    def __init__(
        self, socket: PageSocket, folder: Callable[[], Awaitable[Path | None]], pool: Pool
    ) -> None:
        """`folder` gives the visitor's own, or None if there is no room for one."""
        self.browser = socket.browser  # the one that started it
        self.device = socket.browser.device  # the one that showed it last
        self.socket: PageSocket | None = socket
        self.app: VisitorApp | None = None
        self.left_at = 0.0  # when its last socket closed
        self.stopping, self._ready = False, asyncio.Event()
        self._absence: asyncio.TimerHandle | None = None
        # A context of its own, or it would start with the language and the app of its starter.
        self.task = asyncio.create_task(self._run(folder, pool), context=contextvars.Context())

    def stop(self, why: Ending) -> None:
        if self.socket:
            self.socket.end(why)
        if self._absence:
            self._absence.cancel()
        if self.app and not self.stopping and self.app.is_running:
            self.app.exit()
        self.stopping = True
        self._ready.set()

    async def show_in(
        self, socket: PageSocket, on_arrival: Callable[[VisitorApp, Browser], object]
    ) -> None:
        """Returns when that socket has ended."""
        if self.socket and self.socket is not socket:
            self.socket.end(Ending.ELSEWHERE)
        if self._absence:
            self._absence.cancel()
        self.socket, self.device = socket, socket.browser.device
        try:
            await self._ready.wait()
            if (app := self.app) and not socket.ending.done():
                app.site_url, app.has_keyboard = socket.browser.site_url, not socket.browser.touch
                app.settings.store.use_zone(socket.browser.zone)
                app.set_connected(True)
                app.call_later(on_arrival, app, socket.browser)
                await socket.play(app, _report)
        finally:
            if self.socket is socket:
                self._socket_left(socket)

    def _socket_left(self, socket: PageSocket) -> None:
        self.socket, self.left_at = None, monotonic()
        if self.stopping or (socket.ending.done() and socket.ending.result() is Ending.IDLE):
            self.stop(Ending.IDLE)
        elif app := self.app:
            app.set_connected(False)
            later = asyncio.get_running_loop().call_later
            self._absence = later(socket.limits.absent_seconds, self.stop, Ending.IDLE)

    async def _run(self, folder: Callable[[], Awaitable[Path | None]], pool: Pool) -> None:
        """Whatever goes wrong here ends this visitor's game alone."""
        try:
            if (home := await folder()) is None:
                self.stop(Ending.FULL)
            elif not self.stopping:
                # Making and closing a database wait for the disk, as saving a card does not.
                store = await asyncio.to_thread(Store.open, home)
                try:
                    store.use_zone(self.browser.zone)
                    settings = Settings(store, flags={}, language=self.browser.language)
                    await self._play(VisitorApp(Sitting(store), settings, pool))
                finally:
                    self.stop(Ending.FAILED)
                    await asyncio.to_thread(store.close)
        except Exception as error:
            _report(error)
        finally:
            self.stop(Ending.FAILED)
            self.app = None

    def _started(self, app: VisitorApp) -> None:
        self.app = app
        self._ready.set()
        if self.stopping:
            app.exit()

    async def _play(self, app: VisitorApp) -> None:
        app.at_start = lambda: app.call_later(self._started, app)
        await app.run_async(headless=True, size=WIDE)
        if app.crash:
            raise app.crash


def _report(error: BaseException) -> None:
    cause = error.error if isinstance(error, WorkerFailed) else error
    log.error("a visitor's game failed", exc_info=cause)
