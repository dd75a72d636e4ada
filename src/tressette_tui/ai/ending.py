"""The exact ending: once the monte is empty, the other hand is the cards not yet seen."""

from dataclasses import dataclass
from fractions import Fraction

from tressette_tui.ai.choice import Choice
from tressette_tui.ai.ending_search import at_stake, leader_takes
from tressette_tui.engine import Card, View
from tressette_tui.engine.rules import LAST_TRICK_THIRDS
from tressette_tui.engine.tricks import playable


@dataclass(frozen=True)
class Ending:
    """A position with the monte empty, from the side of a player who has `taken` thirds."""

    mine: tuple[Card, ...]
    theirs: tuple[Card, ...]
    taken: int
    my_turn: bool
    led: Card | None

    @classmethod
    def of(cls, view: View) -> "Ending":
        if view.monte_count:
            raise ValueError("the ending starts when the monte is empty")
        return cls(view.hand, view.out, view.thirds[view.seat], view.turn == view.seat, view.led)

    @property
    def legal(self) -> tuple[Card, ...]:
        return playable(self.mine if self.my_turn else self.theirs, self.led)

    def after(self, card: Card) -> "Ending":
        mine = tuple(held for held in self.mine if held != card)
        theirs = tuple(held for held in self.theirs if held != card)
        if self.led is None:
            return Ending(mine, theirs, self.taken, not self.my_turn, card)
        won = card.beats(self.led) == self.my_turn
        pot = self.led.thirds + card.thirds + LAST_TRICK_THIRDS * (not mine)
        return Ending(mine, theirs, self.taken + pot * won, won, None)

    def value(self, guess: int) -> int:
        """This player's final thirds with best play by both. `guess` changes only the speed."""
        if self.led is not None:
            values = (self.after(card).value(guess) for card in self.legal)
            return max(values) if self.my_turn else min(values)
        if self.my_turn:
            return self.taken + leader_takes(self.mine, self.theirs, guess - self.taken)
        most = self.taken + at_stake(self.theirs, self.mine)
        return most - leader_takes(self.theirs, self.mine, most - guess)

    def values(self) -> dict[Card, int]:
        """The value after each legal card."""
        guess = self.taken + at_stake(self.mine, self.theirs) // 2
        values = {}
        for card in self.legal:
            values[card] = guess = self.after(card).value(guess)
        return values


def _value_if_they_err(ending: Ending, value: int) -> Fraction:
    """The mean value if the other player's next card were picked at random."""
    if ending.my_turn or not ending.legal:
        return Fraction(value)
    return Fraction(
        sum(ending.after(card).value(value) for card in ending.legal), len(ending.legal)
    )


def best_card(ending: Ending, values: dict[Card, int]) -> Card:
    """Of the cards that take most thirds, the one most open to a wrong reply, then the weakest."""
    most = max(values.values())
    best = [card for card, value in values.items() if value == most]
    if len(best) == 1:
        return best[0]
    return max(
        best, key=lambda card: (_value_if_they_err(ending.after(card), most), -card.strength)
    )


def choose(view: View) -> Choice:
    if len(view.legal) == 1:
        return Choice(view.legal[0])
    ending = Ending.of(view)
    return Choice(best_card(ending, ending.values()))
