"""A contest's score. The two deals of a deck share their luck, so the deck is the sample."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist

from tressette_tui.engine import Result

_Z = NormalDist().inv_cdf(0.975)
_FEWEST_DECKS = 10  # with fewer, the spread of the margins is itself a guess


@dataclass
class Tally:
    """Each pair is [bot A, bot B]. Counts are integers, so the decks' order cannot matter."""

    wins: list[int] = field(default_factory=lambda: [0, 0])
    thirds: list[int] = field(default_factory=lambda: [0, 0])
    scores: list[int] = field(default_factory=lambda: [0, 0])  # points, in thirds of one
    _net_wins: Counter[int] = field(default_factory=Counter)  # decks, by A's lead in wins on them
    _net_scores: Counter[int] = field(default_factory=Counter)  # likewise, by its lead in score

    def add(self, results: Sequence[Result]) -> None:
        """Counts one deck: its result with the first bot in seat 0, and then in seat 1."""
        wins_lead, score_lead = self.wins[0] - self.wins[1], self.scores[0] - self.scores[1]
        for swap, result in enumerate(results):
            for seat in (0, 1):
                thirds, bot = result.thirds[seat], seat ^ swap
                self.wins[bot] += result.winner == seat
                self.thirds[bot] += thirds
                self.scores[bot] += 3 * result.points[seat] if result.rules.whole_points else thirds
        self._net_wins[self.wins[0] - self.wins[1] - wins_lead] += 1
        self._net_scores[self.scores[0] - self.scores[1] - score_lead] += 1

    @property
    def decks(self) -> int:
        return self._net_wins.total()

    @property
    def deals(self) -> int:
        return 2 * self.decks

    @property
    def ties(self) -> int:
        return self.deals - sum(self.wins)

    @property
    def mean_thirds(self) -> list[float]:
        return [thirds / self.deals for thirds in self.thirds]

    @property
    def mean_points(self) -> list[float]:
        return [score / (3 * self.deals) for score in self.scores]

    @property
    def win_rate(self) -> float:
        """The first bot's share of the deals, with a tie as half a win."""
        return (self.wins[0] + self.ties / 2) / self.deals

    @property
    def win_rate_interval(self) -> tuple[float, float]:
        """The 95% interval, after Agresti and Coull: about two lost and two won decks are added,
        so that a clean sweep or a short run never looks certain."""
        shares = [(0.5 + net / 4, float(count)) for net, count in sorted(self._net_wins.items())]
        shares += [(0, _Z**2 / 2), (1, _Z**2 / 2)]
        mean, variance = _moments(shares)
        reach = _Z * sqrt(variance / (self.decks + _Z**2))
        return max(0.0, mean - reach), min(1.0, mean + reach)

    @property
    def margin(self) -> float:
        """The first bot's lead in points a deal."""
        return (self.scores[0] - self.scores[1]) / (3 * self.deals)

    @property
    def margin_interval(self) -> tuple[float, float] | None:
        """The 95% interval by Student's t, or None after too few decks."""
        if self.decks < _FEWEST_DECKS:
            return None
        _, variance = _moments([(net / 6, n) for net, n in sorted(self._net_scores.items())])
        free = self.decks - 1
        # The series for t's quantile, good to 0.005 from nine degrees of freedom.
        t = _Z + (_Z**3 + _Z) / (4 * free) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * free**2)
        reach = t * sqrt(variance / free)
        return self.margin - reach, self.margin + reach


def _moments(counted: Sequence[tuple[float, float]]) -> tuple[float, float]:
    """The mean and variance of values, each given with how often it came."""
    total = sum(count for _, count in counted)
    mean = sum(value * count for value, count in counted) / total
    return mean, sum((value - mean) ** 2 * count for value, count in counted) / total
