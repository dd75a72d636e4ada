"""The two rule sets, and the numbers that they share."""

from dataclasses import dataclass

HAND_SIZE = 10
TRICKS = 20
DRAWING_TRICKS = 10
LAST_TRICK_THIRDS = 3
TOTAL_THIRDS = 35
WINNING_THIRDS = 18


def checked_seat(seat: int) -> int:
    if seat not in (0, 1):
        raise ValueError(f"a seat is 0 or 1, not {seat!r:.40}")
    return seat


@dataclass(frozen=True)
class Rules:
    traditional: bool = False
    declarations: bool = False

    def __post_init__(self) -> None:
        if self.declarations and not self.traditional:
            raise ValueError("declarations belong to the traditional rules")

    @property
    def name(self) -> str:
        return "traditional" if self.traditional else "standard"

    @property
    def shown_draws(self) -> bool:
        """Each card drawn from the monte is shown to the other player."""
        return self.traditional

    @property
    def whole_points(self) -> bool:
        """Thirds are rounded down to points, which add up over a match."""
        return self.traditional


STANDARD = Rules()
TRADITIONAL = Rules(traditional=True, declarations=True)
RULE_SETS = {rules.name: rules for rules in (STANDARD, TRADITIONAL)}
