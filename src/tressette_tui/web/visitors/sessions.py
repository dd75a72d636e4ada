"""Who is playing now: one session for each visitor, and only so many."""

import asyncio
import gc
from collections.abc import Callable, Iterable
from pathlib import Path

from tressette_tui.web.limits import DAY, HERE, ByAddress, Limits
from tressette_tui.web.notices import Ending
from tressette_tui.web.visitors.app import VisitorApp
from tressette_tui.web.visitors.cookies import Cookies, folder_name
from tressette_tui.web.visitors.folders import FOLDER, Folders
from tressette_tui.web.visitors.page_socket import Browser, PageSocket
from tressette_tui.web.visitors.session import Session
from tressette_tui.workers.pool import Pool

_LEAST_TO_COLLECT = 25


class Sessions:
    def __init__(
        self, home: Path, limits: Limits, on_arrival: Callable[[VisitorApp, Browser], object]
    ) -> None:
        """`on_arrival` is called in a visitor's app whenever a page connects to it."""
        self.cookies, self.pool, self.on_arrival = Cookies(), Pool(), on_arrival
        self.running: dict[str, Session] = {}  # by the folder's name
        self._limits = limits
        self.folders = Folders(home / FOLDER, limits.stored_visitors)
        self._folders_lock = asyncio.Lock()
        newcomers = limits.newcomers_a_day_at_address
        self._newcomers = ByAddress(newcomers, newcomers / DAY)
        self._starts = ByAddress(2 * limits.visitors_at_address, limits.starts_a_second_at_address)
        self._closed = False
        self._ended = 0  # sessions, since their garbage was last collected

    def known_among(self, cookies: list[str]) -> str | None:
        """This server's own cookie, among those of all the servers on its computer."""
        stored = (cookie for cookie in cookies if self.folders.has(folder_name(cookie)))
        return next(stored, None) or next(filter(self.cookies.issued, cookies), None)

    async def show(self, socket: PageSocket) -> None:
        """Returns when the socket has ended. A visitor's newest takes over from the one before."""
        name = self.folders.visit(socket.browser.device)
        session = self.running.get(name)
        if session and session.socket and socket.browser.hidden:
            socket.end(Ending.BUSY)  # a forgotten tab must not take the game from the one in use
            return
        if not session or session.stopping:
            if refusal := self._refusal(name, socket.browser.address):
                socket.end(refusal)
                return
            session = self._start(name, socket, earlier=session)
        await session.show_in(socket, self.on_arrival)
        for longest_away in _absent(self.running.values())[: -self._limits.absent_visitors]:
            longest_away.stop(Ending.IDLE)

    async def close(self) -> None:
        self._closed = True
        sessions = [*self.running.values()]
        for session in sessions:
            session.stop(Ending.STOPPED)
        await asyncio.gather(*(session.task for session in sessions))
        await self.pool.close()

    def _refusal(self, name: str, address: str) -> Ending | None:
        if self._closed:
            return Ending.STOPPED
        if not (self._starts.spend(address) and self._make_room(name, address)):
            return Ending.BUSY
        if not (name in self.running or self.folders.has(name) or self._newcomers.spend(address)):
            return Ending.CROWDED
        return None

    def _start(self, name: str, socket: PageSocket, earlier: Session | None) -> Session:
        async def folder() -> Path | None:
            if earlier:
                # While that app lives it holds the deal, and this one would get another.
                await asyncio.wait([earlier.task])
            async with self._folders_lock:
                return await asyncio.to_thread(self.folders.admit, name, {*self.running})

        session = self.running[name] = Session(socket, folder, self.pool)
        session.task.add_done_callback(lambda _: self._forget(name, session))
        return session

    def _forget(self, name: str, session: Session) -> None:
        if self.running.get(name) is session:
            del self.running[name]
        # An app is full of cycles, and is too old for any but the rarest of Python's collections.
        # A full one holds everyone up, the longer the more there are, so it waits to be worth it.
        self._ended += 1
        if self._ended >= max(_LEAST_TO_COLLECT, len(self.running) // 2) and not self._closed:
            self._ended = 0
            gc.collect()

    def _make_room(self, name: str, address: str) -> bool:
        """Those whose pages have closed give way."""
        others = [s for other, s in self.running.items() if other != name and not s.stopping]
        neighbours = [session for session in others if session.browser.address == address != HERE]
        if len(neighbours) >= self._limits.visitors_at_address:
            others = neighbours
        elif len(others) < self._limits.visitors:
            return True
        if absent := _absent(others):
            absent[0].stop(Ending.BUSY)
        return bool(absent)


def _absent(sessions: Iterable[Session]) -> list[Session]:
    """Those whose pages have closed, the longest away first."""
    absent = (session for session in sessions if not (session.socket or session.stopping))
    return sorted(absent, key=lambda session: session.left_at)
