"""The long checks of games between two people, on loopback. The kills need a POSIX system.

python -m tests.benchmarks.friends leaks [DEALS]
python -m tests.benchmarks.friends seats [ROUNDS]
python -m tests.benchmarks.friends devices [ROUNDS]
python -m tests.benchmarks.friends kills [KILLS]
python -m tests.benchmarks.friends lasting [KILLS]
python -m tests.benchmarks.friends phones [KILLS]
"""

import argparse
import asyncio
import random
import tempfile
from collections import Counter
from functools import partial
from itertools import product
from pathlib import Path

from tests.friends import device_kills, kills, lasting_kills
from tests.friends.device_leaks import watch_devices
from tests.friends.leaks import watch_deals, watch_seat_changes

RULES = ("standard", "traditional")


def leaks(watch, folder, deals, dice):
    runs = [*product(RULES, ("en", "it", "ar"))]
    for index, (rules, language) in enumerate(runs):
        share = (deals + index) // len(runs)
        yield asyncio.run(watch(folder / str(index), share, rules, language, dice))


def killings(folder, count, dice):
    runs = [*product((kills.hosted_in_a_terminal, kills.served_to_a_page), RULES, range(2))]
    for index, (arrangement, rules, _) in enumerate(runs):
        share = (count + index) // len(runs)
        yield kills.kill_often(folder / str(index), arrangement, rules, share, dice)


def main():
    checks = {
        "leaks": (partial(leaks, watch_deals), 200),
        "seats": (partial(leaks, watch_seat_changes), 24),
        "devices": (partial(leaks, watch_devices), 60),
        "kills": (killings, 100),
        "lasting": (lambda *given: [lasting_kills.kill_often(*given)], 100),
        "phones": (lambda *given: [asyncio.run(device_kills.kill_often(*given))], 100),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=checks)
    parser.add_argument("count", type=int, nargs="?")
    args = parser.parse_args()
    check, usual = checks[args.check]
    with tempfile.TemporaryDirectory() as name:
        counts = sum(check(Path(name), args.count or usual, random.Random(1)), Counter())
    print("No fault found.")
    for what, count in sorted(counts.items()):
        print(f"{count:>12,} {what}")


if __name__ == "__main__":
    main()
