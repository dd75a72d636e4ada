"""The two lines to show for a comparison: best play in the ending, and a typical way before it."""

from tressette_tui.ai.ending import Ending
from tressette_tui.ai.network.forecast import Story, stories
from tressette_tui.coach.lines import Line, best_line, parting
from tressette_tui.coach.reasons import Comparison
from tressette_tui.engine import View
from tressette_tui.engine.rules import TOTAL_THIRDS

_SOLVED = 10  # imagined deals at most, since each has two endings to solve
_SURENESS = 6  # thirds: the weight of the prize going as the cause says
_NEAR = 1.5  # thirds: a deal whose gap is this near to the expected one is typical


def lines_of(view: View, comparison: Comparison) -> tuple[Line, Line] | None:
    """From the better card and from the worse, to the end of the deal. None if there is no cause.

    While the monte lasts, both lines meet the same imagined hand and monte. They are from a deal in
    which the better card gains, if possible the prize that the cause names and about the thirds
    expected.
    """
    if comparison.lines:
        return Line(view, comparison.lines[0]), Line(view, comparison.lines[1])
    cause = comparison.cause
    if not cause or cause.thirds <= 0:
        return None
    prize, expected = cause.odds.prize, comparison.cost
    pairs = zip(
        *(stories(view, card, prize) for card in (comparison.better, comparison.worse)), strict=True
    )

    def doubt(pair: tuple[Story, ...]) -> float:
        """How far the critic expects a deal to be from a typical one, in thirds."""
        a, b = pair
        return _SURENESS * (1 - a.chance * (1 - b.chance)) + abs(a.thirds - b.thirds - expected)

    found: list[tuple[float, Line, Line]] = []
    for pair in sorted(pairs, key=doubt)[:_SOLVED]:
        first, second = (_finished(Line(view, story.plays, story.draws)) for story in pair)
        gap = first.view().thirds[view.seat] - second.view().thirds[view.seat]
        if gap > 0:
            parted = parting(first, second, cause)
            astray = (parted != prize) + (parted not in cause.account.prizes)
            found.append((_SURENESS * astray + abs(gap - expected), first, second))
            if found[-1][0] <= _NEAR:
                break
    return min(found, key=lambda each: each[0])[1:] if found else None


def _finished(line: Line) -> Line:
    view = line.view()
    ending = best_line(view, None, Ending.of(view).value(TOTAL_THIRDS // 2))
    return Line(line.start, line.plays + ending, line.draws)
