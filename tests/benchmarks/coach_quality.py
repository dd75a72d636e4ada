"""Whether the coach's numbers mean something: python -m tests.benchmarks.coach_quality CHECK [N]

causes       N errors of half a third or more, with both cards played out (needs a C compiler)
hints        whether hints are true, and their length, in N deals of each level
aces         N aces thrown beside a 4-7, with those that pass played out (needs a C compiler)
levels       the thirds that each level gives up in N deals against the heuristic
calibration  the chance of winning beside what happened, in N deals of self-play (the same)

Training shuffles its own decks, so it has seen none of these numbered deals.
"""

import random
import sys
from collections import Counter, defaultdict
from itertools import count, islice, product
from statistics import mean, median, stdev

from tests.benchmarks import playouts
from tests.coach.facts import is_true
from tressette_tui import ai
from tressette_tui.coach.appraisal import appraise, gift
from tressette_tui.coach.causes import gain_in
from tressette_tui.coach.grades import Grade
from tressette_tui.coach.hint import hint
from tressette_tui.coach.reasons import Why
from tressette_tui.coach.review import grade, review
from tressette_tui.engine import STANDARD, TRADITIONAL, Deal
from tressette_tui.text.catalogue import LANGUAGES, FixedReader, read_as
from tressette_tui.text.coach import stated
from tressette_tui.text.hints import hint_line
from tressette_tui.text.names import NAMINGS

PLAYERS = ("random", *ai.LEVELS)
OUTCOME_ONLY = (Why.SAVES_CARD, Why.WINS_CARD, Why.LAST_TRICK_ODDS)
ROUGH = 64  # imagined hands: their noise averages out over so many positions
POSITIONS = 4  # of each deal's first twenty. The ending's values are exact, and would flatter.


def play(number, names, rules=STANDARD, plays=40):
    deal = Deal.numbered(number, rules)
    while len(deal.plays) < plays:
        deal = deal.play(ai.opponent(names[deal.turn])(deal.view(deal.turn)).card)
    return deal


def turns(deal):
    for plays, card in enumerate(deal.plays):
        before = deal.rewound(plays)
        yield before.view(before.turn), card


def share(cases):
    return f"{sum(cases)} of {len(cases)} ({mean(cases):.1%})"


def dear_errors(rules):
    """Errors while the monte lasts, one from a deal at most, by three levels in turn."""
    for number in count(700_000):
        name = PLAYERS[number % 3]
        deal = play(number, (name, "heuristic"), rules, plays=20)
        own = [(view, card) for view, card in turns(deal) if view.seat == 0]
        graded = grade(*random.Random(number).choice(own))
        if graded.is_error and graded.cost >= 0.5:
            yield graded


def causes(sample=300):
    for rules in (STANDARD, TRADITIONAL):
        upheld, near, said, found, parts, codes = [], [], [], [], [], Counter()
        for graded in islice(dear_errors(rules), sample // 2):
            cause = graded.comparison.cause
            pair = [playouts.fates(graded.view, card) for card in (graded.best, graded.card)]
            upheld.append(gain_in(cause.account, *pair) >= 0.15)
            real = (each[cause.odds.prize] for each in pair)
            near.append(
                [abs(a - b) <= 0.1 + 1e-9 for a, b in zip(stated(cause.odds), real, strict=True)]
            )
            said.append(graded.cost)
            found.append(playouts.thirds(pair[0]) - playouts.thirds(pair[1]))
            parts.append(cause.thirds / graded.cost)
            codes[graded.reason] += 1
        print(
            f"{rules.name}: account confirmed in {share(upheld)};"
            f" stated odds within 10 points in {share([each for two in near for each in two])},"
            f" and both of an error's in {share([all(two) for two in near])};"
            f" the better card did better in {share([gap > 0 for gap in found])};"
            f" mean cost said {mean(said):.2f}, found {mean(found):.2f};"
            f" the account is {median(parts):.0%} of the cost at the median;"
            f" no mechanism in {sum(codes[why] for why in OUTCOME_ONLY)}",
            flush=True,
        )


def hints(deals=4):
    """Every turn with a choice, half under each rule set."""
    found = []
    for number in range(deals * len(PLAYERS)):
        rules, name = (STANDARD, TRADITIONAL)[number % 2], PLAYERS[number % len(PLAYERS)]
        deal = play(80_000_000 + number, (name, "heuristic"), rules)
        turns = (deal.rewound(plays) for plays in range(len(deal.plays)))
        found += [(each, hint(each.view(each.turn))) for each in turns if len(each.legal) > 1]
    print("True of the real deal:", share([is_true(hint_line(h), deal) for deal, h in found]))
    early = [each for deal, each in found if deal.monte]
    print("While the monte lasts, a maxim:", share([bool(each.maxim) for each in early]))
    print("An exception:", share([each.exception for each in early]))
    print(Counter(each.maxim for each in early).most_common())
    for language, names in product(LANGUAGES, NAMINGS):
        read_as(FixedReader(language, names))
        lines = [hint_line(each) for _, each in found]
        words, letters = [len(line.split()) for line in lines], [*map(len, lines)]
        print(
            f"{language}, {names} names: words, median {median(words)} and most {max(words)};"
            f" letters, median {median(letters)} and most {max(letters)}"
        )


def thrown_aces():
    for number in count(900_000):
        rules, name = (STANDARD, TRADITIONAL)[number % 2], PLAYERS[number % 3]
        for view, _ in turns(play(number, (name, "heuristic"), rules)):
            cheap = [card for card in view.legal if not card.thirds]
            for card in view.legal:
                if cheap and view.led and gift(view, card) == 3:
                    yield grade(view, card), cheap


def aces(sample=400):
    kinds, gaps = Counter(), []
    for graded, cheap in islice(thrown_aces(), sample):
        kind = "error" if graded.is_error else graded.reason or "the best card"
        kinds["ending" if graded.exact else "monte", str(kind)] += 1
        if not (graded.is_error or graded.exact):
            low = min(cheap, key=appraise(graded.view).cost)
            kept, thrown = (playouts.fates(graded.view, card) for card in (low, graded.card))
            gaps.append(playouts.thirds(kept) - playouts.thirds(thrown))
    print(*(f"{part}, {kind}: {n}" for (part, kind), n in sorted(kinds.items())), sep="\n")
    print("What the 4-7 gains where the ace passed:", *(f"{gap:+.2f}" for gap in sorted(gaps)))


def levels(deals=100):
    for name in PLAYERS:
        totals, marks = [], Counter()
        for number in range(deals):
            seat = number % 2
            grades = list(review(play(number, (name, "heuristic")[:: 1 - 2 * seat]), seat))
            assert all(graded.comparison.cause for graded in grades if graded.is_error)
            totals.append(sum(graded.cost for graded in grades))
            marks.update(graded.grade for graded in grades)
        grave = marks[Grade.MISTAKE] + marks[Grade.BLUNDER]
        print(
            f"{name:10} gave up {mean(totals):.2f} ± {1.96 * stdev(totals) / deals**0.5:.2f};"
            f" errors {(grave + marks[Grade.INACCURACY]) / marks.total():.1%} of cards;"
            f" mistakes and blunders {grave / marks.total():.1%}",
            flush=True,
        )


def calibration(deals=2000):
    tenths = defaultdict(list)
    for number, (deal, first_wins) in enumerate(playouts.self_played(range(deals))):
        for view, _ in random.Random(number).sample(list(turns(deal)), POSITIONS):
            appraisal = appraise(view, ROUGH)
            chance = appraisal.forecasts[appraisal.best].value
            tenths[min(9, int(10 * chance))].append((chance, first_wins == (view.seat == 0)))
    for tenth, cases in sorted(tenths.items()):
        said, won = (sum(column) / len(cases) for column in zip(*cases, strict=True))
        print(f"{tenth}0-{tenth + 1}0%: {len(cases):5} positions, said {said:.1%}, won {won:.1%}")


if __name__ == "__main__":
    checks = {check.__name__: check for check in (causes, hints, aces, levels, calibration)}
    if not sys.argv[1:] or sys.argv[1] not in checks:
        sys.exit(__doc__)
    checks[sys.argv[1]](*map(int, sys.argv[2:]))
