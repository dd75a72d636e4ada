"""What each legal card leads to: the one source of every hint and grade."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from tressette_tui.ai import book
from tressette_tui.ai.ending import Ending, best_card
from tressette_tui.ai.network.forecast import Forecast, forecasts
from tressette_tui.engine import Card, View
from tressette_tui.engine.rules import WINNING_THIRDS

NEAR_TIE = 0.15  # thirds: the estimates cannot tell closer cards apart
ERROR = 0.4  # thirds
_AS_SURE = 0.03  # in the chance of winning
_SURER = 0.005  # a gain in the chance of winning that is worth paying thirds for


@dataclass(frozen=True)
class Appraisal:
    view: View
    forecasts: dict[Card, Forecast]  # the best card first. An ending's have no fates.

    @property
    def best(self) -> Card:
        return next(iter(self.forecasts))

    @cached_property
    def advised(self) -> Card:
        """Of the cards as good as the best, one that gives least away, and the book's if it can."""
        broken = book.read(self.view).broken
        equals = filter(self.is_as_good, self.forecasts)
        return min(equals, key=lambda card: (gift(self.view, card), card in broken))

    @property
    def exact(self) -> bool:
        return not self.view.monte_count

    def cost(self, card: Card) -> float:
        """The thirds that a card gives up."""
        return max(0.0, self.forecasts[self.best].thirds - self.forecasts[card].thirds)

    def lost(self, card: Card) -> float:
        """The chance of winning that it gives up, or the points under traditional rules."""
        return max(0.0, self.forecasts[self.best].value - self.forecasts[card].value)

    def is_surer(self, card: Card, rival: Card) -> bool:
        """Whether a card wins more often than its rival, where only the win counts."""
        gain = self.forecasts[card].value - self.forecasts[rival].value
        return not self.view.rules.whole_points and gain >= _SURER

    def is_error(self, card: Card) -> bool:
        limit = NEAR_TIE if self.is_wasteful(card) else ERROR
        return self.cost(card) >= limit and not self.is_surer(card, self.best)

    def is_as_good(self, card: Card) -> bool:
        as_sure = self.view.rules.whole_points or self.lost(card) < _AS_SURE
        return self.cost(card) < NEAR_TIE and as_sure

    def is_wasteful(self, card: Card) -> bool:
        """Whether it gives thirds away where a card that gives fewer would do as well."""
        return gift(self.view, card) > gift(self.view, self.advised)


def gift(view: View, card: Card) -> int:
    """The thirds in a card that is thrown on a lost trick, or led into a known higher card."""
    if view.led:
        return 0 if card.beats(view.led) else card.thirds
    doomed = not view.monte_count and any(out.beats(card) for out in view.out)
    return card.thirds if doomed else 0


@lru_cache(maxsize=64)  # a hint, "what about" and a review ask about the same views
def appraise(view: View, worlds: int | None = None) -> Appraisal:
    """`worlds` is the number of hands to imagine, for a caller that can do with a rough figure."""
    if not view.legal:
        raise ValueError("it is not this player's turn")
    found = forecasts(view, worlds) if view.monte_count else _certainties(view)
    declared = sum(made.points for made in view.declarations(view.seat))
    return Appraisal(view, {c: f._replace(value=f.value + declared) for c, f in found.items()})


def _certainties(view: View) -> dict[Card, Forecast]:
    ending = Ending.of(view)
    thirds = ending.values()
    best = best_card(ending, thirds)

    def certainty(card: Card) -> Forecast:
        value = thirds[card] // 3 if view.rules.whole_points else thirds[card] >= WINNING_THIRDS
        takes = card.beats(view.led) if view.led else not any(c.beats(card) for c in view.out)
        return Forecast(float(value), thirds[card], {}, float(takes), {})

    ranked = sorted(thirds, key=lambda card: (card != best, -thirds[card], card.thirds))
    return {card: certainty(card) for card in ranked}
