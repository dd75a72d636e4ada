"""A player's level: the thirds that they would give up in a deal against the heuristic.

The opponent decides how much is at stake, and how often the obvious card is a trap. So turns are
sorted into kinds, the player's rate in each is the share of its stakes that they gave up, and the
level is what those rates would cost against the heuristic.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from tressette_tui.ai import MOST_GIVEN_UP
from tressette_tui.engine import Card, View
from tressette_tui.learning.topics import TOPICS, topic_named
from tressette_tui.storage import Store
from tressette_tui.storage.learning import StoredGrade, StoredTurn

# These figures are from `python -m tests.benchmarks.level`.
LADDER = {"beginner": 8.2, "heuristic": 5.3, "expert": 3.4, "book": 0.9, "master": 0.1}
# The thirds at stake in a deal against the heuristic, in each kind of turn.
STAKES = (0.88, 2.66, 0.37, 1.37, 0.29, 0.0, 1.6, 3.47, 0.13, 0.58, 2.36, 0.39)
WINDOW = 20  # the level rests on so many of the latest deals

_TRAP = 0.75  # of the stake, which the obvious card then costs
_PRIOR = 1.0  # thirds: each kind starts with this stake, given up at the rate of its half of a deal
# Errors spend the cards on which later stakes rest, so a weak player meets less than `STAKES`.
_LESS_AT_STAKE = (0.93, 0.021)
_REMEMBERED = 1000  # deals, for the plot and for practice
_Z = 1.9  # standard errors, for an interval that holds 9 times in 10 with a little to spare
# A deal's variance is about this multiple of the level. The guess weighs as much as so many deals.
_USUAL_SPREAD, _SPREAD_DEALS = 1.8, 6
_LEAST_SHARE = 0.25  # of a deal: a card or two before conceding say nothing of a whole one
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


def turn_of(view: View, card: Card, costs: Mapping[Card, float]) -> StoredTurn:
    """A card's turn, with its kind and its stake. `costs` has each legal card.

    The kinds go by monte or ending, then by leading, following with a winner or following without
    one, and last by whether the obvious card is a trap.
    """
    winners = [each for each in costs if view.led and each.beats(view.led)]
    obvious = winners or [min(costs, key=lambda each: (each.thirds, each.strength))]
    stake = fmean(costs.values())
    kind = 0 if view.monte_count else 6
    if view.led:
        kind += 2 if winners else 4
    if fmean(costs[each] for each in obvious) >= _TRAP * stake:
        kind += 1
    return StoredTurn(kind, round(stake, 3), round(costs[card], 3))


def against_heuristic(turns: Iterable[StoredTurn]) -> float:
    """The thirds that a whole deal would cost a player who plays these turns so."""
    stakes, costs, total = [0.0] * len(STAKES), [0.0] * len(STAKES), 0.0
    for turn in turns:
        stakes[turn.kind] += turn.stake
        costs[turn.kind] += turn.cost
    overall = sum(costs) / (sum(stakes) or 1)
    for half in (range(6), range(6, 12)):
        cost, stake = sum(costs[kind] for kind in half), sum(stakes[kind] for kind in half)
        rate = (cost + _PRIOR * overall) / (stake + _PRIOR)
        total += sum(STAKES[k] * (costs[k] + _PRIOR * rate) / (stakes[k] + _PRIOR) for k in half)
    return total / (_LESS_AT_STAKE[0] + _LESS_AT_STAKE[1] * total)


def level_of(grades: Sequence[StoredGrade]) -> Level:
    """The level over these deals, each weighted by its share.

    The interval is a score interval, since better players vary less.
    """
    known = [grade for grade in grades if grade.turns]  # one without turns is not rescaled
    fair = against_heuristic(turn for grade in known for turn in grade.turns)
    scale = fair * sum(g.share for g in known) / (sum(g.given_up for g in known) or 1)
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
        return level_of(grades) if sum(grade.share for grade in grades) >= _LEAST_SHARE else None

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
        for grade in grades:
            for error in grade.errors:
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
