"""The weak opponents: two yardsticks for the arena, and the beginner."""

from random import Random

from tressette_tui.ai import heuristic
from tressette_tui.ai.choice import Choice, seed_of
from tressette_tui.engine import Card, View

# How often the beginner makes each mistake when it has the chance.
_ACE_TOO_SOON = 0.25
_BIG_CARD_FIRST = 0.4
_ACE_TAKEN_FOR_HIGHEST = 0.1
_OVERPAYS = 0.4


def random(view: View) -> Choice:
    return Choice(Random(seed_of(view)).choice(view.legal))


def greedy(view: View) -> Choice:
    """Takes a trick as cheaply as it can, and otherwise plays its cheapest card."""
    return Choice(min(_winners(view) or view.legal, key=lambda card: (card.thirds, card.strength)))


def beginner(view: View) -> Choice:
    """Takes every trick that it can, and often makes a beginner's mistakes."""
    rng, winners = Random(seed_of(view)), _winners(view)
    if view.led is None:
        for ranks, chance in (("A", _ACE_TOO_SOON), ("32", _BIG_CARD_FIRST)):
            cards = [card for card in view.hand if card.rank in ranks]
            if cards and rng.random() < chance:
                return Choice(rng.choice(cards))
        # Always leading the cheapest card would do no better than chance against a good player.
        return heuristic.choose(view)
    if len(winners) > 1 and rng.random() < _OVERPAYS:
        return Choice(max(winners, key=lambda card: card.strength))
    ace = Card("A" + view.led.suit)
    if not winners and ace in view.legal and rng.random() < _ACE_TAKEN_FOR_HIGHEST:
        return Choice(ace)
    return greedy(view)


def _winners(view: View) -> list[Card]:
    return [card for card in view.legal if view.led and card.beats(view.led)]
