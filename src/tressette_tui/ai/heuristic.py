"""The default opponent: firm rules narrow the cards, and weighted terms pick among the rest."""

from collections.abc import Container

from tressette_tui.ai.choice import Choice
from tressette_tui.ai.ending import Ending
from tressette_tui.ai.heuristic_weights import LEAD_WEIGHTS, REPLY_WEIGHTS
from tressette_tui.ai.knowledge import BY_SUIT, Knowledge
from tressette_tui.engine import Card, View

Terms = dict[str, float]  # what speaks for and against a card, as named numbers


def choose(view: View) -> Choice:
    if len(view.legal) == 1:
        return Choice(view.legal[0])
    weights, late = REPLY_WEIGHTS if view.led else LEAD_WEIGHTS, not view.monte_count
    scores = {
        card: sum(weights[name][late] * value for name, value in terms.items())
        for card, terms in options(Knowledge(view)).items()
    }
    return Choice(_lowest_equal(max(scores, key=scores.__getitem__), scores))


def options(known: Knowledge) -> dict[Card, Terms]:
    """The cards that the firm rules allow, each with what speaks for and against it."""
    view = known.view
    cards = _replies(view, view.led) if view.led else _leads(known)
    if view.rules.drawn_declarations:
        cards = [card for card in cards if not known.partners(card)] or cards
    if len(view.hand) == 2:
        cards = [card for card in cards if _wins_last_trick(Ending.of(view).after(card))] or cards
    if view.led:
        return {card: _reply_terms(card, view.led, known) for card in cards}
    return {card: _lead_terms(card, known) for card in cards}


def _leads(known: Knowledge) -> list[Card]:
    """The cards that it may lead: an ace only if its suit is exhausted, or it has only aces."""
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
    # While the monte lasts, keep a 3 or 2 if the trick is worthless or a lower card wins it.
    cheap = [card for card in winners if card.rank not in "32"]
    if view.monte_count and (cheap or (discards and not led.thirds)):
        winners = cheap
    return winners + discards


def _wins_last_trick(ending: Ending) -> bool:
    """Whether the player takes the last trick however the remaining cards are played."""
    if not ending.legal:
        return ending.my_turn  # the winner of a trick is on turn
    return all(_wins_last_trick(ending.after(card)) for card in ending.legal)


def _lowest_equal(card: Card, allowed: Container[Card]) -> Card:
    """The lowest of the adjacent cards worth the same thirds, which a person would play."""
    for lower in BY_SUIT[card.suit][10 - card.strength :]:
        if lower not in allowed or lower.thirds != card.thirds:
            break
        card = lower
    return card


def _lead_terms(card: Card, known: Knowledge) -> Terms:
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


def _reply_terms(card: Card, led: Card, known: Knowledge) -> Terms:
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
    """The terms that describe the hand once this card has left it."""
    view, suit = known.view, BY_SUIT[card.suit]
    kept = [held for held in suit if held in view.hand and held != card]
    out = [other for other in suit if other in view.out]
    stronger = sum(other.beats(kept[0]) for other in out) if kept else 0
    last_cards = [held for held in view.hand if held != card] if len(view.hand) <= 4 else []
    winning = [held.suit for held in last_cards if not known.chance_beaten(held)]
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
        "keeps a winner for the last trick": any(map(known.chance_to_follow, winning)),
    }
