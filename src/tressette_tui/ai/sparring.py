"""An opponent that gives up about as many thirds a deal as it is told to.

It estimates what each card costs, and draws one: the dearer a card the less likely, and a card
that people play by habit or temptation more likely than its cost deserves.
"""

from math import exp
from random import Random

import numpy as np

from tressette_tui.ai import heuristic, master
from tressette_tui.ai.choice import Choice, seed_of
from tressette_tui.ai.ending import Ending
from tressette_tui.ai.network.batch import DealBatch
from tressette_tui.ai.network.masks import NUMBER, Array
from tressette_tui.ai.network.networks import shipped
from tressette_tui.engine import Card, View

# The care that gives up so many thirds a deal, from `tests.benchmarks.sparring calibrate`.
# From 4 to 7 it gives up about a tenth less than it is told, which makes for an even game there.
# A card's odds fall by a factor of e for each 1/care thirds that it costs.
CARE = {0.2: 60, 0.5: 20, 1.3: 9, 2.2: 5, 3.3: 2.5, 5: 1.3, 6.3: 0.7, 7.2: 0.52}
CARE |= {8: 0.3, 9.5: 0, 12: -0.55}
_THIRDS_IN_A_RATING = 6.6
# How much likelier a card is than another of no cost, and the share of its cost that is noticed.
_TEMPTING, _HABIT = (3, 0.6), (40, 0.4)
_HABITS_LEARNT = 0.7  # with less care than this, the rules of thumb are only partly known


def choose(view: View, given_up: float) -> Choice:
    if len(view.legal) == 1 or given_up < min(CARE) / 2:
        return master.choose(view)
    return Choice(draw(view, odds(view, costs(view), care_for(given_up))))


def care_for(given_up: float) -> float:
    return float(np.interp(given_up, list(CARE), list(CARE.values())))


def draw(view: View, chances: dict[Card, float]) -> Card:
    return Random(seed_of(view)).choices(list(chances), list(chances.values()))[0]


def ratings(batch: DealBatch) -> Array:
    """What each card is worth in thirds, up to a constant, in each deal of a batch.

    The network is told that points count, as under traditional rules. Otherwise it would rate all
    cards alike once a deal is as good as decided, and the errors would gather there.
    """
    for_points = batch.take(np.arange(len(batch)))
    for_points.traditional[:] = True
    worth = _THIRDS_IN_A_RATING * shipped(batch.drawn_declarations).rate(for_points)[0]
    return np.where(batch.choices(), worth, -np.inf)


def costs(view: View, rated: Array | None = None) -> dict[Card, float]:
    """In thirds, for each legal card but the higher of equal neighbours while the monte lasts."""
    if view.monte_count:
        rated = ratings(DealBatch.seen(view))[0] if rated is None else rated
        worth = {c: float(rated[NUMBER[c]]) for c in view.legal if rated[NUMBER[c]] > -np.inf}
    else:
        worth = {card: float(value) for card, value in Ending.of(view).values().items()}
    best = max(worth.values())
    return {card: best - value for card, value in worth.items()}


def odds(view: View, cost: dict[Card, float], care: float) -> dict[Card, float]:
    """The chance of playing each card."""
    kept = {c: thirds for c, thirds in cost.items() if not _wastes_ace(view, c, cost)} or cost
    least, habit = min(kept.values()), by_habit(view)

    def weight(card: Card) -> float:
        pull, noticed = _TEMPTING if tempts(view, card) else (1, 1)
        if card == habit:
            pull, noticed = _HABIT[0] ** min(max(care / _HABITS_LEARNT, 0.3), 1), _HABIT[1]
        return pull * exp(-care * (kept[card] - least) * (noticed if care > 0 else 1))

    weights = {card: weight(card) for card in kept}
    total = sum(weights.values())
    return {card: each / total for card, each in weights.items()}


def by_habit(view: View) -> Card | None:
    """While the monte lasts, the card that the usual rules of thumb give."""
    return heuristic.choose(view).card if view.monte_count else None


def tempts(view: View, card: Card) -> bool:
    """Whether it is what people play without thinking: a winner, or the cheapest card."""
    led = view.led
    if led is None:
        return card.rank in "32A" or not any(out.beats(card) for out in view.out)
    if any(held.beats(led) for held in view.legal):
        return card.beats(led)
    return card.thirds == min(held.thirds for held in view.legal)


def _wastes_ace(view: View, card: Card, cost: dict[Card, float]) -> bool:
    """An ace that is sure to be lost, unless an exact count shows that nothing else is as good."""
    if card.rank != "A":
        return False
    held = view.shown(1 - view.seat) if view.monte_count else view.out
    lost = not card.beats(view.led) if view.led else any(out.beats(card) for out in held)
    needed = not view.monte_count and all(cost[other] for other in cost if other.rank != "A")
    return lost and not (needed and cost[card] == 0)
