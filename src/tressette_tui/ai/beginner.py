"""The easiest opponent: it takes every trick that it can, and often makes a beginner's mistakes."""

from random import Random

from tressette_tui.ai import greedy, heuristic
from tressette_tui.ai.choice import Choice, seed_of
from tressette_tui.engine import Card, View

# How often each mistake is made when there is the chance.
_ACE_TOO_SOON = 0.25
_BIG_CARD_FIRST = 0.4
_ACE_TAKEN_FOR_HIGHEST = 0.1
_OVERPAYS = 0.4


def choose(view: View) -> Choice:
    rng = Random(seed_of(view))
    return _reply(view, view.led, rng) if view.led else _lead(view, rng)


def _lead(view: View, rng: Random) -> Choice:
    aces = [card for card in view.hand if card.rank == "A"]
    if aces and rng.random() < _ACE_TOO_SOON:
        return Choice(rng.choice(aces))
    big = [card for card in view.hand if card.rank in "32"]
    if big and rng.random() < _BIG_CARD_FIRST:
        return Choice(rng.choice(big))
    # Always leading the cheapest card would do no better than chance against a good player.
    return heuristic.choose(view)


def _reply(view: View, led: Card, rng: Random) -> Choice:
    winners = [card for card in view.legal if card.beats(led)]
    if len(winners) > 1 and rng.random() < _OVERPAYS:
        return Choice(max(winners, key=lambda card: card.strength))
    ace = Card("A" + led.suit)
    if not winners and ace in view.legal and rng.random() < _ACE_TAKEN_FOR_HIGHEST:
        return Choice(ace)
    return greedy.choose(view)
