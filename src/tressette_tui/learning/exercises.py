"""A position to solve, from the puzzles, the lessons or the player's own deals.

The functions that ask the coach or the solver are slow, so screens run them in the background.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tressette_tui.ai.book import read
from tressette_tui.ai.ending import Ending
from tressette_tui.engine import Card, Deal, Suit, View
from tressette_tui.engine.cards import DECK
from tressette_tui.engine.rules import DRAWING_TRICKS

LONGEST_ENDING = 7  # cards in hand


@dataclass(frozen=True)
class Exercise:
    """One card to find, or an ending that is short enough to play out."""

    name: str
    deal: Deal  # with the learner to play
    topic: str | None = None
    answers: tuple[Card, ...] = ()  # if there are none, any card that the coach calls no error
    change: tuple[Card, ...] = ()  # in the second of a pair: the first one's card, and its own

    @property
    def view(self) -> View:
        return self.deal.view(self.deal.turn)

    @property
    def is_ending(self) -> bool:
        return len(self.view.hand) <= LONGEST_ENDING

    def with_cards(self, instead: Mapping[Card, Card]) -> "Exercise":
        """The same position, with these cards in each other's places."""

        def moved(cards: Sequence[Card]) -> tuple[Card, ...]:
            return tuple(instead.get(card, card) for card in cards)

        deal = Deal(moved(self.deal.deck), self.deal.rules).play_all(moved(self.deal.plays))
        return replace(self, deal=deal, answers=moved(self.answers), change=moved(self.change))

    def with_suits(self, suits: Sequence[Suit]) -> "Exercise":
        """With each suit, in the order of `Suit`, changed to one of these."""
        changed = dict(zip(Suit, suits, strict=True))
        return self.with_cards({card: Card(card.rank + changed[card.suit]) for card in DECK})


class Puzzle(NamedTuple):
    """A line of `puzzles.txt` or `lessons.txt`: one position, or a pair that differ in a card."""

    topic: str
    difficulty: str
    number: str
    plays: str
    answers: str
    change: str = ""
    changed_answers: str = ""

    @property
    def name(self) -> str:
        return f"puzzle:{self.number}:{len(self.plays) // 2}"

    @property
    def has_monte(self) -> bool:
        return len(self.plays) // 2 < 2 * DRAWING_TRICKS

    def exercises(self) -> list[Exercise]:
        deal = Deal.numbered(int(self.number)).play_all(_cards(self.plays))
        first = Exercise(self.name, deal, self.topic, _cards(self.answers))
        if not self.change:
            return [first]
        old, new = _cards(self.change)
        second = first.with_cards({old: new, new: old})
        # The second is about the maxim that now rules out the book's card for the first.
        topic = read(second.view).broken.get(read(first.view).cards[0])
        answers = _cards(self.changed_answers)
        return [first, Exercise(f"{self.name}:2", second.deal, topic, answers, (old, new))]


@cache
def puzzles_in(file: str) -> tuple[Puzzle, ...]:
    lines = Path(__file__).with_name(file).read_text(encoding="ascii").splitlines()
    return tuple(Puzzle(*line.split()) for line in lines if not line.startswith("#"))


def _cards(text: str) -> tuple[Card, ...]:
    """Cards written without spaces. A lone dash stands for none."""
    return tuple(Card(text[at : at + 2]) for at in range(0, len(text) - 1, 2))


def goal(view: View) -> int:
    """In an ending, the thirds that the player can make sure of in all."""
    return max(Ending.of(view).values().values())


def is_right(exercise: Exercise, view: View, card: Card) -> bool:
    """`view` is the exercise's own, or in an ending a later one."""
    if exercise.answers and view == exercise.view:
        return card in exercise.answers
    from tressette_tui.coach.appraisal import appraise

    return not appraise(view).is_error(card)
