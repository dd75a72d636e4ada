"""What the networks expect from a view, as plain numbers for the coach."""

from typing import NamedTuple

import numpy as np

from tressette_tui.ai.choice import seed_of
from tressette_tui.ai.network.batch import DealBatch
from tressette_tui.ai.network.lookahead import favourites, imagine, outcomes
from tressette_tui.ai.network.masks import NUMBER, Array
from tressette_tui.ai.network.networks import shipped, worth
from tressette_tui.engine import Card, Rules, View
from tressette_tui.engine.rules import TOTAL_THIRDS

_WORLDS = 256
_CARD_POINTS = TOTAL_THIRDS // 3


class Forecast(NamedTuple):
    value: float  # the chance of winning, or under traditional rules the points from the cards
    noise: float  # the standard error of its distance from the best card's


def _values(judged: Array, rules: Rules) -> Array:
    chances: Array = (1 + judged[..., 0]) / 2
    points: Array = np.clip((_CARD_POINTS + judged[..., 1]) / 2, 0, _CARD_POINTS)
    return points if rules.whole_points else chances


def forecasts(view: View) -> dict[Card, Forecast]:
    """For each legal card while the monte lasts, the best first."""
    networks, seen = shipped(), DealBatch.seen(view)
    rng, cards = np.random.default_rng(seed_of(view)), np.flatnonzero(seen.choices()[0])
    worlds = imagine(seen, view.seat, networks.rate(seen)[1], _WORLDS, rng)
    judged = outcomes(networks, worlds, cards)
    worths, values = worth(judged.mean(1), seen.traditional), _values(judged, view.rules)
    noises = (values - values[worths.argmax()]).std(1) / _WORLDS**0.5
    # A card that was not tried is the equal of the next lower one that was.
    rows = {card: np.searchsorted(cards, NUMBER[card], "right") - 1 for card in view.legal}
    ranked = sorted(rows, key=lambda card: (-worths[rows[card]], card.strength))
    return {c: Forecast(float(values[rows[c]].mean()), float(noises[rows[c]])) for c in ranked}


def hand_value(seat: int, hand: tuple[Card, ...], rules: Rules) -> float:
    """The value of a dealt hand before anything else is seen."""
    view, networks = View(seat, hand, rules=rules), shipped()
    rng = np.random.default_rng(seed_of(view))
    worlds = imagine(DealBatch.seen(view), seat, np.zeros(40), 4 * _WORLDS, rng)
    worlds = DealBatch.dealt(worlds.hands, worlds.traditional, worlds.declarations)
    worlds.play(favourites(networks, worlds))
    return float(_values(networks.judge(worlds) * (1 - 2 * seat), rules).mean())
