"""What grading costs a player with a long history: python -m tests.benchmarks.grading

The game runs in a pseudo-terminal. Times are from outside, until the bytes arrive. Not on Windows.
"""

import shutil
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

import psutil

from tests.benchmarks.screen import CARD, Stopwatch
from tests.benchmarks.storage import fill, grade_latest
from tests.pty_driver import TRESSETTE

DEALS, RUNS = 20_000, 5
PAUSE = 2.6  # seconds, so that each key comes while a card is being graded


def run(template, figures):
    with tempfile.TemporaryDirectory() as home:
        shutil.copytree(template, home, dirs_exist_ok=True)
        with Stopwatch([*TRESSETTE, "--seed", "7"], home) as game:
            figures["start"].append(game.since(game.started, "•••"))
            process = psutil.Process(game.process.pid)
            figures["start, CPU"].append(1000 * sum(process.cpu_times()[:2]))
            for _ in range(4):
                game.read_for(PAUSE)
                figures["key"].append(game.key("right", CARD))
            game.key("l", "Your next step")
            game.press("down")
            figures["level page"].append(game.key("enter", "Your level"))
            game.key("escape", "Your next step")
            game.read_for(PAUSE)
            start = time.perf_counter()
            game.press("q")
            game.wait()
            figures["quit"].append(1000 * (time.perf_counter() - start))


def main():
    figures = defaultdict(lambda: defaultdict(list))
    with tempfile.TemporaryDirectory() as name:
        homes = {label: Path(name) / label for label in ("no deals", "graded", "ungraded")}
        for label, home in homes.items():
            fill(home, 0 if label == "no deals" else DEALS)
        grade_latest(homes["graded"])
        for _ in range(RUNS):
            for label, home in homes.items():
                run(home, figures[label])
    print(f"In ms, the median and the slowest of {RUNS} runs, with no deals or {DEALS}")
    for label, taken in figures.items():
        parts = (f"{what} {median(times):.0f} ({max(times):.0f})" for what, times in taken.items())
        print(f"{label:9}", *parts, sep="  ")


if __name__ == "__main__":
    main()
