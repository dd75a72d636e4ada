"""What speaks for and against a card, as named numbers for the heuristic to weigh."""

from tressette_tui.ai.knowledge import BY_SUIT, Knowledge
from tressette_tui.engine import Card

Terms = dict[str, float]


def lead_terms(card: Card, known: Knowledge) -> Terms:
    suit = BY_SUIT[card.suit]
    ace = suit[2]
    beaten = known.chance_beaten(card)
    ace_there = known.chance(ace)
    # An ace with no other card of its suit beside it must fall under a 3 or a 2.
    ace_bare = known.chance_of_any(suit) - known.chance_of_any(c for c in suit if c != ace)
    return {
        "keeps the lead": 1 - beaten,
        "thirds brought home": (1 - beaten) * card.thirds,
        "thirds put at risk": beaten * card.thirds,
        "runs into the ace": ace_there * ace.beats(card),
        "catches the ace": (1 - beaten) * ace_bare * card.beats(ace),
        "can be followed": known.chance_to_follow(card.suit),
        "clears the way for own ace": beaten * (ace in known.view.hand),
        **_parting_terms(card, known),
    }


def reply_terms(card: Card, led: Card, known: Knowledge) -> Terms:
    takes = card.beats(led)
    kept = [held for held in known.view.hand if held != card]
    winners = sum(not known.chance_beaten(held) for held in kept) if takes else 0
    return {
        "takes the lead": takes,
        "takes the lead with winners to cash": winners / max(1, len(kept)),
        "thirds captured": takes * led.thirds,
        "thirds brought home": takes * card.thirds,
        "thirds given away": (not takes) * card.thirds,
        "throws a winner away": 0 if takes else 1 - known.chance_beaten(card),
        **_parting_terms(card, known),
    }


def _parting_terms(card: Card, known: Knowledge) -> Terms:
    """What the hand is like without this card."""
    view, suit = known.view, BY_SUIT[card.suit]
    kept = [held for held in suit if held in view.hand and held != card]
    out = [other for other in suit if other in view.out]
    stronger = sum(other.beats(kept[0]) for other in out) if kept else 0
    top = not any(other.beats(card) for other in out)
    return {
        "strength": card.strength / 9,
        "spends a 3 or 2": card.rank in "32",
        "spends a 3 or 2 before the ace is out": card.rank in "32" and suit[2] in out,
        "length of the suit": len(kept) / 3,
        "cards of the suit still out": len(out) / 3,
        "empties the suit": not kept,
        "bares an ace": kept == [suit[2]] and stronger > 0,
        "unguards a stopper": len(kept) == stronger > 0,
        "keeps control of the suit": bool(kept) and not stronger,
        "gives up control of the suit": top and bool(out) and (stronger > 0 or not kept),
        "keeps a winner for the last trick": len(view.hand) <= 4 and _has_winner(card, known),
    }


def _has_winner(without: Card, known: Knowledge) -> bool:
    """Whether another card held is sure to win in a suit that the other player has."""
    return any(
        card != without and known.chance_to_follow(card.suit) and not known.chance_beaten(card)
        for card in known.view.hand
    )
