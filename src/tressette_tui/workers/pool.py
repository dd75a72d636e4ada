"""A few worker processes that do the players' thinking, fairly shared.

A player has one job running at a time, and whoever has lately used the least goes next. One
worker takes only the kinds of job that have proved quick, so that an opponent's card does not
wait behind other people's reviews. Background work goes after everything that someone waits for.
"""

import asyncio
import os
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from time import monotonic
from typing import Any, NamedTuple, TypeVar, cast

from tressette_tui.workers.process import Worker
from tressette_tui.workers.worker import framed

T = TypeVar("T")

_QUICK_SECONDS = 0.03
_LONGEST_SECONDS = 120.0
_HALF_LIFE_SECONDS = 30  # of the time that a player has used


class ThinkingFailed(Exception):
    """The job raised, ran for too long, or took its worker down."""


@dataclass(eq=False)
class Share:
    """One player's use of the pool."""

    background: bool = False
    running: bool = False
    _seconds: float = 0.0
    _counted_at: float = field(default_factory=monotonic)

    @property
    def used(self) -> float:
        age = monotonic() - self._counted_at
        return float(self._seconds * 0.5 ** (age / _HALF_LIFE_SECONDS))

    @property
    def rank(self) -> tuple[bool, float]:
        """The lowest goes next."""
        return self.background, self.used

    def charge(self, seconds: float) -> None:
        self._seconds, self._counted_at = self.used + seconds, monotonic()


class _Job(NamedTuple):
    share: Share
    kind: Hashable
    call: bytes
    outcome: asyncio.Future[Any]


class _Worker(Worker):
    def __init__(self, quick_only: bool) -> None:
        super().__init__(beside_a_screen=True)
        self.quick_only = quick_only
        self.task: asyncio.Task[None] | None = None


class Pool:
    def __init__(self, workers: int | None = None, longest: float = _LONGEST_SECONDS) -> None:
        """`workers` take any job, and one more takes quick ones. Each starts when first needed."""
        count = workers or max(1, min(4, (os.cpu_count() or 1) - 1))
        self._workers = [_Worker(quick_only=index == count) for index in range(count + 1)]
        self._longest = longest
        self._queue: list[_Job] = []
        self._typical_seconds: dict[Hashable, float] = {}

    async def run(self, share: Share, work: Callable[[], T]) -> T:
        outcome = asyncio.get_running_loop().create_future()
        self._queue.append(_Job(share, _kind_of(work), framed(work), outcome))
        self._hand_out()
        return cast(T, await outcome)

    async def close(self) -> None:
        for job in self._queue:
            job.outcome.cancel()
        for worker in self._workers:
            if task := worker.task:
                task.cancel()
                await asyncio.wait([task])
            await worker.stop()

    def _hand_out(self) -> None:
        self._queue = [job for job in self._queue if not job.outcome.done()]
        for worker in self._workers:
            ready = [job for job in self._queue if self._may_take(worker, job)]
            if ready:
                job = min(ready, key=lambda job: job.share.rank)
                self._queue.remove(job)
                job.share.running = True
                worker.task = asyncio.create_task(self._carry_out(worker, job))
                worker.task.add_done_callback(partial(self._free, worker, job))

    def _may_take(self, worker: _Worker, job: _Job) -> bool:
        if worker.task or job.share.running:
            return False
        quick = self._typical_seconds.get(job.kind, _QUICK_SECONDS) < _QUICK_SECONDS
        return not worker.quick_only or (quick and not job.share.background)

    async def _carry_out(self, worker: _Worker, job: _Job) -> None:
        started = monotonic()
        try:
            async with asyncio.timeout(self._longest):
                value, fault, seconds = await worker.ask(job.call)
        except Exception as error:
            await worker.stop()
            value, fault, seconds = None, f"its worker was lost: {error!r}", monotonic() - started
        job.share.charge(seconds)
        # A kind's first job may pay for an import, so the newest counts for much.
        before = self._typical_seconds.get(job.kind, seconds)
        self._typical_seconds[job.kind] = (before + seconds) / 2
        if job.outcome.done():
            return
        if fault:
            job.outcome.set_exception(ThinkingFailed(fault))
        else:
            job.outcome.set_result(value)

    def _free(self, worker: _Worker, job: _Job, _task: object) -> None:
        worker.task, job.share.running = None, False
        job.outcome.cancel()  # it is still awaited only if the pool is closing
        self._hand_out()


def _kind_of(work: object) -> Hashable:
    """The function, with the names and functions among its arguments, such as an opponent's."""
    if isinstance(work, partial):
        named = (arg for arg in work.args if type(arg) is str or callable(arg))
        return (_kind_of(work.func), *map(_kind_of, named))
    if isinstance(work, str):
        return work[:20]
    return getattr(work, "__module__", ""), getattr(work, "__qualname__", type(work).__name__)
