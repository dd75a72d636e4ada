"""The opponents. Nothing but a `View` reaches any of them."""

from importlib import import_module

from tressette_tui.ai.choice import Choice, Opponent

__all__ = ["DEFAULT_LEVEL", "LEVELS", "YARDSTICKS", "Choice", "Opponent", "opponent"]

LEVELS = ("beginner", "heuristic", "expert", "master")
DEFAULT_LEVEL = "heuristic"
YARDSTICKS = ("random", "greedy")


def opponent(name: str) -> Opponent:
    """Each is the `choose` of the module with its name, imported only when asked for."""
    if name not in LEVELS + YARDSTICKS:
        raise ValueError(f"no opponent is called {name!r}")
    choose: Opponent = import_module(f"{__name__}.{name}").choose
    return choose
