"""Networks trained by self-play for the first ten tricks, then the exact ending."""

from tressette_tui.ai import ending
from tressette_tui.ai.choice import Choice, seed_of
from tressette_tui.ai.network.batch import DealBatch
from tressette_tui.ai.network.lookahead import pick
from tressette_tui.ai.network.masks import CARDS
from tressette_tui.ai.network.networks import shipped
from tressette_tui.engine import View


def choose(view: View) -> Choice:
    if len(view.legal) == 1 or not view.monte_count:
        return ending.choose(view)  # which does not search for a forced card
    networks = shipped(view.rules.drawn_declarations)
    return Choice(CARDS[pick(networks, DealBatch.seen(view), seed_of(view))])
