"""What a view implies about the other player's hand."""

from collections.abc import Iterable
from functools import cached_property

from tressette_tui.engine import DECK, Card, Suit, View
from tressette_tui.engine.declarations import declarations_in
from tressette_tui.engine.rules import DRAWING_TRICKS, HAND_SIZE

BY_SUIT = {suit: tuple(card for card in DECK if card.suit is suit) for suit in Suit}


class Knowledge:
    """The chance that the other player holds any given card.

    It tracks the suits that each face-down card in their hand cannot be of.
    Failing to follow a suit rules that suit out for the cards held then, and for no card drawn
    later. Chances rest on that and on the cards shown: nothing is read into the other player's
    choices, or into a declaration not made. A chance of 0 or 1 is always true.
    """

    def __init__(self, view: View) -> None:
        self.view = view
        other = 1 - view.seat
        self._shown = frozenset(view.shown(other))
        self._failed_in: dict[Suit, int] = {}
        face_up = {*view.drawn[other], *view.declared[other]}
        # Oldest first, so each card's ruled-out suits include those of every card after it.
        shown_from_deal = face_up.difference(view.drawn[other])
        backs: list[frozenset[Suit]] = [frozenset()] * (HAND_SIZE - len(shown_from_deal))
        for trick in view.tricks:
            card = trick.card_of(other)
            if card.suit is not trick.lead.suit:
                self._failed_in[trick.lead.suit] = trick.number
                backs = [suits | {trick.lead.suit} for suits in backs]
            if card not in face_up:
                _turn_over(backs, card)
            if trick.number <= DRAWING_TRICKS and not view.rules.shown_draws:
                backs.append(frozenset())
        if view.led and view.leader == other and view.led not in face_up:
            _turn_over(backs, view.led)
        self._backs = backs

    def draws_since_void(self, suit: Suit) -> int | None:
        """Cards drawn since the other player last failed to follow the suit; None if never."""
        if suit not in self._failed_in:
            return None
        return max(0, min(len(self.view.tricks), DRAWING_TRICKS) - self._failed_in[suit] + 1)

    def exhausted(self, suit: Suit) -> bool:
        """Whether the other player lately failed to follow the suit, or cannot hold its 3 or 2."""
        draws = self.draws_since_void(suit)
        three, two = BY_SUIT[suit][:2]
        return (draws is not None and draws <= 1) or not (three in self._out or two in self._out)

    def partners(self, card: Card) -> tuple[Card, ...]:
        """The other cards in hand with which it would be declared, given one more draw."""
        view = self.view
        if not (view.rules.drawn_declarations and view.monte_count and card.rank in "32A"):
            return ()
        for drawn in (each for each in view.unseen if each.rank in "32A" and self.chance(each) < 1):
            for made in declarations_in((*view.hand, drawn)):
                if {card, drawn} <= {*made.cards}:
                    return tuple(each for each in made.cards if each not in (card, drawn))
        return ()

    @cached_property
    def held(self) -> tuple[Card, ...]:
        """The cards that the other player surely holds: all of them once the monte is empty."""
        return tuple(card for card in self.view.out if self.chance(card) == 1)

    def chance(self, card: Card) -> float:
        """The chance that the other player holds this card."""
        return self.chance_of_any((card,))

    def chance_to_follow(self, suit: Suit) -> float:
        return self.chance_of_any(BY_SUIT[suit])

    def chance_beaten(self, card: Card) -> float:
        """The chance that the other player could take this card, were it led."""
        return self.chance_of_any(BY_SUIT[card.suit][: 9 - card.strength])

    def chance_of_any(self, cards: Iterable[Card]) -> float:
        """The chance that the other player holds at least one of these cards."""
        wanted = self._out.intersection(cards)
        if not wanted or not wanted.isdisjoint(self._shown):
            return float(bool(wanted))
        none = 1.0
        for ruled_out, choices in self._choices:
            hits = sum(card.suit not in ruled_out for card in wanted) if ruled_out else len(wanted)
            if hits >= choices:
                return 1.0
            none *= 1 - hits / choices
        return 1 - none

    @cached_property
    def _out(self) -> frozenset[Card]:
        return frozenset(self.view.out)

    @cached_property
    def _choices(self) -> list[tuple[frozenset[Suit], int]]:
        """Each face-down card's ruled-out suits, and how many cards it could be after the older."""
        unseen = self.view.unseen
        open_to = {
            suits: sum(card.suit not in suits for card in unseen) for suits in {*self._backs}
        }
        return [(suits, open_to[suits] - older) for older, suits in enumerate(self._backs)]


def _turn_over(backs: list[frozenset[Suit]], card: Card) -> None:
    """Removes the oldest face-down card that could be the one played: the safest assumption."""
    suit = card.suit
    for place, ruled_out in enumerate(backs):
        if suit not in ruled_out:
            del backs[place]
            return
