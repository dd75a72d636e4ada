"""Bots' deals, graded by the coach once for the benchmarks that share them.

python -m tests.benchmarks.graded_deals FOLDER DEALS [BOT...]

Each bot plays so many decks against each opponent. It goes on where it stopped, and needs a C
compiler. The first `FOR_TUNING` decks are the only ones that the level's constants come from.
"""

import ctypes
import json
import sys
from functools import lru_cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from tressette_tui import ai
from tressette_tui.ai import ending
from tressette_tui.coach.appraisal import appraise
from tressette_tui.engine import Card, Deal
from tressette_tui.training.solver import library

BOTS = ("beginner", "heuristic", "expert")
OPPONENTS = ("beginner", "heuristic", "master")
FIRST_DECK, FOR_TUNING = 1_700_000, 250
WORLDS = 64  # a quarter of the hands that the coach imagines in the game
_SUITS = {suit: place for place, suit in enumerate("dcsb")}


class GradedDeal(NamedTuple):
    number: int
    plays: list[str]
    costs: dict[int, dict[Card, float]]  # of each legal card, by the place of the bot's choice

    @property
    def deal(self):
        return Deal.numbered(self.number).play_all(self.plays)

    def choices(self):
        """The view, the card and the costs of each of the bot's cards that was not forced."""
        deal = self.deal
        for place, costs in self.costs.items():
            yield deal.rewound(place).view(self.number % 2), deal.plays[place], costs


def use_compiled_solver():
    """Every ending gets the same value as before, many times sooner."""
    solve, masks = library().solve, ctypes.c_int64 * 4

    def masks_of(hand):
        suits = masks()
        for card in hand:
            suits[_SUITS[card[1]]] |= 1 << card.strength
        return suits

    def leader_takes(leader, follower, guess=0):
        if not leader:
            return 0
        value = ctypes.c_int64(guess)
        solve(ctypes.c_int64(1), masks_of(leader), masks_of(follower), ctypes.byref(value))
        return value.value

    ending.leader_takes = leader_takes


@lru_cache(maxsize=200)  # the heuristic and the expert play the same first ten tricks
def card_of(name, view):
    return ai.opponent(name)(view).card


def graded(name, opponent, number):
    """The bot sits in the seat that the number's last bit gives."""
    deal, costs = Deal.numbered(number), {}
    while not deal.finished:
        view, own = deal.view(deal.turn), deal.turn == number % 2
        if own and len(view.legal) > 1:
            appraisal = appraise(view, WORLDS)
            costs[len(deal.plays)] = {card: round(appraisal.cost(card), 3) for card in view.legal}
        deal = deal.play(card_of(name if own else opponent, view))
    return GradedDeal(number, deal.plays, costs)


def load(folder, name, opponent="heuristic"):
    path = Path(folder) / f"{name}-{opponent}.jsonl"
    return [
        GradedDeal(n, plays, {int(at): {Card(c): costs[at][c] for c in costs[at]} for at in costs})
        for n, plays, costs in map(json.loads, path.open() if path.exists() else ())
    ]


def main(folder, deals, *bots):
    Path(folder).mkdir(parents=True, exist_ok=True)
    use_compiled_solver()
    done = {pair: len(load(folder, *pair[::-1])) for pair in product(OPPONENTS, bots or BOTS)}
    for index, (opponent, name) in product(range(int(deals)), done):
        if index >= done[opponent, name]:
            line = json.dumps(graded(name, opponent, FIRST_DECK + index))
            with (Path(folder) / f"{name}-{opponent}.jsonl").open("a") as file:
                print(line, file=file)


if __name__ == "__main__":
    main(*sys.argv[1:])
