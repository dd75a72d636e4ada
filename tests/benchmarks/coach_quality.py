"""Whether the coach's numbers mean something: python -m tests.benchmarks.coach_quality CHECK [N]

calibration  the chance of winning beside what happened, in N deals of the master against itself
levels       the chance that each level gives up in N deals against the heuristic
choices      the chance that each level's card would give up, at the same turns of N deals
errors       N flagged errors under each rule set, with both cards played out (needs a C compiler)
"""

import random
import sys
from collections import Counter, defaultdict
from itertools import count, islice
from statistics import mean, stdev

from tressette_tui import ai
from tressette_tui.ai.ending import Ending
from tressette_tui.ai.network.batch import DealBatch
from tressette_tui.ai.network.lookahead import favourites, imagine
from tressette_tui.ai.network.masks import NUMBER, spread
from tressette_tui.ai.network.networks import shipped
from tressette_tui.coach.appraisal import appraise
from tressette_tui.coach.review import LIMITS, Grade, grade, review
from tressette_tui.engine import STANDARD, TRADITIONAL, Deal
from tressette_tui.training.solver import exact_outcomes

POSITIONS = 4  # of each deal's first twenty. The ending's values are exact, and would flatter.
PLAYOUTS = 800


def play(number, names, rules=STANDARD, plays=40):
    deal = Deal.numbered(number, rules)
    while len(deal.plays) < plays:
        deal = deal.play(ai.opponent(names[deal.turn])(deal.view(deal.turn)).card)
    return deal


def calibration(deals=2000):
    tenths = defaultdict(list)
    for number in range(deals):
        deal = play(number, ("master", "master"), plays=20)
        first_wins = Ending.of(deal.view(0)).value(18) >= 18  # the master plays endings exactly
        for plays in random.Random(number).sample(range(20), POSITIONS):
            before = deal.rewound(plays)
            appraisal = appraise(before.view(before.turn))
            chance = appraisal.values[appraisal.best]
            tenths[min(9, int(10 * chance))].append((chance, first_wins == (before.turn == 0)))
    for tenth, cases in sorted(tenths.items()):
        said, won = (sum(column) / len(cases) for column in zip(*cases, strict=True))
        print(f"{tenth}0-{tenth + 1}0%: {len(cases):5} positions, said {said:.1%}, won {won:.1%}")


def spread_of(totals):
    return f"{100 * mean(totals):.1f} ± {196 * stdev(totals) / len(totals) ** 0.5:.1f}"


def levels(deals=400):
    for name in ("random", *ai.LEVELS):
        totals, marks, errors = [], Counter(), []
        for number in range(deals):
            seat = number % 2
            deal = play(number, (name, "heuristic")[:: 1 - 2 * seat])
            grades = list(review(deal, seat))
            totals.append(sum(graded.lost for graded in grades))
            marks.update(graded.grade for graded in grades)
            errors += [bool(g.reason) for g in grades if g.grade in LIMITS or g.thirds_lost]
        grave = (marks[Grade.MISTAKE] + marks[Grade.BLUNDER]) / marks.total()
        print(
            f"{name:10} gave up {spread_of(totals)};"
            f" mistakes and blunders {grave:.1%}; {sum(errors)} of {len(errors)} errors explained",
            flush=True,
        )


def choices(deals=200):
    """A weak player soon has no chance left to give up. Here all five have the same."""
    names, totals = ("random", *ai.LEVELS), defaultdict(list)
    for number in range(deals):
        deal = play(number, ("heuristic", "heuristic"))
        turns = (deal.rewound(plays) for plays in range(40))
        views = [turn.view(turn.turn) for turn in turns if turn.turn == number % 2]
        appraised = [(view, appraise(view)) for view in views]
        for name in names:
            choose = ai.opponent(name)
            totals[name].append(sum(found.lost(choose(view).card) for view, found in appraised))
    for name in names:
        print(f"{name:10} would give up {spread_of(totals[name])}")


def played_out(view, card):
    """The mean result, with no use of the critic or of the network's guess at the other hand."""
    import numpy as np  # after the package that holds it to one thread

    rng = np.random.default_rng(len(view.plays))
    batch = imagine(DealBatch.seen(view), view.seat, np.zeros(40), PLAYOUTS, rng)
    monte = iter((rng.random((PLAYOUTS, 40)) - spread(batch.monte)).argsort(1).T)
    cards = np.full(PLAYOUTS, NUMBER[card])
    while True:
        batch.play(cards)
        if not batch.replying:
            batch.draw(next(monte), next(monte))
        if batch.plays == 20:
            outcome = exact_outcomes(batch, np.zeros(PLAYOUTS)).mean(0) * (1 - 2 * view.seat)
            return outcome[int(view.rules.whole_points)] / 2
        cards = favourites(shipped(), batch)


def flagged(rules):
    """Errors while the monte lasts, one from a deal at most, by three levels in turn."""
    for number in count():
        name = ("random", "beginner", "heuristic")[number % 3]
        deal = play(number, (name, name), rules, plays=20)
        plays = random.Random(number).randrange(20)
        before = deal.rewound(plays)
        graded = grade(view := before.view(before.turn), deal.plays[plays])
        if graded.grade in LIMITS:
            yield view, graded


def errors(sample=100):
    for rules in (STANDARD, TRADITIONAL):
        cases = [
            (graded.lost, played_out(view, graded.best) - played_out(view, graded.card))
            for view, graded in islice(flagged(rules), sample)
        ]
        said, found = map(mean, zip(*cases, strict=True))
        upheld = sum(gain > 0 for _, gain in cases)
        print(f"{rules.name}: {upheld} of {sample} upheld; mean loss {said:.3f}, found {found:.3f}")


if __name__ == "__main__":
    checks = {check.__name__: check for check in (calibration, levels, choices, errors)}
    if not sys.argv[1:] or sys.argv[1] not in checks:
        sys.exit(__doc__)
    checks[sys.argv[1]](*map(int, sys.argv[2:]))
