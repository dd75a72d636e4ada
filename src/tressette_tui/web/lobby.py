"""Who is playing now: one process for each visitor, and only so many."""

import asyncio
import sys
from pathlib import Path

from tressette_tui.web.limits import Limits
from tressette_tui.web.notices import Ending
from tressette_tui.web.visit import Visit
from tressette_tui.web.visitors import Folders


class Lobby:
    def __init__(self, root: Path, limits: Limits) -> None:
        self._folders = Folders(root, limits.stored_visitors)
        self._seats = limits.visitors
        self._visits: dict[str, Visit] = {}
        self._door = asyncio.Lock()
        self._hosting: set[asyncio.Task[None]] = set()
        self._closed = False

    async def host(self, name: str, visit: Visit) -> None:
        """Returns when the visit is over and the visitor has been told why."""
        task = asyncio.create_task(self._host(name, visit))
        self._hosting.add(task)
        task.add_done_callback(self._hosting.discard)
        await task

    async def close(self) -> None:
        self._closed = True
        for visit in self._visits.values():
            visit.end(Ending.STOPPED)
        await asyncio.gather(*self._hosting, return_exceptions=True)

    async def _host(self, name: str, visit: Visit) -> None:
        await self._seat(name, visit)
        await visit.close()

    async def _seat(self, name: str, visit: Visit) -> None:
        """A visitor's newest tab takes the seat of the one before."""
        earlier = self._visits.get(name)
        if self._closed or (earlier is None and len(self._visits) >= self._seats):
            visit.end(Ending.STOPPED if self._closed else Ending.BUSY)
            return
        self._visits[name] = visit
        try:
            if earlier:
                # While that process lives it holds the deal, and this one would get another.
                earlier.end(Ending.ELSEWHERE)
                await earlier.gone.wait()
            async with self._door:
                folder = await asyncio.to_thread(self._folders.admit, name, set(self._visits))
            if folder:
                await visit.play(folder)
            else:
                visit.end(Ending.FULL)
        except OSError as error:
            print(f"tressette: cannot seat a visitor: {error}", file=sys.stderr)
        finally:
            visit.gone.set()
            if self._visits.get(name) is visit:
                del self._visits[name]
