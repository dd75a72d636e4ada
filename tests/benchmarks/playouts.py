"""The reference for the coach's estimates: a card played out many times, without the critic.

The player network plays for both sides until the monte is empty, and the compiled solver then
plays the ending. It needs a C compiler.
"""

from tressette_tui.ai.network.batch import DealBatch
from tressette_tui.ai.network.lookahead import imagine, play_on, shuffled_montes
from tressette_tui.ai.network.masks import CARDS, NUMBER
from tressette_tui.ai.network.networks import FATES, shipped
from tressette_tui.coach.reasons import thirds_of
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
