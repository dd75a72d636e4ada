"""A deal: a deck, the rules and the cards played. All else is derived."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property, reduce

from tressette_tui.engine.cards import DECK, Card, in_order
from tressette_tui.engine.declarations import Declaration, declarations_made
from tressette_tui.engine.match import Result
from tressette_tui.engine.rules import DRAWING_TRICKS, HAND_SIZE, STANDARD, Rules, checked_seat
from tressette_tui.engine.tricks import PublicState, playable
from tressette_tui.engine.view import Cards, View

DEAL_NUMBERS = 10**12


class Fault(StrEnum):
    """Why the rules refuse a card."""

    DEAL_OVER = "deal-over"
    NOT_HELD = "not-held"
    MUST_FOLLOW = "must-follow"


class IllegalCard(ValueError):
    """A card that the rules refuse. `legal` holds those that they allow."""

    def __init__(self, card: Card, fault: Fault, legal: Cards) -> None:
        super().__init__(card, fault, legal)
        self.card, self.fault, self.legal = card, fault, legal

    def __str__(self) -> str:
        if self.fault is Fault.DEAL_OVER:
            return f"{self.card} comes after the last trick"
        if self.fault is Fault.NOT_HELD:
            return f"the player does not hold {self.card}"
        suit = self.legal[0].suit.name.lower()
        return f"{self.card} does not follow {suit}, and the player holds {' '.join(self.legal)}"


@dataclass(frozen=True)
class Deal(PublicState):
    """`deck` is seat 0's ten cards, seat 1's ten, then the monte from the top."""

    deck: Cards = field(repr=False)  # so that no log or traceback shows the hidden cards
    rules: Rules = STANDARD
    plays: Cards = field(default=(), init=False)

    def __post_init__(self) -> None:
        deck = tuple(map(Card, self.deck))
        if in_order(deck) != DECK:
            raise ValueError("a deck holds each of the 40 cards once")
        object.__setattr__(self, "deck", deck)

    @classmethod
    def numbered(cls, number: int, rules: Rules = STANDARD) -> "Deal":
        """The same number gives the same deck in every release."""
        if not 0 <= number < DEAL_NUMBERS:
            raise ValueError(f"a deal's number is from 0 to {DEAL_NUMBERS - 1}")
        deck = sorted(DECK, key=lambda card: hashlib.sha256(f"{number}:{card}".encode()).digest())
        return cls(tuple(deck), rules)

    def dealt(self, seat: int) -> Cards:
        start = checked_seat(seat) * HAND_SIZE
        return self.deck[start : start + HAND_SIZE]

    def drawn(self, seat: int) -> Cards:
        """The cards that a seat has drawn, in order. A trick's winner draws first."""
        checked_seat(seat)
        monte = self.deck[2 * HAND_SIZE :]
        return tuple(
            monte[2 * index if trick.winner == seat else 2 * index + 1]
            for index, trick in enumerate(self.tricks[:DRAWING_TRICKS])
        )

    def hand(self, seat: int) -> Cards:
        return in_order({*self.dealt(seat), *self.drawn(seat)}.difference(self.plays))

    @property
    def monte(self) -> Cards:
        return self.deck[len(self.deck) - self.monte_count :]

    @cached_property
    def legal(self) -> Cards:
        """The cards that the seat whose turn it is may play."""
        return playable(self.hand(self.turn), self.led)

    def declarations(self, seat: int) -> tuple[Declaration, ...]:
        """A seat's declarations. It makes the dealt ones when its first turn comes."""
        before_first_turn = len(self.plays) < checked_seat(seat)
        if before_first_turn or not self.rules.declarations:
            return ()
        drawn = self.drawn(seat) if self.rules.drawn_declarations else ()
        return declarations_made(self.dealt(seat), drawn, self.plays)

    @property
    def result(self) -> Result:
        """The score so far, which is final once the deal is finished."""
        first, second = (sum(made.points for made in self.declarations(seat)) for seat in (0, 1))
        return Result(self.rules, self.thirds, (first, second))

    def view(self, seat: int) -> View:
        drawn = (self.drawn(0), self.drawn(1)) if self.rules.shown_draws else ((), ())
        declared = self._declared(0), self._declared(1)
        return View(seat, self.hand(seat), self.plays, self.rules, drawn, declared)

    def play(self, card: str) -> "Deal":
        """The deal after this card. Raises `UnknownCard` or `IllegalCard`."""
        card = Card(card)
        if card in self.legal:
            return self._with((*self.plays, card))
        if self.finished:
            raise IllegalCard(card, Fault.DEAL_OVER, self.legal)
        held = card in self.hand(self.turn)
        raise IllegalCard(card, Fault.MUST_FOLLOW if held else Fault.NOT_HELD, self.legal)

    def play_all(self, cards: Iterable[str]) -> "Deal":
        return reduce(Deal.play, cards, self)

    def rewound(self, plays: int = 0) -> "Deal":
        """The deal as it stood after this many cards."""
        return self._with(self.plays[:plays])

    def _declared(self, seat: int) -> Cards:
        return tuple({card for made in self.declarations(seat) for card in made.cards})

    def _with(self, plays: Cards) -> "Deal":
        # Skips __init__: the deck has been checked, and so have these plays.
        deal = object.__new__(Deal)
        vars(deal).update(deck=self.deck, rules=self.rules, plays=plays)
        return deal
