"""Grades finished deals in the background, a card at a time, for the level and the result page."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial
from time import monotonic
from typing import TYPE_CHECKING

from tressette_tui.engine import Card, Record, View
from tressette_tui.engine.rules import TRICKS
from tressette_tui.storage import Store, StoredDeal

if TYPE_CHECKING:
    from tressette_tui.coach.grades import Graded
    from tressette_tui.learning.grading import Cost
    from tressette_tui.workers.pool import Pool, Share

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
        # A deal that has just ended is wanted twice, for its result page and for the level.
        self._latest: dict[tuple[View, Card], Cost] = {}
        self._one_at_a_time = asyncio.Lock()
        # Set by a page that shows the level. It is called after each deal, and grading hurries.
        self.watcher: Callable[[], object] | None = None

    def note_input(self) -> None:
        """A key or a tap holds grading back, and is also the cue to look for a new deal."""
        self._last_input = monotonic()
        self._input.set()

    async def run(self) -> None:
        """Keeps the level up to date, whenever the player does nothing."""
        while True:
            await self._quiet()
            self._input.clear()
            await self._grade_all()
            await self._input.wait()

    async def errors_in(self, record: Record) -> "list[Graded] | None":
        """Without waiting for a pause. None if the player had no card to choose, or it failed."""
        from tressette_tui.coach.grades import choices_of
        from tressette_tui.workers.pool import ThinkingFailed

        own = choices_of(record.deal, record.seat or 0, record.auto_from)
        try:
            costs = [await self._cost(view, card) for view, card in own]
        except ThinkingFailed:
            return None
        return [error for _turn, error in costs if error] if costs else None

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
        from tressette_tui.workers.pool import ThinkingFailed

        costs = []
        with suppress(ThinkingFailed):  # a lost worker is no reason to stop the game in play
            for view, card in grading.choices(stored):
                await self._quiet()
                costs.append(await self._cost(view, card))
            grading.save_grade(self._store, stored, costs)

    async def _cost(self, view: View, card: Card) -> "Cost":
        from tressette_tui.learning.grading import cost_of

        async with self._one_at_a_time:
            if (view, card) not in self._latest:
                cost = await self._pool().run(self._share, partial(cost_of, view, card))
                self._latest = dict([*self._latest.items(), ((view, card), cost)][-TRICKS:])
            return self._latest[view, card]

    @cached_property
    def _share(self) -> "Share":
        from tressette_tui.workers.pool import Share

        return Share(background=True)

    async def _quiet(self) -> None:
        while True:
            wanted = _QUIET_IF_WATCHED if self.watcher else _QUIET
            if (left := self._last_input + wanted - monotonic()) <= 0:
                return
            await asyncio.sleep(left)
