"""Many visitors, each playing a deal by taps at once: python -m tests.benchmarks.visitors

The crowd sends the page's messages over sockets, and its time ends when the new picture arrives.
One more visitor plays in Chromium, whose time runs from the finger lifting to the canvas painted.
"""

import argparse
import asyncio
import os
import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import psutil
import pyte
from playwright.sync_api import sync_playwright

from tests.web.screens import find_card
from tests.web.serving import Visitor, is_alive, serve
from tests.web.sockets import client_of
from tests.web.tabs import PHONE, Tab, chromium, play_a_card
from tressette_tui.ai import LEVELS

COLUMNS, ROWS = 43, 42
ACROSS, CARD_PITCH = 5, 8
THINKING = (1.0, 3.0)  # seconds before each tap
PATIENCE = 30

STOPWATCH = """async () => {
  const { terminal } = await import("/static/terminal.js");
  let lifted = null;
  window.waits = [];
  addEventListener("touchend", (event) => (lifted = event.timeStamp), true);
  terminal.onRender(() => {
    if (lifted) waits.push((performance.now() - lifted) / 1000);
    lifted = null;
  });
}"""


class Player:
    def __init__(self, visitor, seed):
        self.visitor, self.random = visitor, random.Random(seed)
        self.tapped, self.waits = [], []
        self.output, self.arrived = [], asyncio.Event()

    async def sit(self, client):
        query = f"width={COLUMNS}&height={ROWS}&touch=1"
        language = {"Accept-Language": "ar"}
        self.socket = await client.connect(self.visitor.cookie, query, **language)
        self.reader = asyncio.create_task(self.read())
        screen, hand = pyte.Screen(COLUMNS, ROWS), self.visitor.deal.view(0).hand
        stream, places = pyte.ByteStream(screen), [None]
        while not all(places):
            await self.arrived.wait()
            self.arrived.clear()
            stream.feed(b"".join(self.output))
            self.output.clear()
            places = [find_card(screen.display, hand[index], "arabic") for index in (0, ACROSS)]
        self.rows = [row - 1 for _, row in places]

    async def read(self):
        async for message in self.socket:
            if isinstance(message.data, bytes):
                self.output.append(message.data)
                self.arrived.set()

    async def play(self):
        while not (deal := self.visitor.deal).finished:
            if deal.turn != 0:
                await asyncio.sleep(0.1)
                continue
            await asyncio.sleep(self.random.uniform(*THINKING))
            view = deal.view(0)
            self.tapped.append(self.random.choice(view.legal))
            await self.tap(view.hand.index(self.tapped[-1]), len(view.hand))

    async def tap(self, index, held):
        row, column = divmod(index, ACROSS)
        x = (COLUMNS - min(held, ACROSS) * CARD_PITCH) // 2 + column * CARD_PITCH + 4
        at = f"\x1b[<0;{x + 1};{self.rows[row] + 1}"
        self.arrived.clear()
        start = time.perf_counter()
        await self.socket.send_json(["stdin", f"{at}M{at}m"])
        await asyncio.wait_for(self.arrived.wait(), PATIENCE)
        self.waits.append(time.perf_counter() - start)

    def lost_cards(self):
        deal = self.visitor.deal
        stored = [card for index, card in enumerate(deal.plays) if deal.rewound(index).turn == 0]
        missing = abs(len(self.tapped) - len(stored))
        return missing + sum(a != b for a, b in zip(self.tapped, stored, strict=False))


async def crowd(server, players, together):
    """Gives the figures that have to be read while everyone is still seated."""
    async with client_of(server.url) as client:
        await asyncio.gather(*(player.sit(client) for player in players))
        await asyncio.to_thread(together.wait)
        games = server.games()
        everything = [*games, psutil.Process(server.process.pid)]
        before = sum(sum(process.cpu_times()[:2]) for process in everything)
        await asyncio.gather(*(player.play() for player in players))
        await asyncio.to_thread(together.wait)
        cpu = sum(sum(process.cpu_times()[:2]) for process in everything) - before
        memory = [process.memory_full_info() for process in everything]
        for player in players:
            await player.socket.close()
    return games, cpu, memory


def in_browser(server, visitor, together):
    thinking = random.Random(0)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**chromium())
        tab = Tab(browser.new_context(**PHONE, locale="ar"), server.url, "ar", visitor)
        tab.reads("Menu")
        tab.page.evaluate(STOPWATCH)
        together.wait()
        while not visitor.deal.finished:
            time.sleep(thinking.uniform(*THINKING))
            play_a_card(tab, visitor)
        together.wait()
        time.sleep(2)  # its process is among those being measured
        return tab.page.evaluate("waits")


def spread(waits):
    high = statistics.quantiles(waits, n=20, method="inclusive")[-1]
    return f"{statistics.median(waits) * 1000:.0f} / {high * 1000:.0f} ms"


def measure(home, count, opponent):
    guest, *others = (Visitor(home).returning(n, opponent=opponent) for n in range(count + 1))
    players = [Player(visitor, seed) for seed, visitor in enumerate(others)]
    together = Barrier(2, timeout=10 * PATIENCE)
    with serve() as server, ThreadPoolExecutor() as pool:
        painted = pool.submit(in_browser, server, guest, together)
        games, cpu, (*each, own) = asyncio.run(crowd(server, players, together))
        painted.result()
        time.sleep(5)
        left = sum(map(is_alive, games))
    waits = [wait for player in players for wait in player.waits]
    lost = sum(player.lost_cards() for player in players)
    private, resident = (statistics.mean(getattr(m, f) for m in each) for f in ("uss", "rss"))
    return {
        "Cards lost": f"{lost} of {len(waits)}",
        "Tap to picture received, median / 95th percentile": spread(waits),
        "Tap to paint in Chromium, likewise": spread(painted.result()),
        "Processor time for a trick": f"{cpu / (len(waits) + len(painted.result())) * 1000:.0f} ms",
        "Memory for a visitor, private / resident": (
            f"{private / 2**20:.0f} / {resident / 2**20:.0f} MiB"
        ),
        "Memory for the server, resident": f"{own.rss / 2**20:.0f} MiB",
        "Processes left 5 s after the tabs close": f"{left} of {len(games)}",
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=20)
    parser.add_argument("--opponents", nargs="+", choices=LEVELS, default=["heuristic", "master"])
    args = parser.parse_args()
    if not chromium():
        parser.error("no Chromium on PATH")
    columns = []
    for opponent in args.opponents:
        with tempfile.TemporaryDirectory() as home:
            os.environ["TRESSETTE_HOME"] = home
            columns.append(measure(Path(home), args.visitors, opponent))
    print("| |", " | ".join(f"Against the {name}" for name in args.opponents), "|")
    print("|---" * (len(columns) + 1) + "|")
    for label in columns[0]:
        print(f"| {label} |", " | ".join(column[label] for column in columns), "|")


if __name__ == "__main__":
    main()
