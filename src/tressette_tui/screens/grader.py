"""Grades finished deals in the background, a card at a time, while the player does nothing."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING

from tressette_tui.storage import Store, StoredDeal

if TYPE_CHECKING:
    from tressette_tui.workers.pool import Pool

_QUIET = 2.0  # seconds without a key or a tap, by when the cards have stopped moving too
_QUIET_IF_WATCHED = 0.3
_REST = 5.0  # seconds before each deal that is too old to change the level


class Grader:
    def __init__(self, store: Store, pool: Callable[[], "Pool"]) -> None:
        """`pool` is called only when there is a deal to grade."""
        self._store, self._pool = store, pool
        self._last_input = monotonic()
        self._input = asyncio.Event()
        self._tried: set[tuple[int, int | None]] = set()  # the keys and ends of deals
        # Set by a page that shows the level. It is called after each deal, and grading hurries.
        self.watcher: Callable[[], object] | None = None

    def note_input(self) -> None:
        """A key or a tap holds grading back, and is also the cue to look for a new deal."""
        self._last_input = monotonic()
        self._input.set()

    async def run(self) -> None:
        """Until it is cancelled."""
        while True:
            await self._quiet()
            self._input.clear()
            await self._grade_all()
            await self._input.wait()

    async def _grade_all(self) -> None:
        from tressette_tui.learning import grading
        from tressette_tui.learning.level import WINDOW

        def newest() -> StoredDeal | None:
            # If a grade could not be saved, its deal is not tried again and again.
            waiting = grading.waiting(self._store)
            return next((d for d in waiting if (d.key, d.ended) not in self._tried), None)

        done = 0
        while stored := newest():
            self._tried.add((stored.key, stored.ended))
            await self._grade(stored)
            if self.watcher:
                self.watcher()
            if (done := done + 1) >= WINDOW and not self.watcher:
                await asyncio.sleep(_REST)
            await self._quiet()

    async def _grade(self, stored: StoredDeal) -> None:
        from tressette_tui.learning import grading
        from tressette_tui.workers.pool import Share, ThinkingFailed

        costs, share = [], Share(background=True)
        with suppress(ThinkingFailed):  # a lost worker is no reason to stop the game in play
            for view, card in grading.choices(stored):
                await self._quiet()
                costs.append(await self._pool().run(share, partial(grading.cost_of, view, card)))
            grading.save_grade(self._store, stored, costs)

    async def _quiet(self) -> None:
        while True:
            wanted = _QUIET_IF_WATCHED if self.watcher else _QUIET
            if (left := self._last_input + wanted - monotonic()) <= 0:
                return
            await asyncio.sleep(left)
