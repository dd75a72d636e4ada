"""Whether `sparring` is an even opponent: python -m tests.benchmarks.sparring CHECK FOLDER [N]

calibrate  the thirds that each degree of care gives up, in N deals against the heuristic
level      what the coach finds that `sparring:N` gives up, and how it errs, in N deals for each
even       its wins in N deals against each of three bots, told their level over 20 deals
           against one of three opponents

FOLDER is filled by `tests.benchmarks.graded_deals`. It needs a C compiler.
"""

import random
import sys
from functools import cache
from itertools import product

from tests.benchmarks.graded_deals import BOTS, OPPONENTS, load, use_compiled_solver
from tests.benchmarks.level import grades_of
from tressette_tui import ai
from tressette_tui.ai import sparring
from tressette_tui.ai.network.batch import DealBatch
from tressette_tui.ai.network.masks import NUMBER, masks_of
from tressette_tui.coach.appraisal import appraise, gift
from tressette_tui.coach.grades import MISTAKE
from tressette_tui.engine import Deal
from tressette_tui.learning.level import level_of

# isort: split
import numpy as np  # after the package that holds it to one thread

MEASURED_OVER = 20
DECKS = 200  # at a time
CARES = (60, 20, 9, 5, 2.5, 1.3, 0.7, 0.5, 0.3, 0, -0.5)


def play(numbers, seats, cares, rival, watch=None):
    """The cards of `sparring.choose`, with the network run once for all the deals."""
    deals, rival = [Deal.numbered(number) for number in numbers], ai.opponent(rival)
    hands = np.array([[masks_of(deal.dealt(each)) for each in (0, 1)] for deal in deals])
    batch = DealBatch.dealt(hands, *np.zeros((2, len(deals)), bool))

    def choose(row, rated):
        deal = deals[row]
        view = deal.view(deal.turn)
        if len(view.legal) == 1:
            return view.legal[0]
        if deal.turn != seats[row]:
            return rival(view).card
        costs = sparring.costs(view, rated)
        chances = sparring.odds(view, costs, cares[row])
        if watch:
            watch(row, view, costs, chances)
        return sparring.draw(view, chances)

    for ply in range(40):
        rated = sparring.ratings(batch) if ply < 20 else [None] * len(deals)
        deals = [deal.play(choose(row, rated[row])) for row, deal in enumerate(deals)]
        if ply < 19:
            batch.play(np.array([NUMBER[deal.plays[-1]] for deal in deals]))
            if ply % 2:
                drawn = [[NUMBER[card] for card in deal.deck[19 + ply :][:2]] for deal in deals]
                batch.draw(*np.array(drawn).T)
    return deals


def expected(chances, cost):
    """The mean over the cards that it might draw varies much less than the card drawn."""
    return sum(chance * cost(card) for card, chance in chances.items())


def calibrate(folder, deals=80):
    """Endings are counted exactly. Before them, the coach's costs in the folder's positions are
    used, since what the network misjudges is not in the network's own estimate."""
    graded = [each for name in ("heuristic", "beginner") for each in load(folder, name)]
    turns = (turn for each in graded for turn in each.choices())
    early = [(view, coach, sparring.costs(view)) for view, _, coach in turns if view.monte_count]
    sparring.by_habit = cache(sparring.by_habit)
    for care in CARES:
        own = {"early": np.zeros(deals), "ending": np.zeros(deals)}

        def watch(row, view, costs, chances, own=own):
            own["early" if view.monte_count else "ending"][row] += expected(chances, costs.get)

        numbers = range(750_000, 750_000 + deals)
        play(numbers, [n % 2 for n in numbers], [care] * deals, "heuristic", watch)
        missed = 0.0
        for view, coach, costs in early:
            chances = sparring.odds(view, costs, care)
            missed += expected(chances, coach.get) - expected(chances, costs.get)
        total = own["early"] + own["ending"] + missed / len(graded)
        print(
            f"care {care}: {total.mean():.2f} ± {total.std() / deals**0.5:.2f} (standard error),"
            f" {own['ending'].mean():.2f} of it in the ending",
            flush=True,
        )


def level(_folder, deals=20):
    for told in (2, 5, 8, 12):
        totals, errors = np.zeros(deals), dict.fromkeys(("all", "close or tempting", "aces"), 0.0)

        def watch(row, view, _costs, chances, totals=totals, errors=errors):
            appraisal = appraise(view)
            totals[row] += expected(chances, appraisal.cost)
            for card in filter(appraisal.is_error, chances):
                tempting = sparring.tempts(view, card) or card == sparring.by_habit(view)
                human = tempting or appraisal.cost(card) < MISTAKE
                errors["all"] += chances[card]
                errors["close or tempting"] += chances[card] * human
                errors["aces"] += chances[card] * bool(view.led and gift(view, card) == 3)

        numbers = range(760_000 + 1000 * told, 760_000 + 1000 * told + deals)
        cares = [sparring.care_for(told)] * deals
        play(numbers, [n % 2 for n in numbers], cares, "heuristic", watch)
        print(
            f"sparring:{told} gave up {totals.mean():.2f} ± {1.96 * totals.std() / deals**0.5:.2f};"
            f" {errors['close or tempting'] / errors['all']:.0%} of its errors are close or"
            f" tempting, and {errors['aces'] / errors['all']:.1%} throw an ace",
            flush=True,
        )


def even(folder, deals=2000):
    """Each deck is played from both seats, at a level measured over its own 20 of the deals."""
    pools = {name: [grades_of(folder, name, each) for each in OPPONENTS] for name in BOTS}
    rng, results = random.Random(1), {name: [] for name in BOTS}
    for start, name in product(range(796_000, 796_000 + deals // 2, DECKS), BOTS):
        samples = (rng.sample(rng.choice(pools[name]), MEASURED_OVER) for _ in range(DECKS))
        told = [round(level_of(sample).given_up, 1) for sample in samples]
        numbers, cares = range(start, start + DECKS), list(map(sparring.care_for, told))
        wins = [
            [deal.result.winner == seat for deal in play(numbers, [seat] * DECKS, cares, name)]
            for seat in (0, 1)
        ]
        results[name] += zip(told, np.mean(wins, 0), strict=True)
        told, won = np.transpose(sorted(results[name], key=lambda each: each[0]))
        low, high = (part.mean() for part in np.array_split(won, 4)[::3])
        print(
            f"{name:10} told {told.mean():.1f} (deviation {told.std():.1f}): won {won.mean():.1%}"
            f" ± {1.96 * won.std() / len(won) ** 0.5:.1%} of {2 * len(won)};"
            f" {low:.0%} in the quarter told least, {high:.0%} in the quarter told most",
            flush=True,
        )


if __name__ == "__main__":
    use_compiled_solver()
    check = {"calibrate": calibrate, "level": level, "even": even}[sys.argv[1]]
    check(sys.argv[2], *map(int, sys.argv[3:]))
