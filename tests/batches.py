"""A deal as a batch of one, played the way training plays it: with every card known."""

import numpy as np

from tressette_tui.ai.network.batch import DealBatch
from tressette_tui.ai.network.masks import NUMBER, masks_of


def batch_of(deal):
    hands = np.array([[masks_of(deal.dealt(seat)) for seat in (0, 1)]])
    flags = np.array([deal.rules.traditional]), np.array([deal.rules.declarations])
    batch, monte = (
        DealBatch.dealt(hands, *flags, deal.rules.drawn_declarations),
        iter(deal.deck[20:]),
    )
    for card in deal.plays:
        batch.play(np.array([NUMBER[card]]))
        if not batch.replying:
            batch.draw(np.array([NUMBER[next(monte)]]), np.array([NUMBER[next(monte)]]))
    return batch
