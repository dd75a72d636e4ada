"""The game beside an empty Textual app: `python -m tests.benchmarks.screen`. Not on Windows.

Both run in a pseudo-terminal, in turns. Times are from outside, until the bytes arrive.
With `start` or `motion` as its argument, it runs that half alone.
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
import pyte
from rich.color import Color

import tressette_tui
from tests.benchmarks.storage import fill, grade_latest
from tests.pty_driver import TRESSETTE, Session
from tressette_tui.screens.draw.palette import Ink

RUNS = 15
IDLE_SECONDS = 10
CARD = "▄"  # of a card's picture: only changed cells are sent, so this one has moved
FRAME_END = b"\x1b[0m"
PAUSE = 0.25  # seconds: a longer gap between two frames is a pause between two motions
GOLD = ";".join(Color.parse(Ink.GOLD.value[0]).get_ansi_codes()).encode()
# The hint's key lights up in the footer when it is the player's turn.
MY_TURN_OR_RESULT = re.compile(GOLD + rb"[\d;]*mh|Result of")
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

    def __init__(self, command, home=None, size=(80, 24)):
        self.started = time.perf_counter()
        super().__init__(command, size=size, env={"TRESSETTE_HOME": home, "LANGUAGE": "en"})
        self.frames = []  # when each arrived
        self._stream.feed = self._note_frame

    def _note_frame(self, data):
        if FRAME_END in data:
            self.frames.append(time.perf_counter())

    def since(self, start, text):
        self.wait_for(text.encode())
        return 1000 * (time.perf_counter() - start)

    def key(self, key, text):
        self.read_for(0.3)
        self.raw, start = b"", time.perf_counter()
        self.press(key)
        return self.since(start, text)

    def click_on(self, label, text):
        """For a page that has just been sent whole."""
        self.read_for(0.6)
        pyte.ByteStream(self.screen).feed(self.raw)
        place, start = self.find(label), time.perf_counter()
        self.click(*place)
        return self.since(start, text)

    def processor_time(self):
        return 1000 * sum(psutil.Process(self.process.pid).cpu_times()[:2])

    def memory(self):
        return psutil.Process(self.process.pid).memory_info().rss / 2**20

    def idle(self):
        process = psutil.Process(self.process.pid)
        self.read_for(3)  # after two quiet seconds, the game looks once for deals to grade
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


def run_game(figures, last, template, language="en"):
    with tempfile.TemporaryDirectory() as home:
        shutil.copytree(template, home, dirs_exist_ok=True)
        os.sync()
        with Stopwatch([*TRESSETTE, "--seed", "7", "--lang", language], home) as game:
            figures["start"].append(game.since(game.started, "•••"))
            figures["cpu"].append(game.processor_time())
            for key in "159":
                figures["key"].append(game.key(key, CARD))
                game.key("u", CARD)
            figures["memory"].append(game.memory())
            if last:
                figures["idle"].append(game.idle())
            if language == "en":
                game.key("m", "History")
                figures["history"].append(game.click_on("History", "mean thirds"))


def play_a_deal(size, rules, opponent):
    """With no key that skips anything, up to the next deal. Returns its bytes and frame gaps."""
    flags = ["--seed", WON_DEAL, "--rules", rules, "--opponent", opponent]
    with (
        tempfile.TemporaryDirectory() as home,
        Stopwatch([*TRESSETTE, *flags], home, size) as game,
    ):
        sent, gaps, over = 0, [], False
        while True:
            found = game.wait_for(lambda: MY_TURN_OR_RESULT.search(game.raw))
            gaps += [last - first for first, last in pairwise(game.frames) if last - first < PAUSE]
            game.read_for(0.8)
            sent += len(game.raw)
            if over:
                return sent, gaps
            over = found[0] == b"Result of"
            game.raw, game.frames = b"", []
            game.press("enter")


def measure_motion():
    print(f"{'':34}{'kB sent':>9}{'frames':>8}{'a second':>10}{'95% of gaps, ms':>17}")
    for size, rules, opponent in (
        ((80, 24), "standard", "beginner"),
        ((80, 24), "traditional", "beginner"),
        ((160, 45), "standard", "beginner"),
        ((160, 45), "standard", "master"),
    ):
        sent, gaps = play_a_deal(size, rules, opponent)
        rate, slow = 1 / statistics.mean(gaps), 1000 * statistics.quantiles(gaps, n=20)[-1]
        label = f"{size[0]}×{size[1]}, {rules}, {opponent}"
        print(f"{label:34}{sent / 1000:>9.0f}{len(gaps):>8}{rate:>10.1f}{slow:>17.0f}", flush=True)


def measure_start():
    figures = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as name:
        homes = {count: Path(name) / str(count) for count in (0, 2_000, 20_000)}
        for count, home in homes.items():
            fill(home, count)
            grade_latest(home)
        for run in range(RUNS):
            last = run == RUNS - 1
            run_empty(figures["empty app"], last)
            for count, home in homes.items():
                run_game(figures[f"{count} deals"], last, home)
            run_game(figures["in Arabic"], last, homes[0], "ar")
    print(f"Medians of {RUNS} runs, and their ratio to the empty app")
    heads = {"start": "start, ms", "cpu": "its CPU, ms", "memory": "memory, MiB", "key": "key, ms"}
    print(f"{'':12}{''.join(f'{head:>16}' for head in heads.values())}{'idle, %':>9}{'history':>9}")
    floor = {key: statistics.median(values) for key, values in figures["empty app"].items()}
    for label, taken in figures.items():
        mid = {key: statistics.median(values) for key, values in taken.items()}
        ratios = [f"{mid[k]:.1f} ({mid[k] / floor[k]:.2f})" for k in heads]
        history = f"{mid['history']:.0f} ms" if "history" in mid else ""
        print(f"{label:12}{''.join(f'{r:>16}' for r in ratios)}{mid['idle']:>9.1f}{history:>9}")


if __name__ == "__main__":
    compileall.compile_dir(Path(tressette_tui.__file__).parent, quiet=1)  # as installing does
    for half in sys.argv[1:] or ("start", "motion"):
        {"start": measure_start, "motion": measure_motion}[half]()
