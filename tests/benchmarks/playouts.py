"""The reference for the coach's estimates: a card played out many times, without the critic.

The player network plays for both sides until the monte is empty, and the compiled solver then
plays the ending. It needs a C compiler.
"""

from tressette_tui.ai.network.batch import DealBatch
from tressette_tui.ai.network.lookahead import favourites, imagine, play_on, shuffled_montes
from tressette_tui.ai.network.masks import CARDS, NUMBER, masks_of
from tressette_tui.ai.network.networks import FATES, shipped
from tressette_tui.coach.reasons import thirds_of
from tressette_tui.engine import Deal
from tressette_tui.training.solver import exact_outcomes

# isort: split
import numpy as np  # after the package that holds it to one thread


def fates(view, card, count=400):
    """How often the player gets each prize. Every card meets the same hands and montes."""
    rng, seen = np.random.default_rng(len(view.plays)), DealBatch.seen(view)
    worlds = imagine(seen, view.seat, shipped().rate(seen)[1], count, rng)
    montes = shuffled_montes(worlds, rng)[:, : view.monte_count]
    play_on(shipped(), worlds, np.full(count, NUMBER[card]), montes)
    worlds.draw(*montes[:, -2:].T)
    owners = exact_outcomes(worlds, np.zeros(count), fates=True)[:, FATES] * (1 - 2 * view.seat)
    return dict(zip((*CARDS, None), ((1 + owners.mean(0)) / 2).tolist(), strict=True))


def thirds(found):
    return sum(chance * thirds_of(prize) for prize, chance in found.items())


def self_played(numbers):
    """These deals up to the ending, played by the player network, and whether seat 0 wins each."""
    deals = [Deal.numbered(number) for number in numbers]
    hands = np.array([[masks_of(deal.dealt(seat)) for seat in (0, 1)] for deal in deals])
    montes = np.array([[NUMBER[card] for card in deal.monte] for deal in deals])
    batch = DealBatch.dealt(hands, *np.zeros((2, len(deals)), bool))
    plays = play_on(shipped(), batch, favourites(shipped(), batch), montes)
    batch.draw(*montes[:, -2:].T)
    wins = exact_outcomes(batch, np.zeros(len(deals)))[:, 0] > 0
    for deal, cards, first_wins in zip(deals, plays, wins.tolist(), strict=True):
        yield deal.play_all(CARDS[card] for card in cards), first_wins
