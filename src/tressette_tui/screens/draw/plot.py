"""Pictures of numbers: a bar that two scores fill, and a small plot around a middle line."""

from collections.abc import Sequence
from math import ceil

from tressette_tui.screens.draw.art import half_blocks
from tressette_tui.screens.draw.canvas import Area, Cell, width_of
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Bar, Plot


def draw_bar(area: Area, mine: float, theirs: float) -> None:
    """Each side grows from its own end. Whoever passes the mark has won."""
    width = area.width - 1 + area.width % 2
    cells: list[Cell] = []
    for x in range(width):
        middle = (x + 0.5) / width
        ink = Ink.MINE if middle < mine else Ink.THEIRS if 1 - middle < theirs else Ink.SLOT
        if x == width // 2:
            cells.append(("│", Ink.TEXT if ink is Ink.SLOT else Ink.PRINT, ink, True))
        else:
            cells.append((" ", ink, ink, False))
    area.put(Bar(area.region, mine, theirs), [cells[::-1] if area.rtl else cells])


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
    area, width = area.part(margin, 0, step * slots, area.height), max(1, step - 1)
    empty = [Ink.SHADE] * area.height
    pixels = [empty + empty] * area.width  # by column
    for index, share in enumerate(shares):
        reach = min(area.height, max(1, ceil(abs(2 * share - 1) * area.height - 0.5)))
        side = [Ink.MINE if share >= 0.5 else Ink.THEIRS] * reach + empty[reach:]
        bar = side[::-1] + empty if share >= 0.5 else empty + side
        pixels[step * index : step * index + width] = [bar] * width
    area.put(Plot(area.region, shares, slots), half_blocks([*zip(*pixels, strict=True)]))
    return [area.part(step * index, 0, width, area.height) for index in range(len(shares))]
