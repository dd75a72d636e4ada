"""New weights against the shipped master: python -m tests.benchmarks.duel WEIGHTS.npz

Each deck is played from both seats. Endings are scored by the compiled solver, for both orders of
the last two draws. Against the heuristic they are played out, so that its errors there count.
"""

import argparse
from dataclasses import replace
from pathlib import Path

from tressette_tui import ai
from tressette_tui.ai.ending import Ending
from tressette_tui.ai.network.batch import DealBatch
from tressette_tui.ai.network.features import SUIT_FEATURES, features
from tressette_tui.ai.network.lookahead import favourites, pick
from tressette_tui.ai.network.masks import CARDS, NUMBER, masks_of
from tressette_tui.ai.network.networks import SHIPPED, Networks
from tressette_tui.engine import Deal
from tressette_tui.training.selfplay import FROZEN_TO_MOVE, shuffled, solved
from tressette_tui.training.solver import leader_takes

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


def as_seen_by(networks, batch):
    """Weights from before drawn declarations see the cards that those show, and no more."""
    inputs = networks._weights["player.suits.weight"].shape[0]
    return replace(batch, drawn_declarations=batch.drawn_declarations and inputs > SUIT_FEATURES)


def play(challenger, rival, seat, batch, monte, choose):
    challenger.seat = seat
    for ply in range(20):
        cards = np.zeros(len(batch), int)
        for networks, turn in ((challenger, seat), (rival, 1 - seat)):
            if len(rows := np.flatnonzero(batch.turn == turn)):
                cards[rows] = choose(networks, as_seen_by(networks, batch.take(rows)))
        batch.play(cards)
        if ply % 2 and ply < 19:
            batch.draw(monte[:, ply - 1], monte[:, ply])
    return solved(batch, monte[:, -2:], np.zeros((len(batch), 2))) * (1 - 2 * seat)


def compiled_value(ending):
    if ending.led:
        values = [compiled_value(ending.after(card)) for card in ending.legal]
        return max(values) if ending.my_turn else min(values)
    if not ending.mine:
        return ending.taken
    hands = [masks_of(hand)[None] for hand in (ending.mine, ending.theirs)]
    left = sum(card.thirds for card in ending.mine + ending.theirs) + 3
    gained = leader_takes(*hands[:: 1 if ending.my_turn else -1], np.array([left // 2]))[0]
    return ending.taken + (gained if ending.my_turn else left - gained)


def against_heuristic(challenger, seat, numbers):
    """The player network's cards, then the cheapest of the ending's best ones."""
    heuristic, deals = ai.opponent("heuristic"), [Deal.numbered(number) for number in numbers]
    hands = np.array([[masks_of(deal.dealt(each)) for each in (0, 1)] for deal in deals])
    batch = DealBatch.dealt(hands, *np.zeros((2, len(deals)), bool))

    def choose(deal, favourite):
        if len(deal.legal) == 1:
            return deal.legal[0]
        if deal.turn != seat:
            return heuristic(deal.view(deal.turn)).card
        if deal.monte_count:
            return CARDS[favourite]
        ending = Ending.of(deal.view(seat))
        return max(deal.legal, key=lambda c: (compiled_value(ending.after(c)), -c.strength))

    for ply in range(40):
        liked = favourites(challenger, batch) if ply < 20 else [None] * len(deals)
        deals = [deal.play(choose(deal, card)) for deal, card in zip(deals, liked, strict=True)]
        if ply < 19:
            batch.play(np.array([NUMBER[deal.plays[-1]] for deal in deals]))
            if ply % 2:
                batch.draw(
                    *np.array([[NUMBER[c] for c in d.deck[19 + ply :][:2]] for d in deals]).T
                )
    leads = np.array([deal.thirds[seat] - deal.thirds[1 - seat] for deal in deals])
    return np.stack([np.sign(leads), leads / 3], 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("weights", type=Path)
    parser.add_argument("--rival", type=Path, default=SHIPPED, help="other weights to play against")
    parser.add_argument("--heuristic", action="store_true", help="play it, with no look-ahead")
    parser.add_argument("--deals", type=int, default=4000)
    parser.add_argument("--traditional", action="store_true")
    parser.add_argument("--drawn", action="store_true", help="with drawn declarations")
    parser.add_argument("--best-response", action="store_true", help="it was trained as one")
    parser.add_argument("--quick", action="store_true", help="neither side looks ahead")
    args = parser.parse_args()
    challenger = (Response if args.best_response else Networks).load(args.weights)
    rival = Networks.load(args.rival)
    choose, results = favourites if args.quick else looking_ahead, []
    for seed in range(max(1, args.deals // (2 * DECKS))):
        rng = np.random.default_rng(seed)
        batch, monte = shuffled(rng, DECKS, float(args.traditional), args.drawn)
        rows = np.arange(DECKS)
        if args.heuristic:
            both = (
                against_heuristic(challenger, s, (rows + seed * DECKS).tolist()) for s in (0, 1)
            )
        else:
            both = (play(challenger, rival, s, batch.take(rows), monte, choose) for s in (0, 1))
        results.extend(sum(both) / 2)
    win, points = np.mean(results, 0)
    win_reach, points_reach = 1.96 * np.std(results, 0) / len(results) ** 0.5
    print(
        f"{2 * len(results)} deals: more thirds in {(1 + win) / 2:.1%} ± {win_reach / 2:.1%},"
        f" {points:+.3f} ± {points_reach:.3f} points a deal"
    )


if __name__ == "__main__":
    main()
