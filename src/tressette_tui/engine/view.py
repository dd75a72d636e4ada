"""What one player may know."""

from dataclasses import dataclass
from functools import cached_property

from tressette_tui.engine.cards import DECK, Card, in_order
from tressette_tui.engine.declarations import Declaration, declarations_made
from tressette_tui.engine.match import Result
from tressette_tui.engine.rules import STANDARD, Rules, checked_seat
from tressette_tui.engine.tricks import PublicState, playable

Cards = tuple[Card, ...]


@dataclass(frozen=True)
class View(PublicState):
    """One seat's hand and what both players have seen: the contents of a bot request.

    `drawn` and `declared` hold, for each seat, only cards that were shown.
    """

    seat: int
    hand: Cards
    plays: Cards = ()
    rules: Rules = STANDARD
    drawn: tuple[Cards, Cards] = ((), ())
    declared: tuple[Cards, Cards] = ((), ())

    def __post_init__(self) -> None:
        checked_seat(self.seat)
        # Sorted, so that two views of the same cards compare equal.
        object.__setattr__(self, "hand", in_order(self.hand))
        object.__setattr__(self, "declared", tuple(in_order(cards) for cards in self.declared))

    @cached_property
    def legal(self) -> Cards:
        """The cards that this player may play: none when it is not their turn."""
        return playable(self.hand, self.led) if self.turn == self.seat else ()

    @cached_property
    def out(self) -> Cards:
        """The cards in the other hand or the monte."""
        gone = {*self.hand, *self.plays}
        return tuple(card for card in DECK if card not in gone)

    @property
    def other_count(self) -> int:
        """How many cards the other player holds."""
        return len(self.out) - self.monte_count

    def shown(self, seat: int) -> Cards:
        """The cards that a seat has shown and still holds."""
        return in_order({*self.drawn[checked_seat(seat)], *self.declared[seat]} - {*self.plays})

    @cached_property
    def unseen(self) -> Cards:
        """The cards still out that the other player has not shown."""
        shown = self.shown(1 - self.seat)
        return tuple(card for card in self.out if card not in shown)

    def declarations(self, seat: int) -> tuple[Declaration, ...]:
        if not self.declared[checked_seat(seat)]:
            return ()
        drawn = self.drawn[seat] if self.rules.drawn_declarations else ()
        return declarations_made({*self.declared[seat]} - {*drawn}, drawn, self.plays)

    @property
    def just_declared(self) -> list[tuple[int, Declaration]]:
        """The declarations made at this moment, each with its seat.

        A seat makes its dealt ones at its first turn, and drawn ones straight after the draw.
        """
        if not self.tricks:
            seats = [self.turn]
        elif self.led:
            seats = []
        else:
            seats = [self.turn, 1 - self.turn]
        return [
            (seat, made)
            for seat in seats
            for made in self.declarations(seat)
            if made.trick == len(self.tricks)
        ]

    @cached_property
    def result(self) -> Result:
        """The score so far."""
        first, second = (sum(made.points for made in self.declarations(seat)) for seat in (0, 1))
        return Result(self.rules, self.thirds, (first, second))
