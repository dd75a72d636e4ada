"""Checks that a view can arise, by building a deck for it and playing its cards in the engine."""

from itertools import combinations

from tressette_tui.engine import DECK, Card, Deal, View
from tressette_tui.engine.declarations import declarations_made
from tressette_tui.engine.rules import DRAWING_TRICKS, HAND_SIZE, TRICKS


def could_arise(view: View) -> bool:
    find = _with_shown_draws if view.rules.shown_draws else _with_hidden_draws
    received = [find(view, seat) for seat in (0, 1)]
    drawing = view.tricks[:DRAWING_TRICKS]
    if any(len(cards) != HAND_SIZE + len(drawing) for cards in received):
        return False
    deck = received[0][:HAND_SIZE] + received[1][:HAND_SIZE]
    for place, trick in enumerate(drawing, HAND_SIZE):
        deck += received[trick.winner][place], received[1 - trick.winner][place]
    deck += [card for card in DECK if card not in deck]
    try:
        return Deal(tuple(deck), view.rules).play_all(view.plays).view(view.seat) == view
    except ValueError:
        return False


def _with_hidden_draws(view: View, seat: int) -> list[Card]:
    """The cards that a seat received, in order. Each arrives as early as its suit allows."""
    due = _played(view, seat)
    due |= dict.fromkeys(view.hand if seat == view.seat else view.out, TRICKS + 1)
    not_before = {card: _last_void(view, seat, card, trick) for card, trick in due.items()}
    received = []
    # The trick after which each card arrives, which is 0 for a dealt one.
    arrivals = [0] * HAND_SIZE + [trick.number for trick in view.tricks[:DRAWING_TRICKS]]
    for time in arrivals:
        if card := next((card for card, first in not_before.items() if first <= time), None):
            received.append(card)
            del not_before[card]
    return received


def _with_shown_draws(view: View, seat: int) -> list[Card]:
    """A seat's dealt cards, then its draws. Unknown ones are chosen to add no declaration."""
    own = seat == view.seat
    known = {*_played(view, seat), *view.declared[seat], *(view.hand if own else ())}
    dealt = sorted(known.difference(view.drawn[seat]))
    spare = [card for card in view.unseen if not own and not _last_void(view, seat, card, TRICKS)]
    dealt += [card for card in spare if card.rank not in "32A"][: max(0, HAND_SIZE - len(dealt))]
    high = [card for card in spare if card.rank in "32A"]
    has_declared = view.rules.declarations and len(view.plays) >= seat
    declared = view.declarations(seat)
    drawn = view.drawn[seat] if view.rules.drawn_declarations else ()
    for extra in combinations(high, max(0, HAND_SIZE - len(dealt))):
        cards = [*dealt, *extra]
        if not has_declared or declarations_made(cards, drawn, view.plays) == declared:
            return [*cards, *view.drawn[seat]]
    return []


def _played(view: View, seat: int) -> dict[Card, int]:
    """A seat's cards in the order played, each with its trick's number."""
    played = {trick.card_of(seat): trick.number for trick in view.tricks}
    if view.led and view.leader == seat:
        played[view.led] = len(view.tricks) + 1
    return played


def _last_void(view: View, seat: int, card: Card, due: int) -> int:
    """The last trick before `due` in which the seat showed that it could not hold the card."""
    suit = card.suit
    for trick in reversed(view.tricks[: due - 1]):
        if trick.leader != seat and trick.lead.suit is suit and trick.reply.suit is not suit:
            return trick.number
    return 0
