"""A yardstick: takes a trick as cheaply as it can, else plays its cheapest card."""

from tressette_tui.ai.choice import Choice
from tressette_tui.engine import Card, View


def cost(card: Card) -> tuple[int, int]:
    return card.thirds, card.strength


def choose(view: View) -> Choice:
    winners = [card for card in view.legal if view.led and card.beats(view.led)]
    if winners:
        return Choice(min(winners, key=cost), "cheapest-winner")
    return Choice(min(view.legal, key=cost), "cheapest-card")
