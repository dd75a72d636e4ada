"""A yardstick: takes a trick as cheaply as it can, else plays its cheapest card."""

from tressette_tui.ai.choice import Choice
from tressette_tui.engine import View


def choose(view: View) -> Choice:
    winners = [card for card in view.legal if view.led and card.beats(view.led)]
    return Choice(min(winners or view.legal, key=lambda card: (card.thirds, card.strength)))
