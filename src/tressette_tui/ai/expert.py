"""Plays as the heuristic while the monte lasts, and perfectly once it is empty."""

from tressette_tui.ai import ending, heuristic
from tressette_tui.ai.choice import Choice
from tressette_tui.engine import View


def choose(view: View) -> Choice:
    return heuristic.choose(view) if view.monte_count else ending.choose(view)
