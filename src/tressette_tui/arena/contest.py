"""A contest between two bots, with its decks shared out among worker processes.

Workers are plain subprocesses, since a multiprocessing pool cannot give each its own process
group and environment, and does not clean up after a parent that was killed.
"""

import hashlib
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO

from tressette_tui.ai import Opponent
from tressette_tui.arena.descendants import kill_group
from tressette_tui.arena.outside import BotError
from tressette_tui.arena.tally import Tally
from tressette_tui.engine import STANDARD, Deal, IllegalCard, Result, Rules
from tressette_tui.engine.deal import DEAL_NUMBERS

_THREAD_LIMITS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


class ArenaError(Exception):
    """Why a contest could not be finished."""


_Report = tuple[Result, Result] | ArenaError | None  # a deck's results; None when a worker is done


@dataclass(frozen=True)
class Contest:
    names: tuple[str, str]
    decks: int
    seed: int = 0
    rules: Rules = STANDARD
    patience: float = 10  # seconds for an outside bot's answer

    def number(self, deck: int) -> int:
        """A deck's deal number. Hashed, so that nearby seeds have no decks in common."""
        digest = hashlib.sha256(f"arena:{self.seed}:{deck}".encode()).digest()
        return int.from_bytes(digest) % DEAL_NUMBERS

    def play(self, deck: int, bots: Sequence[Opponent]) -> tuple[Result, Result]:
        """The results with the first bot in seat 0, and then in seat 1."""
        return self._play(deck, bots, 0), self._play(deck, bots, 1)

    def blame(self, bot: int, what: object) -> ArenaError:
        return ArenaError(f"bot {'AB'[bot]} ({self.names[bot]:.80}) {what}")

    def _play(self, deck: int, bots: Sequence[Opponent], seat: int) -> Result:
        deal = Deal.numbered(self.number(deck), self.rules)
        while not deal.finished:
            bot = deal.turn ^ seat
            try:
                deal = deal.play(bots[bot](deal.view(deal.turn)).card)
            except (BotError, IllegalCard) as error:
                what = error if isinstance(error, BotError) else f"played an illegal card: {error}"
                where = f"deal {self.number(deck)}, seat {deal.turn}, trick {len(deal.tricks) + 1}"
                raise self.blame(bot, f"{what} [{where}]") from None
        return deal.result


def run_contest(
    contest: Contest, workers: int | None = None, on_deck: Callable[[], object] = lambda: None
) -> Tally:
    """Plays the contest, or raises `ArenaError`. However it ends, no process is left."""
    cores = os.cpu_count() or 1
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))  # those that this process may use
    workers = min(workers or cores, contest.decks)
    tally = Tally()
    inbox: SimpleQueue[_Report] = SimpleQueue()
    processes: list[subprocess.Popen[bytes]] = []
    try:
        for first in range(workers):
            processes.append(process := _start(inbox))
            assert process.stdin
            with suppress(OSError):  # the relay reports a worker that has died
                pickle.dump((contest, range(first, contest.decks, workers)), process.stdin)
                process.stdin.flush()
        while workers:
            try:
                report = inbox.get(timeout=0.2)  # on Windows, Ctrl+C cannot break an endless wait
            except Empty:
                continue
            if isinstance(report, ArenaError):
                raise report
            if report is None:
                workers -= 1
            else:
                tally.add(report)
                on_deck()
    finally:
        _stop(processes)
    return tally


def _start(inbox: SimpleQueue[_Report]) -> subprocess.Popen[bytes]:
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "tressette_tui.arena.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | dict.fromkeys(_THREAD_LIMITS, "1"),
        # Ctrl+C does not reach a worker. Closing its input stops it.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    Thread(target=_relay, args=(process.stdout, inbox), daemon=True).start()
    return process


def _relay(reports: IO[bytes], inbox: SimpleQueue[_Report]) -> None:
    """Passes a worker's reports on to the inbox."""
    with reports:
        try:
            while (report := pickle.load(reports)) is not None:
                inbox.put(report)
        except Exception:  # a stream that was cut short can raise nearly anything
            report = ArenaError("a worker process ended before its deals were played")
        inbox.put(report)


def _stop(processes: list[subprocess.Popen[bytes]]) -> None:
    for stdin in filter(None, (process.stdin for process in processes)):
        with suppress(OSError):
            stdin.close()  # all of them before any wait, so that the workers leave together
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(5)
        kill_group(process.pid)
        process.kill()
        process.wait()
