"""The value of each legal card: the one source of every hint and grade."""

from dataclasses import dataclass

from tressette_tui.ai.ending import Ending, best_card
from tressette_tui.ai.network.forecast import forecasts
from tressette_tui.engine import Card, View
from tressette_tui.engine.rules import WINNING_THIRDS

# A chance of winning is worth about this many points: the limits below serve both rule sets.
_POINTS_PER_CHANCE = 20 / 3
_NEAR_TIE = 0.005


@dataclass(frozen=True)
class Appraisal:
    """A value is the chance of winning, or the expected points under traditional rules."""

    values: dict[Card, float]  # the best card first
    noise: dict[Card, float]
    thirds: dict[Card, int]  # the deal's total with best play; empty while the monte lasts
    unit: float  # what a value is divided by to read as a chance

    @property
    def best(self) -> Card:
        return next(iter(self.values))

    @property
    def exact(self) -> bool:
        return bool(self.thirds)

    def lost(self, card: Card) -> float:
        return max(0.0, self.values[self.best] - self.values[card])

    def surely_lost(self, card: Card) -> float:
        """As a chance, less what the estimate's noise could account for."""
        return max(0.0, self.lost(card) - self.noise.get(card, 0)) / self.unit

    def thirds_lost(self, card: Card) -> int:
        return self.thirds[self.best] - self.thirds[card] if self.exact else 0

    def is_worse(self, card: Card) -> bool:
        """Than the best, by more than a near tie."""
        return self.thirds_lost(card) > 0 or self.surely_lost(card) > _NEAR_TIE


def appraise(view: View) -> Appraisal:
    if not view.legal:
        raise ValueError("it is not this player's turn")
    in_points = view.rules.whole_points
    unit = _POINTS_PER_CHANCE if in_points else 1.0
    declared = sum(made.points for made in view.declarations(view.seat))
    if view.monte_count:
        expected = forecasts(view)
        values = {card: forecast.value + declared for card, forecast in expected.items()}
        return Appraisal(values, {card: expected[card].noise for card in values}, {}, unit)
    ending = Ending.of(view)
    thirds = ending.values()
    best = best_card(ending, thirds)
    values = {
        card: float(thirds[card] // 3 + declared if in_points else thirds[card] >= WINNING_THIRDS)
        for card in sorted(thirds, key=lambda card: (card != best, -thirds[card]))
    }
    return Appraisal(values, {}, thirds, unit)
