"""What the database costs as the history grows: `python -m tests.benchmarks.storage`."""

import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from tests.positions import played
from tests.sittings import OpenSitting
from tressette_tui.ai import LEVELS
from tressette_tui.coach import VERSION
from tressette_tui.storage import Store, StoredDeal
from tressette_tui.storage.learning import StoredError, StoredGrade
from tressette_tui.storage.stored import new_key

SIZES = (0, 2_000, 20_000)
RUNS = 15
IMPORT = """
import time, argparse, asyncio, pathlib, tressette_tui.engine, tressette_tui.ai
start = time.process_time()
import {}
print(time.process_time() - start)
"""


def fill(folder, count):
    """Stores so many finished deals, made of 200 different ones."""
    models = [StoredDeal.of(played(n), n % 2, LEVELS[n % 4], n) for n in range(min(count, 200))]
    deals = (
        replace(models[n % 200], key=new_key(), ended=n + 1, player_moved=True, assisted=n % 7 == 0)
        for n in range(count)
    )
    with closing(Store.open(folder)) as store:
        store.save(*deals)


def grade_latest(home):
    """Gives made-up grades to as many deals as the game ever reads the grades of."""
    errors = tuple(StoredError(place, 1.5, "guard") for place in range(0, 10, 2))
    with closing(Store.open(home)) as store:
        for deal in filter(lambda each: each.ended, store.deals(0, 1000)):
            store.learning.save_grade(StoredGrade(deal.key, deal.ended, VERSION, 7.5, 1, errors))


def timed(action):
    """CPU and wall time in ms."""
    cpu, wall = time.process_time(), time.perf_counter()
    action()
    return 1000 * (time.process_time() - cpu), 1000 * (time.perf_counter() - wall)


def measure(folder):
    starts, histories, cards = [], [], []
    for _ in range(RUNS):
        start, history, played_cards = one_run(folder)
        starts.append(start)
        histories.append(history)
        cards += played_cards
    return starts, histories, cards


def one_run(folder):
    sittings = []
    start = timed(lambda: sittings.append(OpenSitting(Store.open(folder))))
    [sitting] = sittings
    with closing(sitting.store) as store:
        history = timed(lambda: (store.standings(), store.history_count(), store.history(0, 50)))
        cards = [timed(lambda: sitting.play(sitting.deal.legal[0])) for _ in range(40)]
        sitting.result_seen()  # or the next run would open on this result
    return start, history, cards


def main():
    print("Medians in ms, CPU (wall)")
    print(
        f"{'deals':>6} {'open and start':>16} {'history':>16} {'a card':>16} {'p99':>6} {'MB':>5}"
    )
    for size in SIZES:
        with tempfile.TemporaryDirectory() as name:
            fill(Path(name), size)
            figures = measure(Path(name))
            megabytes = (Path(name) / "games.db").stat().st_size / 2**20
        medians = [map(statistics.median, zip(*times, strict=True)) for times in figures]
        cells = " ".join(f"{f'{cpu:.2f} ({wall:.2f})':>16}" for cpu, wall in medians)
        slow = statistics.quantiles([wall for _, wall in figures[-1]], n=100)[-1]
        print(f"{size:>6} {cells} {slow:>6.1f} {megabytes:>5.1f}")
    for module in ("tressette_tui.game", "platformdirs"):
        command = [sys.executable, "-c", IMPORT.format(module)]
        seconds = statistics.median(float(subprocess.check_output(command)) for _ in range(7))
        print(f"import {module}: {1000 * seconds:.1f} ms CPU")


if __name__ == "__main__":
    main()
