"""The blocks that are pictures, in cells: a score, a plot, a curve and a QR code."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil

from tressette_tui.screens.draw.art import half_blocks
from tressette_tui.screens.draw.canvas import Area, Cell, width_of
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.pages.blocks import Curve, Plot, Score

Rows = Callable[[int], Area]  # gives so many new rows of the page

_PLOT_HEIGHT, _CURVE_HEIGHT, _TALLEST_CURVE = 5, 9, 16
_SCORE_WIDTH = 19  # of one side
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
    """A pixel is two whole cells, since half blocks leave gaps in some fonts."""
    area, figures = rows(7).centred(2 * _SCORE_WIDTH + 1), (score.mine, score.theirs)
    area.part(_SCORE_WIDTH, 2, 1).text("–", Ink.SOFT)
    for side, figure in enumerate(figures):
        ink = Ink.SOFT if figure <= figures[1 - side] else Ink.TEXT if side else Ink.GOLD
        place = area.part(side * (_SCORE_WIDTH + 1), 0, _SCORE_WIDTH)
        for y, row in enumerate(_DIGITS):
            dots = " ".join(row[4 * int(digit) :][:3] for digit in str(figure))
            cells = [(" ", ink, ink if dot == "#" else Ink.FELT, False) for dot in dots]
            place.row(y).centred(2 * len(cells)).blit([[c for c in cells for _ in range(2)]])
        place.row(6).text(score.names[side], ink, "centre")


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
    area.part(margin, 0).blit(half_blocks([*zip(*pixels, strict=True)]))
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
