"""Where each card is, as far as one player has seen."""

from dataclasses import dataclass

from tressette_tui.engine import Card, Suit, View
from tressette_tui.engine.cards import in_order


@dataclass(frozen=True)
class SuitTally:
    """Each of the suit's ten cards is in exactly one group, strongest first."""

    suit: Suit
    played: tuple[Card, ...]
    held: tuple[Card, ...]
    shown: tuple[Card, ...]  # seen to be in the other hand: drawn face up, or declared
    out: tuple[Card, ...]  # the rest, in the other hand or the monte


def tracker(view: View) -> tuple[SuitTally, ...]:
    groups = in_order(view.plays), view.hand, view.shown(1 - view.seat), view.unseen
    return tuple(
        SuitTally(suit, *(tuple(card for card in group if card.suit is suit) for group in groups))
        for suit in Suit
    )
