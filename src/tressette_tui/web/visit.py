"""One visitor's app, from the opening of their games to their closing.

It outlives the page's tab for a while, so a reload comes back to the very screen that it left.
"""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable
from pathlib import Path

from textual.worker import WorkerFailed

from tressette_tui.game import Sitting
from tressette_tui.screens.settings import Settings
from tressette_tui.storage import Store
from tressette_tui.web.log import log
from tressette_tui.web.notices import Ending
from tressette_tui.web.tab import Tab
from tressette_tui.web.visitor_app import VisitorApp
from tressette_tui.workers.pool import Pool


class Visit:
    def __init__(
        self, tab: Tab, folder: Callable[[], Awaitable[Path | None]], pool: Pool, unissued: bool
    ) -> None:
        """`folder` gives the visitor's own, or None if there is no room for one."""
        self.address, self.unissued = tab.address, unissued
        self.tab: Tab | None = tab
        self.app: VisitorApp | None = None
        self._form, self._touch = tab.APP, tab.touch
        self._stop, self._ready = asyncio.Event(), asyncio.Event()
        self._absence: asyncio.TimerHandle | None = None
        # A context of its own, or it would start with the language and the app of its starter.
        work = self._run(folder, pool, tab.language, tab.size)
        self.task = asyncio.create_task(work, context=contextvars.Context())

    @property
    def stopping(self) -> bool:
        return self._stop.is_set()

    def suits(self, tab: Tab) -> bool:
        """Whether that tab can go on with this app."""
        same = (self._form, self._touch) == (tab.APP, tab.touch)
        return same and self._form.flows and not self.stopping

    def stop(self, why: Ending) -> None:
        if self.tab:
            self.tab.end(why)
        if self._absence:
            self._absence.cancel()
        self._stop.set()
        self._ready.set()

    async def show_in(self, tab: Tab, on_arrival: Callable[[VisitorApp, Tab], object]) -> None:
        """Returns when that tab has ended."""
        if self.tab and self.tab is not tab:
            self.tab.end(Ending.ELSEWHERE)
        if self._absence:
            self._absence.cancel()
        self.tab = tab
        try:
            await self._ready.wait()
            if (app := self.app) and not tab.ending.done():
                app.site_url, app.connected = tab.site_url, True
                app.call_later(app.on_connection)
                app.call_later(on_arrival, app, tab)
                await tab.play(app, _report)
        finally:
            if self.tab is tab:
                self._tab_left(tab)

    def _tab_left(self, tab: Tab) -> None:
        self.tab = None
        for_good = tab.ending.done() and tab.ending.result() in (Ending.IDLE, Ending.TOO_MUCH)
        if for_good or self.stopping or not self._form.flows:
            self.stop(Ending.IDLE)
        elif app := self.app:
            app.connected = False
            app.call_later(app.on_connection)
            later = asyncio.get_running_loop().call_later
            self._absence = later(tab.limits.absent_seconds, self.stop, Ending.IDLE)

    async def _run(
        self,
        folder: Callable[[], Awaitable[Path | None]],
        pool: Pool,
        language: str,
        size: tuple[int, int],
    ) -> None:
        """Whatever goes wrong here ends this visitor's game alone."""
        try:
            if (home := await folder()) is None:
                self.stop(Ending.FULL)
            elif not self.stopping:
                # Making and closing a database wait for the disk, as saving a card does not.
                store = await asyncio.to_thread(Store.open, home)
                try:
                    settings = Settings(store, flags={}, language=language)
                    await self._play(self._form(Sitting(store), settings, pool, self._touch), size)
                finally:
                    self.stop(Ending.FAILED)
                    await asyncio.to_thread(store.close)
        except Exception as error:
            _report(error)
        finally:
            self.stop(Ending.FAILED)
            self.app = None

    async def _play(self, app: VisitorApp, size: tuple[int, int]) -> None:
        async def follow() -> None:
            await app.started.wait()
            self.app = app
            self._ready.set()
            await self._stop.wait()
            app.closing = True
            app.exit()

        follower = asyncio.create_task(follow())
        try:
            await app.run_async(headless=app.flows, size=size)
        finally:
            follower.cancel()
        if app.crash:
            raise app.crash


def _report(error: BaseException) -> None:
    cause = error.error if isinstance(error, WorkerFailed) else error
    log.error("a visitor's game failed", exc_info=cause)
