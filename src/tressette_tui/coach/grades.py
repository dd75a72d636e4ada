"""What a review gives, as data. This module needs no NumPy."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from tressette_tui.ai import book
from tressette_tui.coach.reasons import Comparison, Why
from tressette_tui.engine import Card, Deal, View

MISTAKE, BLUNDER = 1.2, 2.5  # thirds
_MOMENTS = 3


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    NO_DIFFERENCE = "no-difference"  # it gives thirds away, but they were lost anyway
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    FORCED = "forced"


@dataclass(frozen=True)
class Graded:
    view: View  # before the card
    card: Card
    best: Card
    grade: Grade
    cost: float  # in thirds: expected while the monte lasts, and exact after it
    value: float  # before the card: the chance of winning, or the points under traditional rules
    lost: float  # of that value
    comparison: Comparison | None  # with the best card, unless this is it
    threw_win: bool  # an ending that was won is now lost, against best play

    @property
    def index(self) -> int:
        """The card's place in the deal's plays."""
        return len(self.view.plays)

    @property
    def trick(self) -> int:
        return self.index // 2 + 1

    @property
    def exact(self) -> bool:
        return not self.view.monte_count

    @property
    def is_error(self) -> bool:
        return self.grade in (Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)

    @property
    def maxim(self) -> str | None:
        """The id of the maxim that an error breaks while the monte lasts."""
        if not self.is_error:
            return None
        broken = book.read(self.view).broken
        # A maxim that the best card breaks too is not what went wrong.
        return broken.get(self.card) if broken.get(self.card) != broken.get(self.best) else None

    @property
    def reason(self) -> Why | None:
        """The kind of error, or why giving thirds away was no error."""
        explained = self.is_error or self.grade is Grade.NO_DIFFERENCE
        return self.comparison.why if self.comparison and explained else None


@dataclass(frozen=True)
class Luck:
    """A result, split into thirds gained or lost. The four parts add up to `taken` less 17.5."""

    taken: int
    deal: float
    draws: float
    own_play: float
    other_play: float


def cards_of(deal: Deal, seat: int, until: int | None = None) -> list[tuple[View, Card]]:
    """A seat's cards before the play `until`, each with what its player could see."""
    plays = ((deal.rewound(index), card) for index, card in enumerate(deal.plays[:until]))
    return [(before.view(seat), card) for before, card in plays if before.turn == seat]


def choices_of(deal: Deal, seat: int, until: int | None = None) -> list[tuple[View, Card]]:
    """As `cards_of`, without the cards that were forced."""
    return [(view, card) for view, card in cards_of(deal, seat, until) if len(view.legal) > 1]


def moments(grades: Iterable[Graded]) -> list[Graded]:
    """The errors that mattered most: first any that threw the win away, then the dearest."""
    errors = (graded for graded in grades if graded.is_error)
    return sorted(errors, key=lambda graded: (not graded.threw_win, -graded.cost))[:_MOMENTS]


def lesson_of(grades: Sequence[Graded], called_too_soon: bool = False) -> str | None:
    """The maxim whose breaches cost most in a deal, or else counting if the ending had errors.

    A false call costs more than any card, and no lesson is about it.
    """
    if called_too_soon:
        return None
    costs: dict[str, float] = {}
    for graded in grades:
        if maxim := graded.maxim:
            costs[maxim] = costs.get(maxim, 0) + graded.cost
    miscounted = any(graded.is_error and graded.exact for graded in grades)
    return max(costs, key=costs.__getitem__, default="counting" if miscounted else None)
