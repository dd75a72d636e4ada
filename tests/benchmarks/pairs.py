"""The book with and without its line on drawn declarations: python -m tests.benchmarks.pairs N

N deals, each deck from both seats. The compiled solver scores the endings.
"""

import sys
from dataclasses import replace
from statistics import mean, stdev

from tests.benchmarks.duel import compiled_value
from tressette_tui.ai import book
from tressette_tui.ai.ending import Ending
from tressette_tui.engine import TRADITIONAL, Deal, Rules
from tressette_tui.engine.rules import TOTAL_THIRDS


def lead(number, seat):
    """In points, of the book that knows the rule."""
    deal = Deal.numbered(number, Rules.at_home("drawn", calling_out=False))
    while deal.monte_count:
        view = deal.view(deal.turn)
        told = view if deal.turn == seat else replace(view, rules=TRADITIONAL)
        deal = deal.play(book.choose(told).card)
    thirds, declared = compiled_value(Ending.of(deal.view(seat))), deal.result.declared
    return thirds // 3 - (TOTAL_THIRDS - thirds) // 3 + declared[seat] - declared[1 - seat]


def main(deals, first=70_000_000):
    leads = [(lead(n, 0) + lead(n, 1)) / 2 for n in range(first, first + deals // 2)]
    print(f"{mean(leads):+.2f} ± {1.96 * stdev(leads) / len(leads) ** 0.5:.2f} points a deal")


if __name__ == "__main__":
    main(int(sys.argv[1]))
