"""Whether the level can be trusted: python -m tests.benchmarks.level FOLDER

The folder is filled by `tests.benchmarks.graded_deals`. The level's tables come from its first
decks, and everything else from the others. Each trial draws its deals with replacement.
"""

import random
import sys
from collections import Counter
from functools import cache
from itertools import pairwise, product, starmap
from statistics import fmean, stdev

from tests.benchmarks.graded_deals import BOTS, FOR_TUNING, OPPONENTS, load
from tressette_tui.learning.level import WINDOW, level_of, turn_of
from tressette_tui.storage.learning import StoredGrade

TRIALS = 500
RANKED = (*BOTS, "book")


@cache
def grades_of(folder, name, opponent="heuristic"):
    deals = (tuple(starmap(turn_of, deal.choices())) for deal in load(folder, name, opponent))
    return [StoredGrade(0, 0, 0, sum(turn.cost for turn in turns), 1, (), turns) for turns in deals]


def print_tables(folder):
    grades, stakes = [g for name in BOTS for g in grades_of(folder, name)[:FOR_TUNING]], Counter()
    for turn in (turn for grade in grades for turn in grade.turns):
        stakes[turn.kind] += turn.stake / len(grades)
    print("STAKES =", tuple(round(stakes[kind], 2) for kind in sorted(stakes)))
    for name in RANKED:
        if grades := grades_of(folder, name):
            given_up = fmean(grade.given_up for grade in grades)
            print(f"{name} gave up {given_up:.2f} against the heuristic, in {len(grades)} deals")


def trials(grades, deals, count=TRIALS):
    rng = random.Random(f"{deals} {grades[0]}")
    return [level_of(rng.choices(grades, k=deals)) for _ in range(count)]


def mean_level(grades):
    """The mean of the levels that a player would be shown, one for each run of 20 deals."""
    starts = range(0, len(grades) - WINDOW + 1, WINDOW)
    return fmean(level_of(grades[start : start + WINDOW]).given_up for start in starts)


def main(folder):
    print_tables(folder)
    pools = {pair: grades_of(folder, *pair)[FOR_TUNING:] for pair in product(RANKED, OPPONENTS)}
    for name in (name for name in RANKED if pools[name, "master"]):
        levels = {opponent: mean_level(pools[name, opponent]) for opponent in OPPONENTS}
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
