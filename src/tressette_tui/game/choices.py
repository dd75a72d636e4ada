"""What a player has chosen: remembered in the store, or given as a flag for this run."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import TypeVar

from tressette_tui.storage import Store, StoredDeal

T = TypeVar("T", bound=str)


class Choices:
    """A flag holds for its run, until the player chooses otherwise. A choice is remembered."""

    def __init__(self, store: Store, flags: Mapping[str, str | None]) -> None:
        self.store = store
        self._flags = {name: value for name, value in flags.items() if value}

    def get(self, name: str, allowed: Collection[T], default: T) -> T:
        """The flag's value, or else the stored one. The default if that is not among `allowed`."""
        value = self._flags.get(name) or self.store.setting(name)
        return next((choice for choice in allowed if choice == value), default)

    def is_on(self, name: str, default: bool = True) -> bool:
        return self.get(name, ("on", "off"), "on" if default else "off") == "on"

    def choose(self, name: str, value: str) -> None:
        self._flags.pop(name, None)
        self.store.remember(name, value)


@dataclass(frozen=True)
class StartOptions:
    """The flags about the game. None is one that was not given."""

    opponent: str | None = None
    rules_name: str | None = None
    target: int | None = None
    declarations: str | None = None  # one of `DECLARING`
    number: int | None = None
    seat: int | None = None
    new: bool = False
    calling_out: bool = False

    @property
    def flags(self) -> dict[str, str | None]:
        """For `Choices`. A choice under the traditional rules implies them."""
        implied = self.target or self.declarations or self.calling_out
        return {
            "opponent": self.opponent,
            "rules": "traditional" if implied else self.rules_name,
            "target": str(self.target) if self.target else None,
            "declarations": self.declarations,
            "calling-out": "on" if self.calling_out else None,
        }

    def can_resume(self, last: StoredDeal) -> bool:
        """Whether the game with this last deal is what the flags ask for."""
        if self.new or (last.finished and self.number is not None):
            return False
        return (
            self.flags["rules"] in (None, last.rules.name)
            and self.declarations in (None, last.rules.declaring)
            and (last.rules.calling_out or not self.calling_out)
            and self.opponent in (None, last.opponent)
            and self.target in (None, last.target)
            and self.number in (None, last.number)
            and self.seat in (None, 1 - last.seat if last.finished else last.seat)
        )
