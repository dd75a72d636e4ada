"""The game beside an empty Textual app: `python -m tests.benchmarks.screen`. Not on Windows.

Both run in a pseudo-terminal of 80×24, in turns. Times are from outside, until the bytes arrive.
"""

import compileall
import os
import shutil
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import psutil

import tressette_tui
from tests.benchmarks.storage import fill
from tests.pty_driver import TRESSETTE, Session

RUNS = 15
IDLE_SECONDS = 10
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

    def __init__(self, command, home=None):
        self.started = time.perf_counter()
        super().__init__(command, env={"TRESSETTE_HOME": home, "LANGUAGE": "en"})
        self._stream.feed = lambda data: None

    def since(self, start, text):
        self.wait_for(text.encode())
        return 1000 * (time.perf_counter() - start)

    def key(self, key, text):
        self.read_for(0.3)
        self.raw, start = b"", time.perf_counter()
        self.press(key)
        return self.since(start, text)

    def memory(self):
        return psutil.Process(self.process.pid).memory_info().rss / 2**20

    def idle(self):
        process = psutil.Process(self.process.pid)
        self.read_for(1)
        process.cpu_percent()
        self.read_for(IDLE_SECONDS)
        return process.cpu_percent()


def run_empty(figures, last):
    with Stopwatch([sys.executable, "-c", EMPTY_APP]) as app:
        figures["start"].append(app.since(app.started, "first frame"))
        figures["key"] += [app.key(key, f"key {key}") for key in "abc"]
        figures["memory"].append(app.memory())
        if last:
            figures["idle"].append(app.idle())


def run_game(figures, last, template, language="en"):
    thinking, ready = {"en": ("thinking", "Your turn"), "ar": ("ﺮﻜﻔﻳ", "ﻙﺭﻭﺩ")}[language]
    with tempfile.TemporaryDirectory() as home:
        shutil.copytree(template, home, dirs_exist_ok=True)
        os.sync()
        with Stopwatch([*TRESSETTE, "--seed", "7", "--lang", language], home) as game:
            figures["start"].append(game.since(game.started, "•••"))
            for key in "159":
                figures["key"].append(game.key(key, thinking))
                game.key("u", ready)
            figures["memory"].append(game.memory())
            if last:
                figures["idle"].append(game.idle())
            if language == "en":
                game.key("m", "History")
                game.press(*["down"] * 6)
                figures["history"].append(game.key("enter", "newest first"))


def main():
    compileall.compile_dir(Path(tressette_tui.__file__).parent, quiet=1)  # as installing does
    figures = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as name:
        homes = {count: Path(name) / str(count) for count in (0, 2_000, 20_000)}
        for count, home in homes.items():
            fill(home, count)
        for run in range(RUNS):
            last = run == RUNS - 1
            run_empty(figures["empty app"], last)
            for count, home in homes.items():
                run_game(figures[f"{count} deals"], last, home)
            run_game(figures["in Arabic"], last, homes[0], "ar")
    print(f"Medians of {RUNS} runs, and their ratio to the empty app")
    print(f"{'':12}{'start, ms':>16}{'memory, MiB':>16}{'key, ms':>16}{'idle, %':>9}{'history':>9}")
    floor = {key: statistics.median(values) for key, values in figures["empty app"].items()}
    for label, taken in figures.items():
        mid = {key: statistics.median(values) for key, values in taken.items()}
        ratios = [f"{mid[k]:.1f} ({mid[k] / floor[k]:.2f})" for k in ("start", "memory", "key")]
        history = f"{mid['history']:.0f} ms" if "history" in mid else ""
        print(f"{label:12}{''.join(f'{r:>16}' for r in ratios)}{mid['idle']:>9.1f}{history:>9}")


if __name__ == "__main__":
    main()
