"""Whether the level can be trusted: python -m tests.benchmarks.level FOLDER

The folder is filled by `tests.benchmarks.graded_deals`. Each trial draws its deals from there, with
replacement, so a bot's long-run figure is the mean of all its deals.
"""

import random
import sys
from collections import Counter
from itertools import pairwise
from statistics import mean, stdev

from tests.benchmarks.graded_deals import SIZES, load, use_compiled_solver
from tressette_tui.ai import LEVELS
from tressette_tui.coach.causes import compare
from tressette_tui.learning.level import level_of
from tressette_tui.learning.topics import topic_of
from tressette_tui.storage.learning import StoredGrade

TRIALS = 10_000


def trials(grades, deals, seed):
    rng = random.Random(seed)
    return [level_of(rng.choices(grades, k=deals)) for _ in range(TRIALS)]


def main():
    use_compiled_solver()
    pools, ten = {name: load(sys.argv[1], name) for name in SIZES}, {}
    for name, pool in pools.items():
        totals = [each.given_up for each in pool]
        figure, grades = mean(totals), [StoredGrade(0, 0, 0, total, 1) for total in totals]
        levels = {deals: trials(grades, deals, name) for deals in (1, 3, 10, 20)}
        held = (
            f"{mean(level.low <= figure <= level.high for level in found):.1%} of {deals}"
            for deals, found in levels.items()
        )
        ten[name] = levels[10]
        print(
            f"{name:10}{len(pool):4} deals: {figure:.2f}"
            f" ± {1.96 * stdev(totals) / len(pool) ** 0.5:.2f},"
            f" deviation {stdev(totals):.1f}; the interval holds it in {', '.join(held)};"
            f" at 10 it is {mean(level.high - level.low for level in ten[name]):.1f} wide"
        )
    for weaker, stronger in pairwise(LEVELS):
        right = mean(
            a.given_up > b.given_up for a, b in zip(ten[weaker], ten[stronger], strict=True)
        )
        print(f"ten deals put {stronger} ahead of {weaker} in {right:.1%}")
    for name in ("beginner", "heuristic"):
        topics = Counter()
        for appraisal, card in (choice for each in pools[name] for choice in each.choices):
            if appraisal.is_error(card):
                topic = topic_of(appraisal.view, compare(appraisal, card))
                topics[str(topic)] += appraisal.cost(card) / len(pools[name])
        print(name, *(f"{topic} {cost:.2f};" for topic, cost in topics.most_common()))
    tricks = Counter()
    for name in LEVELS:
        for appraisal, card in (choice for each in pools[name] for choice in each.choices):
            tricks[len(appraisal.view.tricks)] += appraisal.cost(card)
    print("by trick:", *(f"{tricks[trick] / tricks.total():.0%}" for trick in range(20)))


if __name__ == "__main__":
    main()
