"""A learner: grabs every trick, and often forgets the tips for a familiar mistake."""

from random import Random

from tressette_tui.ai import heuristic
from tressette_tui.ai.choice import Choice, seed_of
from tressette_tui.ai.greedy import cost
from tressette_tui.engine import Card, View

# How often each mistake is made when there is the chance.
_ACE_TOO_SOON = 0.25
_BIG_CARD_FIRST = 0.4
_ACE_TAKEN_FOR_HIGHEST = 0.1
_OVERPAYS = 0.4


def choose(view: View) -> Choice:
    if len(view.legal) == 1:
        return Choice(view.legal[0], "only-card")
    rng = Random(seed_of(view))
    return _reply(view, view.led, rng) if view.led else _lead(view, rng)


def _lead(view: View, rng: Random) -> Choice:
    aces = [card for card in view.hand if card.rank == "A"]
    if aces and rng.random() < _ACE_TOO_SOON:
        return Choice(rng.choice(aces), "ace-too-soon")
    big = [card for card in view.hand if card.rank in "32"]
    if big and rng.random() < _BIG_CARD_FIRST:
        return Choice(rng.choice(big), "big-card-first")
    # Always leading the cheapest card would do no better than chance against a good player.
    return heuristic.choose(view)


def _reply(view: View, led: Card, rng: Random) -> Choice:
    winners = [card for card in view.legal if card.beats(led)]
    if len(winners) > 1 and rng.random() < _OVERPAYS:
        return Choice(max(winners, key=lambda card: card.strength), "strongest-winner")
    if winners:
        return Choice(min(winners, key=cost), "cheapest-winner")
    ace = Card("A" + led.suit)
    if ace in view.legal and rng.random() < _ACE_TAKEN_FOR_HIGHEST:
        return Choice(ace, "ace-taken-for-highest")
    return Choice(min(view.legal, key=cost), "cheapest-card")
