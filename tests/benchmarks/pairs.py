"""What knowing drawn declarations is worth: python -m tests.benchmarks.pairs LEVEL N

An opponent plays N deals against a copy that is not told of the rule, each deck from both seats.
The compiled solver scores the endings.
"""

import sys
from dataclasses import replace
from statistics import mean, stdev

from tests.benchmarks.duel import compiled_value
from tressette_tui import ai
from tressette_tui.ai.ending import Ending
from tressette_tui.engine import TRADITIONAL, Deal, Rules
from tressette_tui.engine.rules import TOTAL_THIRDS


def lead(choose, number, seat):
    """In points, of the seat that knows the rule."""
    deal = Deal.numbered(number, Rules.at_home("drawn", calling_out=False))
    while deal.monte_count:
        view = deal.view(deal.turn)
        told = view if deal.turn == seat else replace(view, rules=TRADITIONAL)
        deal = deal.play(choose(told).card)
    thirds, declared = compiled_value(Ending.of(deal.view(seat))), deal.result.declared
    return thirds // 3 - (TOTAL_THIRDS - thirds) // 3 + declared[seat] - declared[1 - seat]


def main(level, deals, first=70_000_000):
    choose, numbers = ai.opponent(level), range(first, first + deals // 2)
    leads = [(lead(choose, n, 0) + lead(choose, n, 1)) / 2 for n in numbers]
    print(f"{mean(leads):+.2f} ± {1.96 * stdev(leads) / len(leads) ** 0.5:.2f} points a deal")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
