"""A player's level: the thirds that they would give up in a deal against the heuristic.

A strong opponent leaves fewer turns with much at stake, and so fewer chances to go wrong. The
turns are therefore sorted into kinds, and each kind counts as often as it comes against the
heuristic, whoever the opponent was.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from tressette_tui.ai import MOST_GIVEN_UP
from tressette_tui.learning.topics import TOPICS, topic_named
from tressette_tui.storage import Store
from tressette_tui.storage.learning import StoredGrade, StoredTurn

# These three tables are from `python -m tests.benchmarks.level`.
LADDER = {"beginner": 8.1, "heuristic": 5.5, "expert": 3.5, "book": 1.2, "master": 0.1}
# For each kind of turn, how many a deal has, and the thirds that are at stake in one.
HOW_OFTEN: tuple[float, ...] = (0.15, 1.86, 2.53, 0.82, 0.83, 1.26, 1.27, 0.41)
HOW_OFTEN += (0.93, 0.17, 0.74, 2.1, 1.0, 0.45, 0.69, 1.65)
USUAL_STAKE: tuple[float, ...] = (0.16, 0.37, 0.68, 1.42, 0.06, 0.34, 0.75, 1.41)
USUAL_STAKE += (0.0, 0.32, 0.68, 1.83, 0.0, 0.32, 0.66, 1.78)
WINDOW = 20  # the level rests on so many of the latest deals

_STAKES = (0.2, 0.5, 1)  # the thirds at which one kind of turn ends and the next begins
_USUAL_TURNS = 3  # each kind starts with so many turns at the player's overall rate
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


class Habit(NamedTuple):
    """How a player does by a topic, in the deals that the level rests on."""

    kept: int
    broken: int  # only errors count: the book has exceptions
    cost: float  # thirds a deal


def kind_of(turn: StoredTurn) -> int:
    """By monte or ending, then by leading or following, then by the stake."""
    return 8 * (turn.place >= 20) + 4 * (turn.place % 2) + bisect(_STAKES, turn.stake)


def _scale(grades: Iterable[StoredGrade]) -> float:
    """What these deals would have cost against the heuristic, for each third that they did."""
    costs, deals, stakes = defaultdict[int, list[float]](list), 0.0, 0.0
    for grade in grades:
        deals += grade.share
        for turn in grade.turns:
            costs[kind_of(turn)].append(turn.cost)
            stakes += turn.stake
    total = sum(map(sum, costs.values()))
    if not (total and stakes):
        return 1
    means = (
        (sum(costs[kind]) + _USUAL_TURNS * stake * total / stakes)
        / (len(costs[kind]) + _USUAL_TURNS)
        for kind, stake in enumerate(USUAL_STAKE)
    )
    return sum(often * mean for often, mean in zip(HOW_OFTEN, means, strict=True)) * deals / total


def level_of(grades: Sequence[StoredGrade]) -> Level:
    """A deal counts by its share. The interval is a score interval: better players vary less."""
    scale = _scale(grade for grade in grades if grade.turns)
    deals = [(grade.given_up * (scale if grade.turns else 1), grade.share) for grade in grades]
    weight = sum(share for _, share in deals)
    mean = sum(given_up for given_up, _ in deals) / weight
    squares = sum((given_up - mean * share) ** 2 / share for given_up, share in deals)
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
        return cls(store.learning.grades(deals))

    @cached_property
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

    @cached_property
    def habits(self) -> dict[str, Habit]:
        """For each topic that has come up, in the book's order."""
        grades = self.grades[:WINDOW] if self.level else ()
        weight = sum(grade.share for grade in grades)
        kept = Counter(maxim for g in grades for turn in g.turns for maxim in turn.kept)
        broken = Counter(error.topic for g in grades if g.turns for error in g.errors)
        costs = defaultdict[str | None, list[float]](list)
        for error in (error for grade in grades for error in grade.errors):
            costs[topic_named(error.topic)].append(error.cost)
        return {
            topic: Habit(kept[topic], broken[topic], sum(costs[topic]) / weight)
            for topic in TOPICS
            if kept[topic] or costs[topic]
        }

    @property
    def costliest(self) -> list[tuple[str, float]]:
        """The one or two topics that cost most, in thirds a deal."""
        costs = Counter({topic: habit.cost for topic, habit in self.habits.items()})
        least = max(_WORTH_NAMING, _SECOND_SHARE * max(costs.values(), default=0))
        return [(topic, cost) for topic, cost in costs.most_common(2) if cost >= least]

    @property
    def to_match(self) -> float:
        """What an even opponent, or a fitting puzzle, should assume that the player gives up."""
        grades = self.grades[:WINDOW]
        known = min(1, sum(grade.share for grade in grades) / _TRUSTED)
        own = level_of(grades).given_up if grades else 0
        return round(float(min(known * own + (1 - known) * LADDER["beginner"], MOST_GIVEN_UP)), 1)
