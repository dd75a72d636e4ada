"""A small bar plot around a middle line."""

from collections.abc import Sequence
from math import ceil

from tressette_tui.ui.draw.art import half_blocks
from tressette_tui.ui.draw.canvas import Area, width_of
from tressette_tui.ui.draw.palette import Ink


def draw_plot(
    area: Area, shares: Sequence[float], slots: int, labels: tuple[str, str, str]
) -> list[Area]:
    """Bars rise for shares over a half and hang for those under. Time runs from the left.

    `labels` name the top, the middle and the bottom. Returns the column of each bar.
    """
    margin = max(map(width_of, labels)) + 1
    step = max(1, (area.width - margin) // slots)
    area = area.centred(margin + step * slots).unmirrored()
    for y, label in zip((0, area.height // 2, area.height - 1), labels, strict=True):
        area.part(0, y, margin - 1).text(label, Ink.SOFT, "end")
    area.part(margin, 0, step * slots, area.height).fill(Ink.SHADE)
    columns = []
    for index, share in enumerate(shares):
        reach = min(area.height, max(1, ceil(abs(2 * share - 1) * area.height - 0.5)))
        ink = Ink.MINE if share >= 0.5 else Ink.THEIRS
        side = [ink] * reach + [Ink.SHADE] * (area.height - reach)
        empty = [Ink.SHADE] * area.height
        pixels = side[::-1] + empty if share >= 0.5 else empty + side
        columns.append(area.part(margin + step * index, 0, max(1, step - 1), area.height))
        columns[-1].blit(half_blocks([[pixel] * columns[-1].width for pixel in pixels]))
    return columns
