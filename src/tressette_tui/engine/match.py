"""The score of a deal, and of a match: deals played until a player reaches the target."""

from dataclasses import dataclass, replace

from tressette_tui.engine.rules import TOTAL_THIRDS, Rules, checked_seat

TARGETS = (21, 31, 41, 51)


@dataclass(frozen=True)
class Result:
    """A deal's score. Each pair is seat 0's, then seat 1's."""

    rules: Rules
    thirds: tuple[int, int]
    declared: tuple[int, int] = (0, 0)  # in points
    called_out: int | None = None  # the seat that has won the match by calling out

    @property
    def points(self) -> tuple[int, int]:
        """Thirds rounded down to points, plus declarations."""
        return self.thirds[0] // 3 + self.declared[0], self.thirds[1] // 3 + self.declared[1]

    @property
    def winner(self) -> int | None:
        """The seat that called out rightly or has the higher score. None if they are level."""
        if self.called_out is not None:
            return self.called_out
        first, second = self.points if self.rules.whole_points else self.thirds
        return None if first == second else int(second > first)

    def conceded_by(self, seat: int) -> "Result":
        """The score if this seat gives up: the other gets every third not yet taken."""
        kept = self.thirds[checked_seat(seat)]
        rest = TOTAL_THIRDS - kept
        return replace(self, thirds=(rest, kept) if seat else (kept, rest))

    def called_by(self, seat: int, needed: int) -> "Result":
        """The score if this seat calls out. With fewer than `needed` points it loses all thirds."""
        if self.points[seat] >= needed:
            return replace(self, called_out=seat)
        return replace(self, thirds=(0, 0)).conceded_by(seat)

    def swapped(self) -> "Result":
        """With the seats exchanged."""
        out = None if self.called_out is None else 1 - self.called_out
        return Result(self.rules, self.thirds[::-1], self.declared[::-1], out)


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
        """Player 0's total, then player 1's."""
        first, second = (
            sum(result.points[self.seat(player, deal)] for deal, result in enumerate(self.results))
            for player in (0, 1)
        )
        return first, second

    @property
    def winner(self) -> int | None:
        """The player who has won, or None while another deal is needed."""
        if self.results and (out := self.results[-1].called_out) is not None:
            return int(out != self.seat(0, len(self.results) - 1))
        first, second = self.points
        if max(first, second) < self.target or first == second:
            return None
        return int(second > first)

    def needed(self, player: int) -> int:
        """The points that a player lacks to reach the target."""
        return max(0, self.target - self.points[player])

    def after(self, result: Result) -> "Match":
        if self.winner is not None:
            raise ValueError("the match is over")
        return replace(self, results=(*self.results, result))
