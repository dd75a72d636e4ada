"""The plain facts about playing a card, each list with the most telling first."""

from collections.abc import Iterator

from tressette_tui.ai.ending import Ending
from tressette_tui.ai.knowledge import Knowledge
from tressette_tui.coach.reasons import Reason, Why
from tressette_tui.engine import Card, View

_TOPS = ("3", "2")
_FIGURES = ("K", "Q", "J")
_LONG = 3  # cards
_FORESEEN = 6  # tricks, within which the fight for the last one is traced


def about(why: Why, card: Card, *others: Card) -> Reason:
    return Reason(why, card.suit, (card, *others))


def merits(known: Knowledge, card: Card) -> Iterator[Reason]:
    view = known.view
    if _catches_ace(known, card):
        yield about(Why.CATCHES_ACE, card)
    if view.led:
        yield from _reply_merits(view, view.led, card)
    else:
        yield from _lead_merits(known, card)


def _reply_merits(view: View, led: Card, card: Card) -> Iterator[Reason]:
    winners = [held for held in view.legal if held.beats(led)]
    tops = [held for held in winners if held.rank in _TOPS]
    if card in winners and card.rank == "A":
        yield about(Why.ACE_HOME, card)
    if card in winners and card.rank in _FIGURES:
        yield about(Why.FIGURE_HOME, card)
    if winners and card == winners[-1]:
        yield about(Why.TAKES_TRICK, card)
    if tops and card not in tops and led.rank != "A":
        yield about(Why.KEEPS_TOP, card, *tops)
    if winners and card not in winners:
        yield about(Why.LEAVES_LEAD, card)
    if not card.thirds:
        yield about(Why.WORTHLESS, card)
    if not winners and card.strength == min(held.strength for held in view.legal):
        yield about(Why.WEAKEST, card)


def _lead_merits(known: Knowledge, card: Card) -> Iterator[Reason]:
    suits = [held.suit for held in known.view.hand]
    sure = known.chance_beaten(card) == 0
    if sure and card.rank == "A":
        yield about(Why.ACE_SAFE, card)
    if known.draws_since_void(card.suit) in (0, 1):
        yield about(Why.SUIT_EXHAUSTED, card)
    if sure:
        yield about(Why.SURE_WINNER, card)
    longest = suits.count(card.suit) >= max(_LONG, *map(suits.count, suits))
    if longest and known.chance_to_follow(card.suit):
        yield about(Why.LONG_SUIT, card)
    threats = _threats(known, card)
    if card.rank != "A" and threats and all(threat.rank in (*_TOPS, "A") for threat in threats):
        yield about(Why.FORCES_TOP, card, *threats)
    if not card.thirds:
        yield about(Why.WORTHLESS, card)


def drawbacks(known: Knowledge, card: Card) -> Iterator[Reason]:
    view = known.view
    if not view.led and card.rank == "A" and known.chance_beaten(card):
        yield about(Why.ACE_EXPOSED, card, *_threats(known, card))
    if view.led and card.thirds and not card.beats(view.led):
        yield about(Why.GIVES_THIRDS, card)
    if card.rank in _TOPS and not _catches_ace(known, card):
        yield about(Why.TOP_SPENT, card)
    left = [held for held in view.hand if held.suit == card.suit and held != card]
    if len(left) == 1 and left[0].strength > max(card.strength, 5) and _threats(known, left[0]):
        yield about(Why.UNGUARDS, card, left[0])


def _threats(known: Knowledge, card: Card) -> list[Card]:
    """The higher cards of the suit that the other player may hold."""
    return [out for out in known.view.out if out.beats(card) and known.chance(out)]


def _catches_ace(known: Knowledge, card: Card) -> bool:
    view, ace = known.view, Card("A" + card.suit)
    if not card.beats(ace):
        return False
    if view.led:
        return view.led == ace
    guards = (out for out in view.out if out.suit == card.suit and out != ace)
    return known.chance(ace) == 1 and known.chance_of_any(guards) == 0


def takes_last_trick(view: View, card: Card) -> bool | None:
    """Whether every line of best play gives it to this player, or none does. Else None."""
    if view.monte_count or len(view.hand) > _FORESEEN:
        return None
    start = Ending.of(view).after(card)
    value, layer = start.value(0), {start}
    while any(ending.legal for ending in layer):
        reached = {ending.after(card) for ending in layer for card in ending.legal}
        layer = {ending for ending in reached if ending.value(value) == value}
    winners = {ending.my_turn for ending in layer}
    return winners.pop() if len(winners) == 1 else None
