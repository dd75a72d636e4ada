"""The game's app as one of many in the server's process."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from textual import events

from tressette_tui.game import Sitting
from tressette_tui.screens.app import TressetteApp
from tressette_tui.screens.settings import Settings
from tressette_tui.web.limits import Allowance
from tressette_tui.workers.pool import Pool, Share

T = TypeVar("T")

_EVENT_BURST, _EVENTS_A_SECOND = 100, 30
_COSTS: dict[type, float] = {events.Resize: 10, events.MouseMove: 0.2}  # in keys


class VisitorApp(TressetteApp):
    def __init__(self, sitting: Sitting, settings: Settings, pool: Pool, touch: bool) -> None:
        super().__init__(sitting, settings, visitor=True, touch=touch)
        self.leave_streams_alone()
        self._pool, self._share = pool, Share()
        self._pace = Allowance(_EVENT_BURST, _EVENTS_A_SECOND)
        self.started = asyncio.Event()
        self.changed = asyncio.Event()  # there is something new to send
        self.closing = False  # input that still waits is then dropped
        self.site_url = ""  # where this visitor finds the server
        self.connected = False  # the app outlives its tab for a while
        self.on_connection: Callable[[], object] = lambda: None

    async def on_event(self, event: events.Event) -> None:
        """Others get a turn after each event, and events faster than any hand's have to wait."""
        if self.closing and isinstance(event, events.InputEvent | events.Callback | events.Resize):
            return
        await super().on_event(event)
        cost = _COSTS.get(type(event), 1)
        await asyncio.sleep(0 if self._pace.spend(cost) else cost / _EVENTS_A_SECOND)

    def on_ready(self) -> None:
        self.started.set()

    def pool(self) -> Pool:
        return self._pool

    async def think(self, work: Callable[[], T]) -> T:
        return await self._pool.run(self._share, work)
