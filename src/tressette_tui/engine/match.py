"""A match: deals played until one player has the target in points."""

from dataclasses import dataclass, replace

from tressette_tui.engine.result import Result
from tressette_tui.engine.rules import checked_seat

TARGETS = (21, 31, 41, 51)


@dataclass(frozen=True)
class Match:
    """Players change seats each deal. Player 0 is the one who led the first."""

    target: int = TARGETS[0]
    results: tuple[Result, ...] = ()

    def seat(self, player: int, deal: int) -> int:
        """Where a player sits in the deal with this index."""
        return (checked_seat(player) + deal) % 2

    @property
    def points(self) -> tuple[int, int]:
        """By player."""
        first, second = (
            sum(result.points[self.seat(player, deal)] for deal, result in enumerate(self.results))
            for player in (0, 1)
        )
        return first, second

    @property
    def winner(self) -> int | None:
        """The player who has won, or None while another deal is needed."""
        first, second = self.points
        if max(first, second) < self.target or first == second:
            return None
        return int(second > first)

    def after(self, result: Result) -> "Match":
        if self.winner is not None:
            raise ValueError("the match is over")
        return replace(self, results=(*self.results, result))
