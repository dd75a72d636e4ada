"""A deal on the networks' table, played the way training plays it: with every card known."""

import numpy as np

from tressette_tui.ai.network.masks import NUMBER, masks_of
from tressette_tui.ai.network.tables import Tables


def table_of(deal):
    hands = np.array([[masks_of(deal.dealt(seat)) for seat in (0, 1)]])
    flags = np.array([deal.rules.traditional]), np.array([deal.rules.declarations])
    table, monte = Tables.dealt(hands, *flags), iter(deal.deck[20:])
    for card in deal.plays:
        table.play(np.array([NUMBER[card]]))
        if not table.replying:
            table.draw(np.array([NUMBER[next(monte)]]), np.array([NUMBER[next(monte)]]))
    return table
