"""The opponents. Nothing but a `View` reaches any of them."""

import re
from importlib import import_module

from tressette_tui.ai.choice import Choice, Opponent

__all__ = [
    "DEFAULT_LEVEL",
    "LEVELS",
    "YARDSTICKS",
    "Choice",
    "Opponent",
    "opponent",
    "opponent_named",
]

LEVELS = ("beginner", "heuristic", "expert", "master")
DEFAULT_LEVEL = "heuristic"
YARDSTICKS = ("random", "greedy")

# The levels as the game shows them in Italian and Arabic.
_TRANSLATED = {
    **dict(zip(("principiante", "intermedio", "esperto", "maestro"), LEVELS, strict=True)),
    **dict(zip(("مبتدئ", "متمرس", "خبير", "أستاذ"), LEVELS, strict=True)),
    "euristico": "heuristic",  # its Italian name in the first release
}


def opponent_named(text: str | None) -> str | None:
    """The opponent that a person means by "Master" or "il Maestro", or None if there is none."""
    name = re.sub(r"^\W*(?:the |il |l['’]|ال)?|\W", "", (text or "").lower())
    return name if name in LEVELS + YARDSTICKS else _TRANSLATED.get(name)


def opponent(name: str) -> Opponent:
    """The opponent with this name. It is imported only now, since the master needs NumPy."""
    if name not in LEVELS + YARDSTICKS:
        raise ValueError(f"no opponent is called {name!r}")
    module, function = ("simple", name) if name in ("beginner", *YARDSTICKS) else (name, "choose")
    choose: Opponent = getattr(import_module(f"{__name__}.{module}"), function)
    return choose
