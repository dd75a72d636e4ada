"""The opponents. Nothing but a `View` reaches any of them."""

import re
from functools import partial
from importlib import import_module

from tressette_tui.ai.choice import Choice, Opponent

__all__ = [
    "DEFAULT_LEVEL",
    "LEVELS",
    "MOST_GIVEN_UP",
    "OPPONENTS",
    "SPARRING",
    "YARDSTICKS",
    "Choice",
    "Opponent",
    "check_name",
    "opponent",
    "opponent_in",
    "opponent_named",
]

LEVELS = ("beginner", "heuristic", "expert", "book", "master")
DEFAULT_LEVEL = "heuristic"
YARDSTICKS = ("random", "greedy")
SPARRING = "sparring"  # as `sparring:N`, it gives up about N thirds a deal
OPPONENTS = (*LEVELS, SPARRING)  # those that a person can choose
MOST_GIVEN_UP = 12
_USUALLY_GIVEN_UP = 6

# The levels as the game shows them.
_ITALIAN = "principiante", "dilettante", "esperto", "studioso", "maestro"
_ARABIC = "مبتدئ", "هاوي", "خبير", "دارس", "أستاذ"
_TRANSLATED = {
    **dict(zip(_ITALIAN, LEVELS, strict=True)),
    **dict(zip(_ARABIC, LEVELS, strict=True)),
    "scholar": "book",
    "amateur": "heuristic",
    "allapari": SPARRING,
    "مكافئ": SPARRING,
    # Its names in earlier releases, which records may hold.
    **dict.fromkeys(("euristico", "intermedio", "متمرس"), "heuristic"),
}


def opponent_named(text: str | None) -> str | None:
    """The opponent that a person means by "Master" or "il Maestro", or None if there is none."""
    name = re.sub(r"^\W*(?:the |il |l['’]|ال)?|:[\d.]+$|\W", "", (text or "").lower())
    return name if name in OPPONENTS + YARDSTICKS else _TRANSLATED.get(name)


def check_name(name: str) -> float | None:
    """Raises `ValueError` unless it is a bot's name. Returns the N of `sparring:N`."""
    kind, colon, number = name.partition(":")
    if name in LEVELS + YARDSTICKS:
        return None
    if kind != SPARRING:
        raise ValueError(f"no bot is called {name!r:.40}")
    if not colon:
        return _USUALLY_GIVEN_UP
    if re.fullmatch(r"\d+\.?\d*|\.\d+", number) and float(number) <= MOST_GIVEN_UP:
        return float(number)
    raise ValueError(f"{name!r:.40} needs a decimal from 0 to {MOST_GIVEN_UP} after the colon")


def opponent_in(text: str | None) -> Opponent:
    """As a record or a later release may name it. An unknown one is the default."""
    try:
        return opponent(text or DEFAULT_LEVEL)
    except ValueError:
        return opponent(opponent_named(text) or DEFAULT_LEVEL)


def opponent(name: str) -> Opponent:
    """The opponent with this name. It is imported only now, since the master needs NumPy."""
    if (given_up := check_name(name)) is not None:
        return partial(import_module(f"{__name__}.sparring").choose, given_up=given_up)
    module, function = ("simple", name) if name in ("beginner", *YARDSTICKS) else (name, "choose")
    choose: Opponent = getattr(import_module(f"{__name__}.{module}"), function)
    return choose
