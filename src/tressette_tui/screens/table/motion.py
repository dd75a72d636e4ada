"""Cards on their way from one place of the table to another, and the sparks of a win."""

from math import cos, sin, tau

from textual.geometry import Region

from tressette_tui.screens.draw.canvas import Area
from tressette_tui.screens.draw.cards import SMALL_CARD, draw_back, draw_face, draw_flying
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.table.layout import Layout
from tressette_tui.screens.table.picture import Flight, Picture, Spot, Zone

_SPARKS = "•*·"
_SPARK_INKS = (Ink.GOLD, Ink.TEXT, Ink.GOLD, Ink.GOOD)
_TURN, _REACH = 0.7549, 0.5698  # multiples of these two scatter evenly, with no pattern to see


def draw_motion(felt: Area, layout: Layout, picture: Picture) -> None:
    if picture.plaque and picture.flights:
        _draw_sparks(felt, layout.trick.region, picture.progress)
    for flight in picture.flights:
        if picture.progress >= flight.start:
            _draw_flight(felt, layout, flight, picture.progress)


def _region(layout: Layout, spot: Spot) -> Region:
    if spot.zone is Zone.TRICK:
        return layout.slot(spot.mine).region
    if spot.zone is Zone.MONTE:
        stock = layout.stock()
        return (stock if stock.height else stock.part(0, 0, *SMALL_CARD)).region
    if spot.zone is Zone.SCORE:
        return layout.score.part(0, spot.mine * layout.score.height // 2, *SMALL_CARD).region
    if spot.mine:
        return layout.in_hand(spot.place).row(1, layout.held.height).region
    if layout.other.height:
        return layout.in_other_hand(0)[spot.place].region
    # Where the opponent's hand is not drawn, it is just over the top of the window.
    return Region(layout.slot(False).region.x, -layout.held.height, *layout.held)


def _draw_flight(felt: Area, layout: Layout, flight: Flight, progress: float) -> None:
    time = min(1, (progress - flight.start) / (flight.end - flight.start))
    share = time * (1.4 - 0.4 * time)  # it slows as it lands, but moves in every frame
    source, target = _region(layout, flight.source), _region(layout, flight.target)
    # Only these two sizes, since each other one would be a new picture to send.
    size = source.size if share < 0.5 else target.size
    x, y = (
        round(first + (last - first) * share - extent / 2)
        for first, last, extent in zip(source.center, target.center, size, strict=True)
    )
    area = felt._replace(region=Region(x, y, *size))
    if time < 1:
        draw_flying(area, flight.card, flight.dimmed)
    elif flight.card:
        draw_face(area, flight.card, flight.dimmed)
    else:
        draw_back(area)


def _draw_sparks(felt: Area, origin: Region, progress: float) -> None:
    """They burst from the origin and fall, behind whatever is on the felt."""
    felt = felt.unmirrored()
    left, top = origin.center[0] - felt.region.x, origin.center[1] - felt.region.y
    for index in range(felt.width):
        angle = tau * _TURN * index
        reach = (0.3 + 0.7 * (index * _REACH % 1)) * (1 - (1 - progress) ** 3)
        x = round(left + cos(angle) * reach * felt.width / 2)
        y = round(top + (sin(angle) * reach * 0.55 + progress**2 * 0.6) * felt.height)
        spark = felt.part(x, y, 1)
        if felt.region.contains_region(spark.region) and _is_bare(spark):
            spark.text(_SPARKS[index % len(_SPARKS)], _SPARK_INKS[index % len(_SPARK_INKS)])


def _is_bare(cell: Area) -> bool:
    """Whether it and its two neighbours are felt, so that a spark there touches no word."""
    x, y = cell.region.offset
    near = cell.canvas.rows[y][max(0, x - 1) : x + 2]
    return all(text == " " and ground is Ink.FELT for text, _ink, ground, _bold in near)
