"""The score of a deal."""

from dataclasses import dataclass

from tressette_tui.engine.rules import Rules


@dataclass(frozen=True)
class Result:
    """Each pair is by seat."""

    rules: Rules
    thirds: tuple[int, int]
    declared: tuple[int, int] = (0, 0)  # in points

    @property
    def points(self) -> tuple[int, int]:
        """Thirds rounded down to points, plus declarations."""
        return self.thirds[0] // 3 + self.declared[0], self.thirds[1] // 3 + self.declared[1]

    @property
    def winner(self) -> int | None:
        """The seat with the higher score under these rules, or None if they are level."""
        first, second = self.points if self.rules.whole_points else self.thirds
        return None if first == second else int(second > first)
