"""Whether the level can be trusted: python -m tests.benchmarks.level FOLDER

The folder is filled by `tests.benchmarks.graded_deals`. The level's tables come from its first
decks, and everything else from the others. Each trial draws its deals with replacement.
"""

import random
import sys
from collections import defaultdict
from itertools import pairwise, product
from statistics import fmean, stdev

from tests.benchmarks.graded_deals import BOTS, FOR_TUNING, OPPONENTS, load
from tressette_tui.learning.level import kind_of, level_of
from tressette_tui.storage.learning import StoredGrade, StoredTurn

TRIALS = 1000
RANKED = (*BOTS, "book")


def grades_of(folder, name, opponent="heuristic"):
    def grade(deal):
        turns = tuple(
            StoredTurn(place, fmean(costs.values()), costs[deal.plays[place]])
            for place, costs in deal.costs.items()
        )
        return StoredGrade(0, 0, 0, sum(turn.cost for turn in turns), 1, (), turns)

    return [*map(grade, load(folder, name, opponent))]


def print_tables(folder):
    stakes, often = defaultdict(list), defaultdict(float)
    for name, opponent in product(BOTS, OPPONENTS):
        for grade in grades_of(folder, name, opponent)[:FOR_TUNING]:
            for turn in grade.turns:
                stakes[kind_of(turn)].append(turn.stake)
                often[kind_of(turn)] += (opponent == "heuristic") / FOR_TUNING / len(BOTS)
    print("HOW_OFTEN =", tuple(round(often[kind], 2) for kind in sorted(stakes)))
    print("USUAL_STAKE =", tuple(round(fmean(stakes[kind]), 2) for kind in sorted(stakes)))


def trials(grades, deals, count=TRIALS):
    rng = random.Random(f"{deals} {grades[0]}")
    return [level_of(rng.choices(grades, k=deals)) for _ in range(count)]


def main(folder):
    print_tables(folder)
    pools = {pair: grades_of(folder, *pair)[FOR_TUNING:] for pair in product(RANKED, OPPONENTS)}
    for name in (name for name in RANKED if pools[name, "master"]):
        levels = {opponent: level_of(pools[name, opponent]).given_up for opponent in OPPONENTS}
        mean = fmean(levels.values())
        print(
            f"{name}: at most {max(abs(n / mean - 1) for n in levels.values()):.1%} from its mean"
        )
        for opponent, level in levels.items():
            pool = pools[name, opponent]
            found = {deals: trials(pool, deals) for deals in (3, 10, 20)}
            held = (fmean(each.low <= level <= each.high for each in found[n]) for n in found)
            spread = stdev(each.given_up for each in found[20])
            print(
                f"  against {opponent:10}{len(pool):4} deals:"
                f" gave up {fmean(grade.given_up for grade in pool):.2f},"
                f" level {level:.2f} ± {spread * (20 / len(pool)) ** 0.5:.2f} (standard error);"
                f" within a third 9 times in 10 after {20 * (1.645 * spread) ** 2:.0f} deals;"
                " the interval of 3, 10 and 20 deals holds it in",
                *(f"{share:.0%}" for share in held),
            )
    for weaker, stronger in pairwise(name for name in RANKED if pools[name, "master"]):
        for deals in (10, 20):
            # The opponents flatter the weaker bot, and harm the stronger, as much as they can.
            both = (
                trials(pools[weaker, "master"], deals),
                trials(pools[stronger, "heuristic"], deals),
            )
            right = fmean(a.given_up > b.given_up for a, b in zip(*both, strict=True))
            print(f"{deals} deals put {stronger} ahead of {weaker} in {right:.0%}")


if __name__ == "__main__":
    main(sys.argv[1])
