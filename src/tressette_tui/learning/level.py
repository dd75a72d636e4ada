"""A player's level: the thirds that they give up in a deal. Lower is better."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

from tressette_tui.ai import MOST_GIVEN_UP
from tressette_tui.coach import VERSION
from tressette_tui.learning.topics import Topic
from tressette_tui.storage import Store
from tressette_tui.storage.learning import StoredGrade

# Against the heuristic, from `python -m tests.benchmarks.level`.
LADDER = {"beginner": 8.1, "heuristic": 5.5, "expert": 3.5, "master": 0.1}
WINDOW = 20  # the level rests on so many of the latest deals

_REMEMBERED = 1000  # deals, for the plot and for practice
_Z = 1.9  # standard errors, for an interval that holds 9 times in 10 with a little to spare
# A deal's variance is about this multiple of the level. The guess weighs as much as so many deals.
_USUAL_SPREAD, _SPREAD_DEALS = 1.8, 6
_LEAST = 0.25  # of a deal: a card or two before conceding say nothing of a whole one
_TRUSTED = 3  # deals: with fewer, an opponent takes the rest to be a beginner's
_WORTH_NAMING, _SECOND_SHARE = 0.25, 0.5  # thirds a deal, and the share of the costliest


class Level(NamedTuple):
    deals: int
    given_up: float
    low: float
    high: float


def level_of(grades: Sequence[StoredGrade]) -> Level:
    """A deal counts by its share. The interval is a score interval: better players vary less."""
    weight = sum(grade.share for grade in grades)
    mean = sum(grade.given_up for grade in grades) / weight
    squares = sum((grade.given_up - mean * grade.share) ** 2 / grade.share for grade in grades)
    seen = squares / mean if mean else 0
    spread = (_USUAL_SPREAD * _SPREAD_DEALS + seen) / (_SPREAD_DEALS + len(grades) - 1)
    shift = _Z**2 * spread / weight / 2
    reach = sqrt(shift * (2 * mean + shift))
    return Level(len(grades), mean, max(0.0, mean + shift - reach), mean + shift + reach)


@dataclass(frozen=True)
class Progress:
    grades: Sequence[StoredGrade]  # newest first

    @classmethod
    def of(cls, store: Store, deals: int = _REMEMBERED) -> "Progress":
        return cls(store.learning.grades(VERSION, deals))

    @property
    def level(self) -> Level | None:
        return self.level_before(0)

    def level_before(self, deals: int) -> Level | None:
        """As it stood so many deals ago."""
        grades = self.grades[deals : deals + WINDOW]
        return level_of(grades) if sum(grade.share for grade in grades) >= _LEAST else None

    def over_time(self, points: int) -> list[float]:
        """The level at evenly spaced deals, from the first to the latest."""
        last, points = len(self.grades) - 1, min(points, len(self.grades))
        ago = (round(last * point / max(1, points - 1)) for point in reversed(range(points)))
        return [level.given_up for level in map(self.level_before, ago) if level]

    @property
    def change(self) -> float | None:
        """Since the deals before the level's, if it is more than chance. Below 0 is a gain."""
        now, before = self.level, self.level_before(WINDOW)
        if not (now and before):
            return None
        chance = sqrt(sum((level.high - level.low) ** 2 for level in (now, before))) / 2
        change = now.given_up - before.given_up
        return change if abs(change) > chance else None

    @property
    def costliest(self) -> list[tuple[Topic, float]]:
        """The one or two kinds of error that cost most, in thirds a deal."""
        grades, costs = self.grades[:WINDOW], defaultdict[str | None, float](float)
        weight = sum(grade.share for grade in grades)
        for error in (error for grade in grades for error in grade.errors):
            costs[error.topic] += error.cost / weight
        ranked = sorted(((topic, costs[topic]) for topic in Topic), key=lambda each: -each[1])
        least = max(_WORTH_NAMING, _SECOND_SHARE * ranked[0][1])
        return [(topic, cost) for topic, cost in ranked[:2] if cost >= least]

    @property
    def to_match(self) -> float:
        """What an even opponent, or a fitting puzzle, should assume that the player gives up."""
        grades = self.grades[:WINDOW]
        weight = sum(grade.share for grade in grades)
        missing = max(0, _TRUSTED - weight)
        total = sum(grade.given_up for grade in grades) + missing * LADDER["beginner"]
        return round(float(min(total / (weight + missing), MOST_GIVEN_UP)), 1)
