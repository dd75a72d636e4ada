"""The game beside an empty Textual app: `python -m tests.benchmarks.screen`. Not on Windows.

Both run in a pseudo-terminal, in turns. Times are from outside, until the bytes arrive.
With `start` or `motion` as its argument, it runs that half alone. The terminal answers as one
with half blocks only, as kitty or as one with sixel, whose cells have 10×20 pixels.
"""

import compileall
import os
import re
import shutil
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import psutil
from rich.color import Color

import tressette_tui
from tests.benchmarks.storage import fill, grade_latest
from tests.pty_driver import PICTURES, TRESSETTE, XTERM, Session
from tressette_tui.engine.rules import TRICKS
from tressette_tui.screens.draw.palette import Ink

RUNS = 15
STORED = (0, 2_000, 20_000)  # deals
IDLE_SECONDS = 10
TERMINALS = {"blocks": XTERM, **PICTURES}
FRAME = "\x1b[0m"  # in every one
ONE_FRAME = 0.01  # seconds within which the parts of a frame arrive
PAUSE = 0.25  # seconds: a longer gap between two frames is a pause between two motions
PAPER, GOLD = (
    ";".join(Color.parse(ink.value[0]).get_ansi_codes(foreground=False))
    for ink in (Ink.PAPER, Ink.GOLD)
)
# Only what has changed is sent, so each of these is a card that has come or moved. With sixel, a
# card flies in half blocks.
CARD = {"blocks": PAPER, "kitty": "\x1b_Ga=p", "sixel": "\x1bP0;1q"}
# The key of a card lights up when it may be played.
MY_TURN = re.compile(GOLD.encode() + rb"m ?(?:\x1b\[[\d;]*m)*(\d)")
WON_DEAL = "18"  # against the beginner, by playing the first card offered
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("first frame")

    def on_key(self, event):
        self.query_one(Static).update(f"key {event.key}")

Empty().run()
"""


class Stopwatch(Session):
    """Does not keep a screen, which would cost more than what is measured."""

    def __init__(self, command, home=None, size=(80, 24), way="blocks"):
        self.started = time.perf_counter()
        env = {"TRESSETTE_HOME": home, "LANGUAGE": "en"}
        super().__init__(command, size=size, env=env, terminal=TERMINALS[way])
        self.frames = []  # when each arrived
        self._feed, self.emulator.feed = self.emulator.feed, self._note_frame

    def _note_frame(self, data):
        now = time.perf_counter()
        if data and not (self.frames and now - self.frames[-1] < ONE_FRAME):
            self.frames.append(now)

    def since(self, start, text):
        self.wait_for(text.encode())
        return 1000 * (time.perf_counter() - start)

    def key(self, key, text):
        self.read_for(0.3)
        self.raw, start = b"", time.perf_counter()
        self.press(key)
        return self.since(start, text)

    def look(self):
        """The words on the screen."""
        self.key("ctrl+l", FRAME)
        while self.read_some(0.5):
            pass
        self._feed(re.sub(rb"\x1b_[^\x1b]*\x1b\\", b"", self.raw))
        return self.text

    def click_on(self, label):
        self.look()
        self.raw, place, start = b"", self.find(label), time.perf_counter()
        self.click(*place)
        return self.since(start, FRAME)

    def wait_for_the_artist(self):
        self.read_for(0.5)
        self.wait_for(lambda: not psutil.Process(self.process.pid).children(), timeout=120)

    def processor_time(self):
        return 1000 * sum(psutil.Process(self.process.pid).cpu_times()[:2])

    def memory(self):
        return psutil.Process(self.process.pid).memory_info().rss / 2**20

    def idle(self):
        process = psutil.Process(self.process.pid)
        self.read_for(3)  # after two quiet seconds, the game looks once for deals to grade
        assert not process.children()
        process.cpu_percent()
        self.read_for(IDLE_SECONDS)
        return process.cpu_percent()


def run_empty(figures, last):
    with Stopwatch([sys.executable, "-c", EMPTY_APP]) as app:
        figures["start"].append(app.since(app.started, "first frame"))
        figures["cpu"].append(app.processor_time())
        figures["key"] += [app.key(key, f"key {key}") for key in "abc"]
        figures["memory"].append(app.memory())
        if last:
            figures["idle"].append(app.idle())


def run_game(figures, last, template, language="en", way="blocks", drawn=None):
    """`drawn` keeps the pictures from run to run. Without it each start is the first ever."""
    with tempfile.TemporaryDirectory() as home:
        shutil.copytree(template, home, dirs_exist_ok=True)
        if drawn:
            Path(home, "card-pictures").symlink_to(drawn)
        os.sync()
        with Stopwatch([*TRESSETTE, "--seed", "7", "--lang", language], home, way=way) as game:
            game.since(game.started, GOLD)
            figures["start"].append(game.since(game.started, CARD[way] if drawn else GOLD))
            figures["cpu"].append(game.processor_time())
            figures["pictures"].append(game.since(game.started, CARD[way]))
            game.wait_for_the_artist()
            for key in "159":
                figures["key"].append(game.key(key, CARD["blocks" if way == "sixel" else way]))
                game.key("u", CARD[way])
            game.wait_for_the_artist()
            figures["memory"].append(game.memory())
            if last:
                figures["idle"].append(game.idle())
            if (language, way) == ("en", "blocks"):
                game.key("m", FRAME)
                figures["history"].append(game.click_on("History"))


def play_a_deal(size, rules, opponent, way):
    """With no key that skips anything, up to the next deal. Returns its bytes and frame gaps."""
    flags = ["--seed", WON_DEAL, "--rules", rules, "--opponent", opponent]
    with (
        tempfile.TemporaryDirectory() as home,
        Stopwatch([*TRESSETTE, *flags], home, size, way) as game,
    ):
        sent, gaps = 0, []

        def take_stock():
            nonlocal sent
            gaps.extend(b - a for a, b in pairwise(game.frames) if b - a < PAUSE)
            sent += len(game.raw)
            game.raw, game.frames = b"", []

        for _trick in range(TRICKS):
            game.wait_for(lambda: MY_TURN.search(game.raw))
            game.wait_for_the_artist()
            key = MY_TURN.search(game.raw)[1].decode()
            take_stock()
            game.press(key)
        while game.read_some(6):  # the last trick, the win and the result
            pass
        take_stock()
        game.press("enter")
        while game.read_some(4):
            pass
        take_stock()
        assert "Monte 20" in game.look()
        return sent, gaps


def measure_motion():
    print(f"{'':42}{'kB sent':>9}{'frames':>8}{'a second':>10}{'95% of gaps, ms':>17}")
    for size, rules, opponent, way in (
        *(((80, 24), "standard", "beginner", way) for way in TERMINALS),
        *(((160, 45), "standard", "beginner", way) for way in TERMINALS),
        ((80, 24), "traditional", "beginner", "blocks"),
        ((160, 45), "standard", "master", "blocks"),
    ):
        sent, gaps = play_a_deal(size, rules, opponent, way)
        rate, slow = 1 / statistics.mean(gaps), 1000 * statistics.quantiles(gaps, n=20)[-1]
        label = f"{size[0]}×{size[1]}, {rules}, {opponent}, {way}"
        print(f"{label:42}{sent / 1000:>9.0f}{len(gaps):>8}{rate:>10.1f}{slow:>17.0f}", flush=True)


def measure_start():
    figures = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as name, tempfile.TemporaryDirectory() as drawn:
        homes = {count: Path(name) / str(count) for count in STORED}
        for count, home in homes.items():
            fill(home, count)
            grade_latest(home)
        for way in PICTURES:
            run_game(defaultdict(list), False, homes[0], way=way, drawn=drawn)
        for run in range(RUNS):
            last = run == RUNS - 1
            run_empty(figures["empty app"], last)
            for count, home in homes.items():
                run_game(figures[f"{count} deals"], last, home)
            run_game(figures["in Arabic"], last, homes[0], "ar")
            for way in PICTURES:
                run_game(figures[way], last, homes[0], way=way, drawn=drawn)
                if last or run % 5 == 0:
                    run_game(figures[f"{way}, first"], last, homes[0], way=way)
    print(f"Medians of {RUNS} runs, and their ratio to the empty app")
    heads = {"start": "start, ms", "cpu": "its CPU, ms", "memory": "memory, MiB", "key": "key, ms"}
    print(f"{'':12}{''.join(f'{head:>16}' for head in heads.values())}{'idle, %':>9}{'history':>9}")
    floor = {key: statistics.median(values) for key, values in figures["empty app"].items()}
    for label, taken in figures.items():
        mid = {key: statistics.median(values) for key, values in taken.items()}
        ratios = [f"{mid[k]:.1f} ({mid[k] / floor[k]:.2f})" for k in heads]
        history = f"{mid['history']:.0f} ms" if "history" in mid else ""
        print(f"{label:12}{''.join(f'{r:>16}' for r in ratios)}{mid['idle']:>9.1f}{history:>9}")
    for way in PICTURES:
        wait = statistics.median(figures[f"{way}, first"]["pictures"])
        print(f"At the first start ever, {way} has its pictures after {wait:.0f} ms")


if __name__ == "__main__":
    compileall.compile_dir(Path(tressette_tui.__file__).parent, quiet=1)  # as installing does
    for half in sys.argv[1:] or ("start", "motion"):
        {"start": measure_start, "motion": measure_motion}[half]()
