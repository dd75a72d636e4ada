"""A crowd on one server, each playing by taps: python -m tests.benchmarks.visitors

The crowd sends the page's messages over loopback, in Arabic, by touch and with the normal
pauses. A tap is answered when a screen arrives with that card on the table. At the end the server
is killed in mid-play, and every card that anyone was shown is looked for in their stored games.

`--beside CHECKOUT` follows each run with the same one of another checkout, such as a release.
"""

import argparse
import asyncio
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tests.web.serving import Visitor, is_alive, serve
from tests.web.sockets import client_of
from tressette_tui.web.limits import Limits

THINKING = (3.0, 8.0)  # seconds from one card to the next
REACTION = 0.3  # the game ignores a tap for a moment after the hand changes
MASTER_EVERY = 10


class Player:
    def __init__(self, home, number):
        self.against = "heuristic" if number % MASTER_EVERY else "master"
        self.random = random.Random(number)
        # They are at different tricks, as in a real crowd, so that endings and results come too.
        cards = 2 * self.random.randrange(16)
        self.visitor = Visitor(home).returning(number, cards, self.against, speed="normal")
        self.waits, self.replies, self.unanswered = [], [], 0
        self.shown = [set()]  # for each deal, the cards seen on the table
        self._changed = asyncio.Event()

    async def sit(self, client):
        self.page = await client.sit(self.visitor.cookie, Accept_Language="ar")
        self.tasks = [asyncio.create_task(job()) for job in (self._read, self._ping)]

    async def _read(self):
        with suppress(ConnectionError):
            while True:
                if await self.page.next(None) == "screen":
                    self.table, self.playable = self.page.cards("trick"), self.page.playable
                    self.shown[-1].update(self.table)
                    self._changed.set()

    async def _ping(self):
        with suppress(ConnectionError):
            while True:
                await asyncio.sleep(1.5)
                await self.page.send("ping")

    async def _until(self, condition):
        while not condition():
            self._changed.clear()
            await self._changed.wait()

    def _next_deal(self):
        return [button[1]["data-tap"] for button in self.page.find("first")]

    async def play(self):
        self.table, self.playable = self.page.cards("trick"), self.page.playable
        due = time.perf_counter() + self.random.uniform(0, THINKING[1])
        while True:
            await self._until(lambda: self.playable or self.page.find("page"))
            await asyncio.sleep(max(REACTION, due - time.perf_counter()))
            if self.playable:
                due = time.perf_counter() + self.random.uniform(*THINKING)
                await self._play(self.random.choice(self.playable))
            else:
                await asyncio.sleep(1)
                self.shown.append(set())
                await self.page.tap(self._next_deal()[0])
                await self._until(lambda: self.page.find("table"))

    async def _play(self, card):
        leads, start = not self.table, time.perf_counter()
        await self.page.tap(card)
        try:
            await asyncio.wait_for(self._until(lambda: card in self.table), 10)
        except TimeoutError:
            self.unanswered += 1
            return
        self.waits.append(time.perf_counter() - start)
        if leads:
            await self._until(lambda: self.table != [card])
            self.replies.append(time.perf_counter() - start)

    def lost_cards(self):
        stored = [set(deal.deal.plays) for deal in reversed(self.visitor.deals())] + [set()]
        return sum(len(seen - kept) for seen, kept in zip(self.shown, stored, strict=False))


def processor_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def spread(waits):
    high = statistics.quantiles(waits, n=20, method="inclusive")[-1]
    return f"{statistics.median(waits) * 1000:.0f} / {high * 1000:.0f} ms"


async def measure(server, players, seconds):
    own = psutil.Process(server.process.pid)
    async with client_of(server.url) as client:
        empty = own.memory_info().rss
        for player in players:
            await player.sit(client)
        before = [processor_seconds(group) for group in ([own], server.workers())]
        games = [asyncio.create_task(player.play()) for player in players]
        await asyncio.sleep(seconds)
        workers, full = server.workers(), own.memory_info().rss
        after = [processor_seconds(group) for group in ([own], workers)]
        pool = sum(worker.memory_info().rss for worker in workers)
        dropped = sum(player.page.socket.closed for player in players)
        for game in filter(asyncio.Task.done, games):
            if not isinstance(game.exception(), ConnectionError):
                game.result()  # a fault of the crowd's own would lighten the load
        server.process.kill()
        await asyncio.sleep(2)
        for task in (*games, *(task for player in players for task in player.tasks)):
            task.cancel()
    waits = [wait for player in players for wait in player.waits]
    shares = " / ".join(f"{(b - a) / seconds:.0%}" for a, b in zip(before, after, strict=True))
    shown = sum(len(seen) for player in players for seen in player.shown)
    figures = {
        "Tap to answer, median / 95th percentile": spread(waits),
        "Taps with no answer": f"{sum(p.unanswered for p in players)} of {len(waits)}",
        "Visitors cut off": dropped,
    }
    for name in ("heuristic", "master"):
        replies = [reply for p in players if p.against == name for reply in p.replies]
        figures[f"Tap to the {name}'s reply, with its pause of 500 ms"] = spread(replies)
    return figures | {
        "Use of one core, server / workers": shares,
        "Memory for a visitor": f"{(full - empty) / len(players) / 2**20:.2f} MiB",
        "Memory for the empty server / the workers": f"{empty >> 20} / {pool >> 20} MiB",
        "Shown cards lost at the kill": f"{sum(p.lost_cards() for p in players)} of {shown}",
        "Workers left 2 s after it": f"{sum(map(is_alive, workers))} of {len(workers)}",
        "Load average at the end": f"{psutil.getloadavg()[0]:.1f}",
    }


def run(count, seconds):
    with tempfile.TemporaryDirectory() as home:
        os.environ["TRESSETTE_HOME"] = home
        players = [Player(Path(home), number) for number in range(count)]
        with serve(0, "--visitors", str(count)) as server:
            return asyncio.run(measure(server, players, seconds))


def run_in(checkout, count, seconds):
    """That checkout's own benchmark, which knows its pages and its storage."""
    flags = ["--visitors", str(count), "--seconds", str(seconds)]
    table = subprocess.check_output(
        [sys.executable, "-m", "tests.benchmarks.visitors", *flags],
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": str(checkout.resolve() / "src")},
        text=True,
    )
    return dict(line.strip("| ").split(" | ") for line in table.splitlines()[2:])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, nargs="+", default=[Limits().visitors])
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT")
    args = parser.parse_args()
    columns = {}
    for count in args.visitors:
        columns[str(count)] = run(count, args.seconds)
        if args.beside:
            columns[f"{count}, {args.beside.name}"] = run_in(args.beside, count, args.seconds)
    print("| Visitors |", " | ".join(columns), "|")
    print("|---" * (len(columns) + 1) + "|")
    for label in columns[str(count)]:
        print(f"| {label} |", " | ".join(str(each[label]) for each in columns.values()), "|")


if __name__ == "__main__":
    main()
