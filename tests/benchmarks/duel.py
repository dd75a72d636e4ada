"""New weights against the shipped master: python -m tests.benchmarks.duel WEIGHTS.npz

Each deck is played from both seats. Endings are scored by the compiled solver, for both orders of
the last two draws.
"""

import argparse
from pathlib import Path

from tressette_tui.ai.network.features import features
from tressette_tui.ai.network.lookahead import favourites, pick
from tressette_tui.ai.network.networks import Networks, shipped
from tressette_tui.training.selfplay import FROZEN_TO_MOVE, shuffled, solved

# isort: split
import numpy as np  # after the package that holds it to one thread

DECKS = 250  # at a time


class Response(Networks):
    """Its critic was told in training whose turn is the frozen player's."""

    seat = 0

    def judge(self, batch, inputs=None):
        inputs = features(batch, all_seeing=True)
        inputs.deal[:, FROZEN_TO_MOVE] = batch.turn != self.seat
        return super().judge(batch, inputs)


def looking_ahead(networks, batch):
    rows, other = np.arange(len(batch)), 1 - batch.turn
    batch.monte |= (batch.hands & ~batch.shown)[rows, other]
    batch.hands[rows, other] = batch.shown[rows, other]
    return [pick(networks, batch.take(rows[row, None]), row) for row in rows]


def play(challenger, seat, batch, monte, choose):
    challenger.seat = seat
    for ply in range(20):
        cards = np.zeros(len(batch), int)
        for networks, turn in ((challenger, seat), (shipped(), 1 - seat)):
            if len(rows := np.flatnonzero(batch.turn == turn)):
                cards[rows] = choose(networks, batch.take(rows))
        batch.play(cards)
        if ply % 2 and ply < 19:
            batch.draw(monte[:, ply - 1], monte[:, ply])
    return solved(batch, monte[:, -2:], np.zeros((len(batch), 2))) * (1 - 2 * seat)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("--deals", type=int, default=4000)
    parser.add_argument("--traditional", action="store_true")
    parser.add_argument("--best-response", action="store_true", help="it was trained as one")
    parser.add_argument("--quick", action="store_true", help="neither side looks ahead")
    args = parser.parse_args()
    challenger = (Response if args.best_response else Networks).load(args.weights)
    choose, results = favourites if args.quick else looking_ahead, []
    for seed in range(max(1, args.deals // (2 * DECKS))):
        batch, monte = shuffled(np.random.default_rng(seed), DECKS, float(args.traditional))
        both = (play(challenger, s, batch.take(np.arange(DECKS)), monte, choose) for s in (0, 1))
        results.extend(sum(both) / 2)
    win, points = np.mean(results, 0)
    win_reach, points_reach = 1.96 * np.std(results, 0) / len(results) ** 0.5
    print(
        f"{2 * len(results)} deals: more thirds in {(1 + win) / 2:.1%} ± {win_reach / 2:.1%},"
        f" {points:+.3f} ± {points_reach:.3f} points a deal"
    )


if __name__ == "__main__":
    main()
