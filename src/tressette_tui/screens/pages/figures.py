"""The blocks that are pictures, in cells: a score, a bar, a plot, a curve and a QR code."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil

from tressette_tui.screens.draw.canvas import Area, Cell, width_of
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.pages.blocks import Bar, Curve, Plot, Score

Rows = Callable[[int], Area]  # gives so many new rows of the page

_PLOT_HEIGHT, _CURVE_HEIGHT, _TALLEST_CURVE = 5, 9, 16
_MARGINS = (4, 2)  # light squares around a code: the standard's four, or what there is room for
# The digits 0 to 9, each three pixels wide and five high.
_DIGITS = (
    "### ##  ### ### # # ### ### ### ### ###",
    "# #  #    #   # # # #   #     # # # # #",
    "# #  #  ### ### ### ### ###   # ### ###",
    "# #  #  #     #   #   # # #   # # #   #",
    "### ### ### ###   # ### ###   # ### ###",
)


def draw_score(rows: Rows, score: Score) -> None:
    scale, height, half = (2, 5, 19) if score.grand else (1, 3, 15)
    area = rows(height + scale).centred(2 * half + 1)
    area.part(half, height // 2, 1).text("–", Ink.SOFT)
    for side, (number, other) in enumerate(
        [(score.mine, score.theirs), (score.theirs, score.mine)]
    ):
        ink = Ink.SOFT if number <= other else Ink.TEXT if side else Ink.GOLD
        lines = [" ".join(row[4 * int(d) :][:3] for d in str(number)) for row in _DIGITS]
        pixels = [
            [ink if dot == "#" else Ink.FELT for dot in line for _ in range(scale)]
            for line in lines
        ]
        pixels = [row for row in pixels for _ in range(scale)]
        cells = _halves(pixels, Ink.FELT)
        place = area.part(side * (half + 1), 0, half, height)
        place.centred(len(cells[0])).blit(cells)
        place.row(height + scale - 1).text(score.names[side], ink, "centre")


def draw_bar(area: Area, bar: Bar) -> None:
    """Each side grows from its own end. Whoever passes the mark has won."""
    width = area.width - 1 + area.width % 2
    cells: list[Cell] = []
    for x in range(width):
        middle = (x + 0.5) / width
        ink = Ink.MINE if middle < bar.mine else Ink.THEIRS if 1 - middle < bar.theirs else Ink.SLOT
        if x == width // 2:
            cells.append(("│", Ink.TEXT if ink is Ink.SLOT else Ink.PRINT, ink, True))
        else:
            cells.append((" ", ink, ink, False))
    area.blit([cells[::-1] if area.rtl else cells])


def draw_plot(rows: Rows, plot: Plot) -> None:
    """Time runs from the left in every language."""
    height, margin = _PLOT_HEIGHT, max(map(width_of, plot.labels)) + 1
    area = rows(height + bool(plot.marks))
    step = max(1, (area.width - margin) // plot.slots)
    area, width = area.centred(margin + step * plot.slots).unmirrored(), max(1, step - 1)
    for y, label in zip((0, height // 2, height - 1), plot.labels, strict=True):
        area.part(0, y, margin - 1).text(label, Ink.SOFT, "end")
    empty = [Ink.SHADE] * height
    pixels = [empty + empty] * (step * plot.slots)  # by column
    for index, share in enumerate(plot.shares):
        reach = min(height, max(1, ceil(abs(2 * share - 1) * height - 0.5)))
        side = [Ink.MINE if share >= 0.5 else Ink.THEIRS] * reach + empty[reach:]
        bar = side[::-1] + empty if share >= 0.5 else empty + side
        pixels[step * index : step * index + width] = [bar] * width
    area.part(margin, 0).blit(_halves([[*row] for row in zip(*pixels, strict=True)], Ink.SHADE))
    for index, (mark, ink) in enumerate(plot.marks):
        place = area.part(margin + step * index, height, width)
        place.text(mark if len(mark) <= width else "•", ink, bold=True, literal=True)


def draw_curve(rows: Rows, curve: Curve) -> None:
    """It is as tall as it must be to give each level a row of its own."""
    margin = max((width_of(label) + 1 for label, _depth in curve.levels), default=0)
    for last in range(_CURVE_HEIGHT - 1, _TALLEST_CURVE):
        levels = {round(depth * last): label for label, depth in curve.levels}
        if len(levels) == len(curve.levels):
            break
    area = rows(last + 1 + any(curve.ends)).unmirrored()
    width = area.width - margin
    cells: list[list[Cell]] = [
        [("─" if y in levels else " ", Ink.FAINT, Ink.FELT, False)] * width for y in range(last + 1)
    ]
    for x in range(width):
        depth = curve.points[x * len(curve.points) // width]
        cells[round(depth * last)][x] = ("•", Ink.GOLD, Ink.FELT, True)
    area.part(margin, 0).blit(cells)
    for y, label in levels.items():
        area.part(0, y, margin - 1).text(label, Ink.SOFT, "end")
    area.part(margin, last + 1).text(curve.ends[0], Ink.SOFT)
    area.part(margin, last + 1).text(curve.ends[1], Ink.SOFT, "end")


@lru_cache(maxsize=8)
def qr_cells(text: str, columns: int, rows: int) -> list[list[Cell]]:
    """Dark on light, whatever the terminal's own colours."""
    import segno

    code = segno.make_qr(text)
    size = len(code.matrix)
    margin = next((m for m in _MARGINS if size + 2 * m <= min(columns, 2 * rows)), _MARGINS[-1])
    squares = code.matrix_iter(border=margin)
    inks = [[Ink.PRINT if dark else Ink.PAPER for dark in row] for row in squares]
    inks += [[Ink.PAPER] * len(inks[0])] * 2  # its height is odd, and each cell looks one row on

    def cell(x: int, y: int) -> Cell:
        # Where a font's half block stops short of the cell's edge, the background shows in the gap.
        # So the block takes the half whose gap would join the next square, and draw no stripe.
        above, top, low, below = (inks[row][x] for row in range(y - 1, y + 3))
        if top is not low and above is low and below is not top:
            return "▀", top, low, False
        return " " if top is low else "▄", low, top, False

    return [[cell(x, y) for x in range(len(inks[0]))] for y in range(0, len(inks) - 2, 2)]


def _halves(pixels: list[list[Ink]], ground: Ink) -> list[list[Cell]]:
    """Two pixels to a cell, over a row of `ground` if their height is odd."""
    pixels = pixels + [[ground] * len(pixels[0])] * (len(pixels) % 2)
    return [
        [(" " if top is low else "▄", low, top, False) for top, low in zip(*pair, strict=True)]
        for pair in zip(pixels[::2], pixels[1::2], strict=True)
    ]
