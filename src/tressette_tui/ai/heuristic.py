"""The default opponent: firm rules narrow the cards, and weighted terms pick among the rest."""

from collections.abc import Container
from itertools import permutations

from tressette_tui.ai.choice import Choice
from tressette_tui.ai.heuristic_terms import Terms, lead_terms, reply_terms
from tressette_tui.ai.heuristic_weights import WEIGHTS
from tressette_tui.ai.knowledge import BY_SUIT, Knowledge
from tressette_tui.engine import Card, View
from tressette_tui.engine.tricks import playable


def choose(view: View) -> Choice:
    if len(view.legal) == 1:
        return Choice(view.legal[0], "only-card")
    known = Knowledge(view)
    weights = WEIGHTS[situation(view)]
    scores = {
        card: sum(weights[name] * value for name, value in terms.items())
        for card, terms in options(known).items()
    }
    card = _lowest_equal(max(scores, key=scores.__getitem__), scores)
    if _secures_last_trick(card, view):
        return Choice(card, "last-trick")
    return Choice(card, _reply_reason(card, view.led) if view.led else _lead_reason(card, known))


def situation(view: View) -> str:
    """Which weights apply. Long suits and the lead matter far more once the monte is empty."""
    return ("reply" if view.led else "lead") + ("-early" if view.monte_count else "-late")


def options(known: Knowledge) -> dict[Card, Terms]:
    """The cards that the firm rules allow, each with what speaks for and against it."""
    view = known.view
    cards = _replies(view, view.led) if view.led else _leads(known)
    cards = [card for card in cards if _secures_last_trick(card, view)] or cards
    if view.led:
        return {card: reply_terms(card, view.led, known) for card in cards}
    return {card: lead_terms(card, known) for card in cards}


def _leads(known: Knowledge) -> list[Card]:
    """Hold an ace until its suit is exhausted, or only aces are left."""
    hand = known.view.hand
    return [card for card in hand if card.rank != "A" or known.exhausted(card.suit)] or [*hand]


def _replies(view: View, led: Card) -> list[Card]:
    winners = [card for card in view.legal if card.beats(led)]
    losers = [card for card in view.legal if card not in winners]
    # Give up a 4-7 if there is one, and an ace only if there is nothing else.
    discards = (
        [card for card in losers if not card.thirds]
        or [card for card in losers if card.rank != "A"]
        or ([] if winners else losers)
    )
    # While the monte lasts, spend a 3 or 2 neither on a worthless trick nor where less will do.
    cheap = [card for card in winners if card.rank not in "32"]
    if view.monte_count and (cheap or (discards and not led.thirds)):
        winners = cheap
    return winners + discards


def _secures_last_trick(card: Card, view: View) -> bool:
    """With two cards left: whether the one kept is then sure to take the last trick."""
    if len(view.hand) != 2:
        return False
    (kept,) = (held for held in view.hand if held != card)
    if view.led:
        (last,) = view.out
        return not last.beats(kept) if card.beats(view.led) else kept.beats(last)
    return all(
        kept.beats(last) if reply.beats(card) else not last.beats(kept)
        for reply, last in permutations(view.out)
        if reply in playable(view.out, card)
    )


def _lowest_equal(card: Card, allowed: Container[Card]) -> Card:
    """Neighbours of one value do the same job, and a person would play the lowest."""
    for lower in BY_SUIT[card.suit][10 - card.strength :]:
        if lower not in allowed or lower.thirds != card.thirds:
            break
        card = lower
    return card


def _lead_reason(card: Card, known: Knowledge) -> str:
    hand = known.view.hand
    if card.rank == "A":
        return "ace-suit-exhausted" if known.exhausted(card.suit) else "only-aces"
    if not known.chance_beaten(card):
        return "sure-winner"
    if not known.view.monte_count and any(not known.chance_beaten(kept) for kept in hand):
        return "keep-winners"
    if sum(held.suit is card.suit for held in hand) >= 4:
        return "long-suit"
    return "safest-lead" if card.thirds else "low-lead"


def _reply_reason(card: Card, led: Card) -> str:
    if not card.beats(led):
        return "give-up-least" if card.thirds else "give-up-low"
    if card.rank == "A":
        return "take-with-ace"
    return "take-points" if card.thirds or led.thirds else "take-lead"
