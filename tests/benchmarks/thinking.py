"""How long each level, a hint and a review take: python -m tests.benchmarks.thinking [DEALS]

Each level plays itself, under each rule set in turn. Imports are not timed; first use is.
"""

import sys
import time
from statistics import median, quantiles

from tressette_tui import ai
from tressette_tui.coach.hindsight import luck
from tressette_tui.coach.hint import hint
from tressette_tui.coach.review import review
from tressette_tui.engine import STANDARD, TRADITIONAL, Deal


def timed(times, work, *args):
    cpu, wall = time.process_time(), time.perf_counter()
    result = work(*args)
    times.append((1000 * (time.process_time() - cpu), 1000 * (time.perf_counter() - wall)))
    return result


def report(name, times):
    parts = []
    for clock, values in zip(("CPU", "wall"), zip(*times, strict=True), strict=True):
        p99 = quantiles(values, n=100, method="inclusive")[-1]
        parts.append(
            f"{clock} median {median(values):6.1f}, p99 {p99:6.1f}, most {max(values):6.1f}"
        )
    print(f"{name:10} {len(times):5} times, ms: " + "; ".join(parts), flush=True)


def play(number, choose):
    deal, times = Deal.numbered(number, (STANDARD, TRADITIONAL)[number % 2]), []
    while not deal.finished:
        deal = deal.play(timed(times, choose, deal.view(deal.turn)).card)
    return deal, times


def whole_review(deal, seat):
    return luck(deal, seat, list(review(deal, seat)))


def main(count=100):
    for place, level in enumerate(ai.LEVELS):
        # New deals each time, so that no ending has been solved before.
        numbers = range(place * count, (place + 1) * count)
        report(level, [took for number in numbers for took in play(number, ai.opponent(level))[1]])
    hints, reviews = [], []
    for number in range(count // 4):
        deal = play(10**6 + number, ai.opponent("heuristic"))[0]
        for plays in range(40):
            before = deal.rewound(plays)
            timed(hints, hint, before.view(before.turn))
        deal = play(2 * 10**6 + number, ai.opponent("heuristic"))[0]
        timed(reviews, whole_review, deal, number // 2 % 2)
    report("hint", hints)
    report("review", reviews)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
