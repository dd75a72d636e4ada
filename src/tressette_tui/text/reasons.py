"""For a caller that has yet to move."""

from tressette_tui.coach.reasons import Comparison
from tressette_tui.engine import View


def explain(view: View, comparison: Comparison) -> list[str]:
    return []
