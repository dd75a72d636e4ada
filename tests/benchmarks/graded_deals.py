"""Bots' deals against the heuristic, graded by the coach once for the benchmarks that share them.

`python -m tests.benchmarks.graded_deals FOLDER` fills the folder, and goes on where it stopped.
"""

import ctypes
import pickle
import sys
from pathlib import Path
from typing import NamedTuple

from tressette_tui import ai
from tressette_tui.ai import ending
from tressette_tui.ai.choice import seed_of
from tressette_tui.coach.appraisal import Appraisal, appraise
from tressette_tui.engine import Card, Deal
from tressette_tui.training.solver import library

# The expert comes with the heuristic: they play the same first ten tricks, which are graded once.
SIZES = {"heuristic": 300, "expert": 300, "beginner": 200}
SIZES |= {"careless": 120, "counter": 120, "master": 60}
_FIRST_NUMBERS = {"beginner": 710_000, "careless": 720_000, "master": 730_000, "counter": 740_000}
_SUITS = {suit: place for place, suit in enumerate("dcsb")}


class GradedDeal(NamedTuple):
    number: int
    deal: Deal
    choices: list[tuple[Appraisal, Card]]  # one for each of the bot's cards that was not forced

    @property
    def given_up(self):
        return sum(appraisal.cost(card) for appraisal, card in self.choices)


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


def bot(name):
    """A level, or one of two bots that err in other ways than the levels do."""

    def careless(view):
        """The expert, but with any card at all at one turn in four."""
        slips = seed_of(view) // 1000 % 4 == 0
        return ai.opponent("random" if slips else "expert")(view)

    def counter(view):
        """Greedy while the monte lasts, and then exact. Nothing may be tuned on this one."""
        return ai.opponent("greedy" if view.monte_count else "expert")(view)

    return {"careless": careless, "counter": counter}.get(name) or ai.opponent(name)


def graded(name, number):
    """The bot sits in the seat that the number's last bit gives."""
    deal, choices = Deal.numbered(number), []
    while not deal.finished:
        view, own = deal.view(deal.turn), deal.turn == number % 2
        card = bot(name if own else "heuristic")(view).card
        if own and len(view.legal) > 1:
            choices.append((appraise(view), card))
        deal = deal.play(card)
    return GradedDeal(number, deal, choices)


def load(folder, name):
    paths = sorted(Path(folder).glob(f"{name}-*.pickle"))
    return [GradedDeal(*pickle.loads(path.read_bytes())) for path in paths]


def main():
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    use_compiled_solver()
    jobs = [(name, index) for name, size in SIZES.items() for index in range(size)]
    for name, index in sorted(jobs, key=lambda job: job[1] / SIZES[job[0]]):
        number = _FIRST_NUMBERS.get(name, 700_000) + index
        if not (path := folder / f"{name}-{number}.pickle").exists():
            path.write_bytes(pickle.dumps(tuple(graded(name, number))))


if __name__ == "__main__":
    main()
