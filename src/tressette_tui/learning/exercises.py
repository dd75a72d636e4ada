"""A position to solve, from the puzzles, the lessons or the player's own deals.

The functions that ask the coach or the solver are slow, so screens run them in the background.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from tressette_tui.ai.ending import Ending, best_card
from tressette_tui.coach.grades import Graded
from tressette_tui.engine import Card, Deal, Suit, View
from tressette_tui.engine.rules import DRAWING_TRICKS

LONGEST_ENDING = 7  # cards in hand


@dataclass(frozen=True)
class Exercise:
    """One card to find, or an ending that is short enough to play out."""

    name: str
    deal: Deal  # with the learner to play
    rival: Card  # a wrong card that tempts, with which the coach compares the right one
    topic: str | None = None
    answers: tuple[Card, ...] = ()  # if there are none, any card that the coach calls no error
    difficulty: int = 0  # of a puzzle, from 1

    @property
    def view(self) -> View:
        return self.deal.view(self.deal.turn)

    @property
    def is_ending(self) -> bool:
        return len(self.view.hand) <= LONGEST_ENDING

    def with_suits(self, suits: Sequence[Suit]) -> "Exercise":
        """The same position, with each suit in the order of `Suit` changed to one of these."""
        changed = dict(zip(Suit, suits, strict=True))

        def moved(cards: Sequence[Card]) -> tuple[Card, ...]:
            return tuple(Card(card.rank + changed[card.suit]) for card in cards)

        deal = Deal(moved(self.deal.deck), self.deal.rules).play_all(moved(self.deal.plays))
        return replace(self, deal=deal, rival=moved([self.rival])[0], answers=moved(self.answers))


@cache
def lines_of(file: str) -> tuple[tuple[str, ...], ...]:
    """Of a file beside this one: topic, difficulty, deal number, plays, answers and rival."""
    lines = Path(__file__).with_name(file).read_text(encoding="ascii").splitlines()
    return tuple(tuple(line.split()) for line in lines if not line.startswith("#"))


def name_of(line: Sequence[str]) -> str:
    return f"puzzle:{line[2]}:{len(line[3]) // 2}"


def has_monte(line: Sequence[str]) -> bool:
    return len(line[3]) // 2 < 2 * DRAWING_TRICKS


def exercise_from(line: Sequence[str]) -> Exercise:
    topic, difficulty, number, plays, answers, rival = line
    deal = Deal.numbered(int(number)).play_all(_cards(plays))
    return Exercise(name_of(line), deal, Card(rival), topic, _cards(answers), int(difficulty))


def _cards(text: str) -> tuple[Card, ...]:
    """No cards are written as a dash."""
    return tuple(Card(text[at : at + 2]) for at in range(0, len(text) - 1, 2))


def goal(view: View) -> int:
    """In an ending, the thirds that the player can make sure of in all."""
    return max(Ending.of(view).values().values())


def defence(view: View) -> Card:
    """The card that holds the learner to the fewest thirds, and leaves most room to go wrong."""
    ending = Ending.of(view)
    return best_card(ending, ending.values())


def judge(exercise: Exercise, tried: Sequence[tuple[View, Card]]) -> tuple[bool, Graded]:
    """Whether these cards solve it, and the grade that explains why.

    That is the grade of the first wrong card, or else of the card that tempts.
    """
    from tressette_tui.coach.review import grade

    for view, card in tried:
        if exercise.answers and not exercise.is_ending:
            wrong = card not in exercise.answers
        else:
            wrong = grade(view, card).is_error
        if wrong:
            return False, grade(view, card)
    return True, grade(exercise.view, exercise.rival)
