"""Who is playing now: one app for each visitor, and only so many."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from tressette_tui.web.guard import HERE
from tressette_tui.web.limits import ByAddress, Limits
from tressette_tui.web.notices import Ending
from tressette_tui.web.tab import Tab
from tressette_tui.web.visit import Visit
from tressette_tui.web.visitor_app import VisitorApp
from tressette_tui.web.visitors import Cookies, Folders, name_of
from tressette_tui.workers.pool import Pool

_DAY = 24 * 3600


class Lobby:
    def __init__(self, root: Path, limits: Limits) -> None:
        self.cookies, self.pool = Cookies(), Pool()
        # Called in the visitor's app whenever a tab connects, with that tab.
        self.on_arrival: Callable[[VisitorApp, Tab], object] = lambda _app, _tab: None
        self.visits: dict[str, Visit] = {}
        self._limits = limits
        self._folders = Folders(root, limits.stored_visitors, limits.stored_unissued)
        self._folders_lock = asyncio.Lock()
        newcomers = limits.newcomers_a_day_at_address
        self._newcomers = ByAddress(newcomers, newcomers / _DAY)
        self._starts = ByAddress(2 * limits.visitors_at_address, limits.starts_a_second_at_address)
        self._closed = False

    def knows(self, cookie: str) -> bool:
        return self.cookies.issued(cookie) or self._folders.has(name_of(cookie))

    async def host(self, cookie: str, tab: Tab) -> None:
        """Returns when the tab has ended. A visitor's newest tab takes over from the one before."""
        visit = self.visits.get(name_of(cookie))
        if not (visit and visit.suits(tab)):
            visit = self._start(cookie, tab, visit)
        if visit:
            await visit.show_in(tab, self.on_arrival)

    async def close(self) -> None:
        self._closed = True
        visits = [*self.visits.values()]
        for visit in visits:
            visit.stop(Ending.STOPPED)
        await asyncio.gather(*(visit.task for visit in visits))
        await self.pool.close()

    def _start(self, cookie: str, tab: Tab, earlier: Visit | None) -> Visit | None:
        name = name_of(cookie)
        stored = self._folders.has(name)
        unissued = self._folders.is_unissued(name) if stored else not self.cookies.issued(cookie)
        if self._closed:
            tab.end(Ending.STOPPED)
        elif not (self._starts.spend(tab.address) and self._free_a_seat(name, tab, unissued)):
            tab.end(Ending.BUSY)
        elif not (stored or earlier or self._newcomers.spend(tab.address)):
            tab.end(Ending.CROWDED)
        if tab.ending.done():
            return None
        if earlier:
            earlier.stop(Ending.ELSEWHERE)

        async def folder() -> Path | None:
            if earlier:
                # While that app lives it holds the deal, and this one would get another.
                await asyncio.wait([earlier.task])
            async with self._folders_lock:
                return await asyncio.to_thread(self._folders.admit, name, {*self.visits}, unissued)

        visit = self.visits[name] = Visit(tab, folder, self.pool, unissued)
        visit.task.add_done_callback(
            lambda _: self.visits.get(name) is visit and self.visits.pop(name)
        )
        return visit

    def _free_a_seat(self, name: str, tab: Tab, unissued: bool) -> bool:
        """Those whose tabs have closed give way to anyone, and made-up cookies to issued ones."""
        others = [v for other, v in self.visits.items() if other != name and not v.stopping]
        neighbours = [visit for visit in others if visit.address == tab.address != HERE]
        if len(neighbours) >= self._limits.visitors_at_address:
            others = neighbours
        elif len(others) < self._limits.visitors:
            return True
        giving_way = [visit for visit in others if not visit.tab]
        giving_way += [visit for visit in others if visit.unissued and not unissued]
        if giving_way:
            giving_way[0].stop(Ending.BUSY)
        return bool(giving_way)
