"""The score panel: thirds, points, the way to the goal, and the order of strength."""

from tressette_tui.engine.rules import TOTAL_THIRDS, WINNING_THIRDS
from tressette_tui.screens.draw.canvas import Area
from tressette_tui.screens.draw.columns import Row, column_widths, draw_columns
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.plot import draw_bar
from tressette_tui.screens.table.picture import Picture
from tressette_tui.text import amounts
from tressette_tui.text.catalogue import _
from tressette_tui.text.names import order_of_strength

_LEAST_WIDTH = 27


def draw_score(area: Area, picture: Picture) -> None:
    view, running = picture.view, picture.running
    seats = (view.seat, 1 - view.seat)
    head: list[object] = ["", _("thirds"), _("points")]
    mine, theirs = (_figures(picture, seat) for seat in seats)
    if running and (running.target or any(running.score)):
        head.append(_("match") if running.target else _("won"))
        mine.append(running.score[0])
        theirs.append(running.score[1])
    rows = [Row(head, Ink.SOFT), Row(mine, bold=True), Row(theirs)]
    roomy = area.height >= 7
    if roomy:
        width = min(area.width, max(_LEAST_WIDTH, sum(column_widths(rows)) + 2 * len(head))) | 1
        area = area.part(area.width - width, 0, width, area.height)
    draw_columns(area, rows)

    if running and running.target:
        goal = _("Match to {target}", target=running.target)
        first, second = (min(0.5, points / running.target / 2) for points in running.score)
    else:
        goal = _("{goal} of {total} to win", goal=WINNING_THIRDS, total=TOTAL_THIRDS)
        first, second = (picture.thirds[seat] / TOTAL_THIRDS for seat in seats)
        if picture.hide_count:
            first = second = 0
        if view.rules.whole_points:
            goal = ""
    draw_bar(area.row(3), first, second)
    area.row(4).text(goal, Ink.SOFT, "centre" if roomy else "start")
    order = area.row(5).centred(19) if roomy else area.part(area.width - 19, 4)
    _draw_order(order)


def _figures(picture: Picture, seat: int) -> list[object]:
    if picture.hide_count:
        return [picture.name(seat), "?", "?"]
    thirds = picture.thirds[seat]
    declared = sum(made.points for made in picture.view.declarations(seat))
    return [picture.name(seat), thirds, amounts.as_points(thirds + 3 * declared)]


def _draw_order(area: Area) -> None:
    for index, letter in enumerate(order_of_strength()):
        area.part(2 * index, 0, 1).text(letter, Ink.TEXT if index < 3 else Ink.SOFT)
        if index:
            area.part(2 * index - 1, 0, 1).text("›", Ink.FAINT)
