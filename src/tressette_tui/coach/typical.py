"""The two lines to show for a comparison: best play in the ending, and a typical way before it."""

from itertools import islice

from tressette_tui.ai.ending import Ending
from tressette_tui.ai.network.forecast import stories
from tressette_tui.coach.lines import Line, best_line
from tressette_tui.coach.reasons import Comparison, Prize
from tressette_tui.engine import View
from tressette_tui.engine.rules import TOTAL_THIRDS

_SOLVED = 10  # imagined deals at most, since each has two endings to solve
_NEAR = 1.5  # thirds: a deal whose gap is this near to the expected one is typical


def lines_of(view: View, comparison: Comparison) -> tuple[Line, Line] | None:
    """From the better card and from the worse, to the end of the deal. None if there is no cause.

    While the monte lasts, both lines meet the same imagined hand and monte. They are from a deal in
    which the prize goes as the cause says, and whose gap in thirds is near the expected one.
    """
    if comparison.lines:
        return Line(view, comparison.lines[0]), Line(view, comparison.lines[1])
    if not comparison.cause or comparison.cause.thirds <= 0:
        return None
    prize, expected = comparison.cause.odds.prize, comparison.thirds[0] - comparison.thirds[1]
    pairs = [
        [Line(view, *story) for story in pair]
        for pair in stories(view, (comparison.better, comparison.worse))
    ]
    # A deal that settles the prize before the ending is the clearest, and is sure to fit.
    possible = [(a, b) for a, b in pairs if _gets(a, prize) is not False and not _gets(b, prize)]
    possible.sort(key=lambda pair: sum(_gets(line, prize) is None for line in pair))
    found: list[tuple[float, Line, Line]] = []
    for first, second in islice(possible, _SOLVED):
        first, second = _finished(first), _finished(second)
        gap = first.view().thirds[view.seat] - second.view().thirds[view.seat]
        if _gets(first, prize) and not _gets(second, prize) and gap > 0:
            found.append((abs(gap - expected), first, second))
            if found[-1][0] <= _NEAR:
                break
    return min(found, key=lambda each: each[0])[1:] if found else None


def _gets(line: Line, prize: Prize) -> bool | None:
    trick = line.deciding(prize)
    return trick.winner == line.start.seat if trick else None


def _finished(line: Line) -> Line:
    view = line.view()
    ending = best_line(view, None, Ending.of(view).value(TOTAL_THIRDS // 2))
    return Line(line.start, line.plays + ending, line.draws)
