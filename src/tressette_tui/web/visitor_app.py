"""The game's app as one of many in the server's process."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from tressette_tui.game import Sitting
from tressette_tui.ui.app import TressetteApp
from tressette_tui.ui.settings import Settings
from tressette_tui.web.pool import Pool, Share

T = TypeVar("T")


class VisitorApp(TressetteApp):
    def __init__(self, sitting: Sitting, settings: Settings, pool: Pool, touch: bool) -> None:
        super().__init__(sitting, settings, visitor=True, touch=touch)
        self.leave_streams_alone()
        self._pool, self._share = pool, Share()
        self.started = asyncio.Event()
        self.changed = asyncio.Event()  # there is something new to send
        self.site_url = ""  # where this visitor finds the server
        self.connected = False  # the app outlives its tab for a while
        self.on_connection: Callable[[], object] = lambda: None

    def on_ready(self) -> None:
        self.started.set()

    async def think(self, work: Callable[[], T]) -> T:
        return await self._pool.run(self._share, work)
