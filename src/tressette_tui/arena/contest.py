"""A contest between two bots, with its decks shared out among worker processes."""

import asyncio
import hashlib
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

from tressette_tui.ai import Opponent, opponent
from tressette_tui.arena.descendants import track_descendants
from tressette_tui.arena.outside import PREFIX, BotError, OutsideBot
from tressette_tui.arena.tally import Tally
from tressette_tui.engine import STANDARD, Deal, IllegalCard, Result, Rules
from tressette_tui.engine.deal import DEAL_NUMBERS
from tressette_tui.engine.match import TARGETS
from tressette_tui.workers.process import Worker
from tressette_tui.workers.worker import at_end, framed

_MOST_DECKS = 20  # in one call to a worker
_GRACE = 5  # seconds for a worker to end its bots


class ArenaError(Exception):
    """Why a contest could not be finished."""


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

    def error_by(self, bot: int, what: object) -> ArenaError:
        return ArenaError(f"bot {'AB'[bot]} ({self.names[bot]:.80}) {what}")

    def _play(self, deck: int, bots: Sequence[Opponent], seat: int) -> Result:
        deal = Deal.numbered(self.number(deck), self.rules)
        while not deal.finished:
            # For calling out, each deal is the first of a match.
            may_call = self.rules.calling_out and not deal.led
            if may_call and deal.result.points[deal.turn] >= TARGETS[0]:
                return deal.result.called_by(deal.turn, TARGETS[0])
            bot = deal.turn ^ seat
            try:
                deal = deal.play(bots[bot](deal.view(deal.turn)).card)
            except (BotError, IllegalCard) as error:
                what = error if isinstance(error, BotError) else f"played an illegal card: {error}"
                where = f"deal {self.number(deck)}, seat {deal.turn}, trick {len(deal.tricks) + 1}"
                raise self.error_by(bot, f"{what} [{where}]") from None
        return deal.result


def run_contest(
    contest: Contest, workers: int | None = None, on_deck: Callable[[], object] = lambda: None
) -> Tally:
    """Plays the contest, or raises `ArenaError`. However it ends, no process is left."""
    cores = os.cpu_count() or 1
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))  # those that this process may use
    workers = min(workers or cores, contest.decks)
    size = max(1, min(_MOST_DECKS, contest.decks // (50 * workers)))
    batches = (range(contest.decks)[at : at + size] for at in range(0, contest.decks, size))
    tally = Tally()

    def count(results: tuple[Result, Result]) -> None:
        tally.add(results)
        on_deck()

    async def play() -> None:
        async with asyncio.TaskGroup() as group:
            for _ in range(workers):
                group.create_task(_keep_busy(Worker(), contest, batches, count))

    try:
        asyncio.run(play())
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None
    return tally


async def _keep_busy(
    worker: Worker,
    contest: Contest,
    batches: Iterator[range],
    count: Callable[[tuple[Result, Result]], None],
) -> None:
    try:
        for decks in batches:
            results, fault, _ = await worker.ask(framed(partial(_play_decks, contest, decks)))
            if fault:
                raise ArenaError(f"a worker failed: {fault}")
            if isinstance(results, ArenaError):
                raise results
            for each in results:
                count(each)
        await worker.ask(framed(_dismiss_bots))
    except EOFError:
        raise ArenaError("a worker process ended before its deals were played") from None
    finally:
        await worker.stop(_GRACE)


# The rest runs in a worker, which keeps its bots from one call to the next.
_outside_bots: list[OutsideBot] = []


def _play_decks(contest: Contest, decks: range) -> list[tuple[Result, Result]] | ArenaError:
    try:
        bots = _bot(contest, 0), _bot(contest, 1)
        return [contest.play(deck, bots) for deck in decks]
    except ArenaError as error:
        return error


@cache
def _bot(contest: Contest, index: int) -> Opponent:
    name = contest.names[index]
    if not name.startswith(PREFIX):
        return opponent(name)
    if not _outside_bots:
        at_end.append(track_descendants())
    try:
        _outside_bots.append(OutsideBot(name, contest.patience))
    except BotError as error:
        raise contest.error_by(index, error) from None
    return _outside_bots[-1]


def _dismiss_bots() -> None:
    for bot in _outside_bots:
        bot.dismiss()
