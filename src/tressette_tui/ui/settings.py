"""The player's settings. A flag holds for its run; a choice made in the game is remembered."""

from collections.abc import Collection, Mapping
from typing import NamedTuple, TypeVar

from tressette_tui.ai import DEFAULT_LEVEL, LEVELS
from tressette_tui.engine import Rules
from tressette_tui.engine.match import TARGETS
from tressette_tui.engine.rules import RULE_SETS
from tressette_tui.game import Setup
from tressette_tui.storage import Store
from tressette_tui.text.arabic import MODES, Mode
from tressette_tui.text.catalogue import LANGUAGES, read_as
from tressette_tui.text.names import NAMINGS
from tressette_tui.text.system_language import system_language

T = TypeVar("T", bound=str)


class Pace(NamedTuple):
    """In seconds."""

    reply: float
    trick: float
    draw: float
    declaration: float
    guard: float = 0.2  # playing keys are ignored for so long after the hand changes


PACES = {
    "slow": Pace(0.9, 2.4, 3.0, 4.0),
    "normal": Pace(0.5, 1.3, 1.8, 2.8),
    "fast": Pace(0.2, 0.6, 1.0, 1.8),
    "instant": Pace(0, 0, 0, 0, 0),
}
_SWITCH = ("on", "off")


class Settings:
    def __init__(
        self,
        store: Store,
        flags: Mapping[str, str | None],
        terminal_kind: str = "other",
        detected: Mode = "visual",
        language: str | None = None,
    ) -> None:
        """`language` is the default when the system's is not the player's, as in a browser."""
        self._store, self._detected = store, detected
        self._default_language = language or system_language(LANGUAGES)
        self._flags = {name: value for name, value in flags.items() if value}
        self._known: dict[str, str | None] = {}
        self.bidi_key = f"bidi:{terminal_kind}"
        read_as(self)

    @property
    def language(self) -> str:
        return self._get("language", LANGUAGES, self._default_language)

    @property
    def names(self) -> str:
        return self._get("names", NAMINGS, "arabic" if self.language == "ar" else "italian")

    @property
    def speed(self) -> str:
        return self._get("speed", PACES, "normal")

    @property
    def pace(self) -> Pace:
        return PACES[self.speed]

    @property
    def bidi(self) -> Mode:
        return self._get("bidi", MODES, self._detected)

    @property
    def show_known(self) -> bool:
        return self._get("known-cards", _SWITCH, "on") == "on"

    @property
    def declarations(self) -> bool:
        return self._get("declarations", _SWITCH, "on") == "on"

    @property
    def setup(self) -> Setup:
        rules = RULE_SETS[self._get("rules", RULE_SETS, "standard")]
        return Setup(
            self._get("opponent", LEVELS, DEFAULT_LEVEL),
            Rules(rules.traditional, rules.declarations and self.declarations),
            int(self._get("target", [str(target) for target in TARGETS], str(TARGETS[0]))),
        )

    def choose(self, name: str, value: str) -> None:
        key = self._key(name)
        self._flags.pop(name, None)
        self._known[key] = value
        self._store.remember(key, value)

    def first_time(self, name: str) -> bool:
        """True once, ever, for each name."""
        first = self._store.setting(f"seen:{name}") is None
        if first:
            self._store.remember(f"seen:{name}", "yes")
        return first

    def _key(self, name: str) -> str:
        if name == "names":
            return f"names:{self.language}"
        return self.bidi_key if name == "bidi" else name

    def _get(self, name: str, allowed: Collection[T], default: T) -> T:
        """A value that this release does not know gives the default, as `--bidi auto` does."""
        key = self._key(name)
        if key not in self._known:
            self._known[key] = self._store.setting(key)
        value = self._flags.get(name, self._known[key])
        return next((choice for choice in allowed if choice == value), default)
