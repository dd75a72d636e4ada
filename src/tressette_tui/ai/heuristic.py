"""The default opponent: firm rules narrow the cards, and weighted terms pick among the rest."""

from tressette_tui.ai.choice import Choice
from tressette_tui.ai.heuristic_terms import Terms, lead_terms, reply_terms
from tressette_tui.ai.heuristic_weights import WEIGHTS
from tressette_tui.ai.knowledge import Knowledge
from tressette_tui.engine import Card, View


def choose(view: View) -> Choice:
    if len(view.legal) == 1:
        return Choice(view.legal[0], "only-card")
    known = Knowledge(view)
    weights = WEIGHTS[situation(view)]
    scores = {
        card: sum(weights[name] * value for name, value in terms.items())
        for card, terms in options(known).items()
    }
    card = max(scores, key=scores.__getitem__)
    return Choice(card, _reply_reason(card, view.led) if view.led else _lead_reason(card, known))


def situation(view: View) -> str:
    """Which weights apply. Long suits and the lead matter far more once the monte is empty."""
    return ("reply" if view.led else "lead") + ("-early" if view.monte_count else "-late")


def options(known: Knowledge) -> dict[Card, Terms]:
    """The cards that the firm rules allow, each with what speaks for and against it."""
    if led := known.view.led:
        return {card: reply_terms(card, led, known) for card in _replies(known.view, led)}
    return {card: lead_terms(card, known) for card in _leads(known)}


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
    # While the monte lasts, a worthless trick is not worth a 3 or a 2.
    if view.monte_count and not led.thirds and discards:
        winners = [card for card in winners if card.rank not in "32"]
    return winners + discards


def _lead_reason(card: Card, known: Knowledge) -> str:
    hand = known.view.hand
    if card.rank == "A":
        return "ace-suit-exhausted" if known.exhausted(card.suit) else "only-aces"
    if not known.chance_beaten(card):
        return "sure-winner"
    if not known.view.monte_count and any(not known.chance_beaten(kept) for kept in hand):
        return "keep-for-last-trick"
    if sum(held.suit is card.suit for held in hand) >= 4:
        return "long-suit"
    return "safest-lead" if card.thirds else "low-lead"


def _reply_reason(card: Card, led: Card) -> str:
    if not card.beats(led):
        return "give-up-least" if card.thirds else "give-up-low"
    if card.rank == "A":
        return "take-with-ace"
    return "take-points" if card.thirds or led.thirds else "take-lead"
