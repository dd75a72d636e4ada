"""The two rule sets and the house rules, and the numbers that they share."""

from dataclasses import dataclass

HAND_SIZE = 10
TRICKS = 20
DRAWING_TRICKS = 10
LAST_TRICK_THIRDS = 3
TOTAL_THIRDS = 35
WINNING_THIRDS = 18
DECLARING = ("dealt", "drawn", "off")


def checked_seat(seat: int) -> int:
    if seat not in (0, 1):
        raise ValueError(f"a seat is 0 or 1, not {seat!r:.40}")
    return seat


@dataclass(frozen=True)
class Rules:
    traditional: bool = False
    declarations: bool = False
    drawn_declarations: bool = False  # a house rule: a draw can complete a declaration
    calling_out: bool = False  # a house rule: the leader can claim the match in mid-deal

    def __post_init__(self) -> None:
        if self.declarations and not self.traditional:
            raise ValueError("declarations belong to the traditional rules")
        if self.drawn_declarations and not self.declarations:
            raise ValueError("drawn declarations need declarations")
        if self.calling_out and not self.traditional:
            raise ValueError("calling out belongs to the traditional rules")

    @classmethod
    def at_home(cls, declaring: str, calling_out: bool) -> "Rules":
        """Traditional rules with these choices. `declaring` is one of `DECLARING`."""
        return cls(True, declaring != "off", declaring == "drawn", calling_out)

    @property
    def declaring(self) -> str:
        if self.drawn_declarations:
            return "drawn"
        return "dealt" if self.declarations else "off"

    @property
    def house(self) -> bool:
        """Whether a house rule is on. A program that does not know them must refuse the game."""
        return self.drawn_declarations or self.calling_out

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
