"""A contest shared out over the cores.

Workers are plain subprocesses, since a multiprocessing pool cannot give each its own process
group and environment, and does not clean up after a parent that was killed.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO

from tressette_tui.arena import worker
from tressette_tui.arena.contest import ArenaError, Contest
from tressette_tui.arena.descendants import kill_group
from tressette_tui.arena.tally import Tally
from tressette_tui.engine import Result

_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)

_News = tuple[Result, Result] | ArenaError | None


def hold(
    contest: Contest, workers: int | None = None, on_deck: Callable[[], object] = lambda: None
) -> Tally:
    """Plays the contest, or raises `ArenaError`. However it ends, no process is left."""
    workers = min(workers or _cores(), contest.decks)
    tally = Tally()
    inbox: SimpleQueue[_News] = SimpleQueue()
    # All inputs are closed before any worker is waited for, so that they leave together.
    with ExitStack() as processes, ExitStack() as inputs:
        for first in range(workers):
            process = _start(inbox)
            processes.callback(_reap, process)
            assert process.stdin
            inputs.callback(_close, process.stdin)
            with suppress(OSError):  # the relay reports a worker that has died
                pickle.dump((contest, range(first, contest.decks, workers)), process.stdin)
                process.stdin.flush()
        while workers:
            try:
                news = inbox.get(timeout=0.2)  # on Windows, Ctrl+C cannot break an endless wait
            except Empty:
                continue
            if isinstance(news, ArenaError):
                raise news
            if news is None:
                workers -= 1
            else:
                tally.add(news)
                on_deck()
    return tally


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _start(inbox: SimpleQueue[_News]) -> subprocess.Popen[bytes]:
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", worker.__name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | _ONE_THREAD,
        # Out of Ctrl+C's reach: a worker is stopped by closing its input.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    Thread(target=_relay, args=(process.stdout, inbox), daemon=True).start()
    return process


def _relay(reports: IO[bytes], inbox: SimpleQueue[_News]) -> None:
    with reports:
        try:
            while (news := pickle.load(reports)) is not None:
                inbox.put(news)
        except Exception:  # a stream that was cut short can raise nearly anything
            news = ArenaError("a worker process ended before its deals were played")
        inbox.put(news)


def _close(orders: IO[bytes]) -> None:
    with suppress(OSError):
        orders.close()


def _reap(process: subprocess.Popen[bytes]) -> None:
    with suppress(subprocess.TimeoutExpired):
        process.wait(5)
    kill_group(process.pid)
    process.kill()
    process.wait()
