"""A player's settings for the screen: language, card names, speed and the like."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from tressette_tui.game.choices import Choices
from tressette_tui.storage import Store
from tressette_tui.text.arabic import MODES, Mode
from tressette_tui.text.catalogue import LANGUAGES
from tressette_tui.text.names import NAMINGS
from tressette_tui.text.system_language import system_language


class Pace(NamedTuple):
    """How long the table pauses, in seconds."""

    reply: float
    trick: float
    draw: float
    declaration: float
    guard: float = 0.2  # playing keys and taps are ignored for so long after the turn begins
    slide: float = 0  # for one card to cross the table; other motions are measured by it
    win: float = 0


PACES = {
    "slow": Pace(0.9, 2.4, 3.0, 4.0, slide=0.19, win=2.0),
    "normal": Pace(0.5, 1.3, 1.8, 2.8, slide=0.19, win=1.2),
    "fast": Pace(0.2, 0.6, 1.0, 1.8, slide=0.14, win=0.8),
    "instant": Pace(0, 0, 0, 0, 0),
}
CARD_STYLES = ("auto", "pictures", "blocks")


class Settings(Choices):
    def __init__(
        self,
        store: Store,
        flags: Mapping[str, str | None],
        terminal_kind: str = "other",
        detected: Mode = "visual",
        language: str | None = None,
    ) -> None:
        """`language` is the default when the system's is not the player's, as in a browser."""
        self.bidi_key = f"bidi:{terminal_kind}"  # each kind of terminal has its own choice
        super().__init__(store, {**flags, self.bidi_key: flags.get("bidi")})
        self._detected = detected
        self._default_language = language or system_language(LANGUAGES)

    # These two are cached, since every word on the screen asks for them.
    @cached_property
    def language(self) -> str:
        return self.get("language", LANGUAGES, self._default_language)

    @cached_property
    def names(self) -> str:
        usual = "arabic" if self.language == "ar" else "italian"
        # The first release kept a choice for each language.
        return self.get("names", NAMINGS, self.get(f"names:{self.language}", NAMINGS, usual))

    @property
    def speed(self) -> str:
        return self.get("speed", PACES, "normal")

    @property
    def pace(self) -> Pace:
        return PACES[self.speed]

    @property
    def bidi(self) -> Mode:
        return self.get(self.bidi_key, MODES, self._detected)

    @property
    def cards(self) -> str:
        """How a terminal draws them."""
        return self.get("cards", CARD_STYLES, "auto")

    @property
    def sound(self) -> bool:
        """With vibration, in a browser."""
        return self.is_on("sound")

    @property
    def show_known(self) -> bool:
        return self.is_on("known-cards")

    @property
    def motion(self) -> bool:
        return self.is_on("motion")

    @property
    def hide_count(self) -> bool:
        return self.is_on("hide-count", default=False)

    def choose(self, name: str, value: str) -> None:
        super().choose(self.bidi_key if name == "bidi" else name, value)
        for cached in ("language", "names"):
            vars(self).pop(cached, None)

    def toggle_names(self) -> None:
        self.choose("names", "italian" if self.names == "arabic" else "arabic")

    def first_time(self, name: str) -> bool:
        """True once, ever, for each name."""
        first = self.store.setting(f"seen:{name}") is None
        self.store.remember(f"seen:{name}", "yes")
        return first
