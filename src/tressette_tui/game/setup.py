"""What kind of game to play: the player's standing choice, and this run's flags."""

from dataclasses import dataclass

from tressette_tui.ai import DEFAULT_LEVEL
from tressette_tui.engine import STANDARD, Rules
from tressette_tui.engine.match import TARGETS
from tressette_tui.engine.rules import RULE_SETS
from tressette_tui.storage import StoredDeal


@dataclass(frozen=True)
class Setup:
    """`target` matters only under rules that are played as a match."""

    opponent: str = DEFAULT_LEVEL
    rules: Rules = STANDARD
    target: int = TARGETS[0]


@dataclass(frozen=True)
class Asked:
    """None is a flag that was not given. A target or declarations imply traditional rules."""

    opponent: str | None = None
    rules_name: str | None = None
    target: int | None = None
    declarations: bool | None = None
    number: int | None = None
    seat: int | None = None
    new: bool = False

    def applied_to(self, preferred: Setup) -> Setup:
        opponent, target = self.opponent or preferred.opponent, self.target or preferred.target
        return Setup(opponent, self._rules(preferred.rules), target)

    def allows(self, last: StoredDeal) -> bool:
        """Whether the game with this last deal is what the flags ask for."""
        if self.new or (last.finished and self.number is not None):
            return False
        return (
            self._rules(last.rules) == last.rules
            and self.opponent in (None, last.opponent)
            and self.target in (None, last.target)
            and self.number in (None, last.number)
            and self.seat in (None, 1 - last.seat if last.finished else last.seat)
        )

    def _rules(self, otherwise: Rules) -> Rules:
        if self.declarations is not None:
            return Rules(traditional=True, declarations=self.declarations)
        name = "traditional" if self.target else self.rules_name or otherwise.name
        return otherwise if name == otherwise.name else RULE_SETS[name]
