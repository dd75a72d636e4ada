"""Cards on their way from one place of the table to another, and the sparks of a win."""

from math import cos, sin, tau

from textual.geometry import Region

from tressette_tui.screens.draw.canvas import Area, Canvas
from tressette_tui.screens.draw.cards import (
    CARD_SIZES,
    CARD_STRIP,
    SMALL_CARD,
    CardSize,
    draw_back,
    draw_face,
)
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.table.layout import Layout
from tressette_tui.screens.table.picture import Flight, Picture, Spot, Zone

_SIZES = (*CARD_SIZES, SMALL_CARD, CARD_STRIP)
_CASTS_SHADOW = 11  # columns; under a smaller card a shadow would be as big as the picture
_SPARKS = "♦•♥*♠•♣*"
_SPARK_INKS = (Ink.GOLD, Ink.TEXT, Ink.ALERT, Ink.GOLD, Ink.GOOD)
_TURN, _REACH = 0.7549, 0.5698  # multiples of these two scatter evenly, with no pattern to see


def _region(layout: Layout, spot: Spot) -> Region:
    if spot.zone is Zone.TRICK:
        return layout.slot(spot.mine).region
    if spot.zone is Zone.MONTE:
        monte = layout.monte
        pile = monte.centred(SMALL_CARD.width).row(0, SMALL_CARD.height)
        return (pile if layout.narrow else monte.row(1, monte.height - 1)).region
    if spot.zone is Zone.PILE and (pile_area := layout.pile(spot.mine)):
        return pile_area.region
    # Where there are no piles, a trick goes to the middle of its winner's hand.
    if spot.mine:
        held = layout.in_hand(spot.place, spot.hand_size)
        return held.row(0 if spot.lifted else 1, layout.card.height).region
    return layout.in_other_hand(0, spot.hand_size)[spot.place].region


def draw_motion(felt: Area, layout: Layout, picture: Picture) -> None:
    if picture.plaque:
        _draw_sparks(felt, layout.trick.region, picture.progress)
    for flight in picture.flights:
        _draw_flight(felt.canvas, layout, flight, picture.progress)


def _draw_flight(canvas: Canvas, layout: Layout, flight: Flight, progress: float) -> None:
    if progress < flight.start:
        return
    time = min(1, (progress - flight.start) / (flight.end - flight.start))
    share = time * (1.4 - 0.4 * time)  # it slows as it lands, but moves in every frame
    source, target = _region(layout, flight.source), _region(layout, flight.target)

    def between(first: float, last: float) -> float:
        return first + (last - first) * share

    # On the way it takes the sizes that cards are drawn for.
    low, high = sorted((source.height, target.height))
    sizes = [CardSize(*target.size), CardSize(*source.size)]
    sizes += [size for size in _SIZES if low < size.height < high]
    height = between(source.height, target.height)
    size = min(sizes, key=lambda size: abs(size.height - height))
    x = between(source.center[0], target.center[0]) - size.width / 2
    y = between(source.center[1], target.center[1]) - size.height / 2
    area = Area(canvas, Region(round(x), round(y), *size), rtl=False)
    if time < 1 and size.width >= _CASTS_SHADOW:
        area.part(1, 1, *size).fill(Ink.SHADE)
    if flight.card and size.height:
        draw_face(area, flight.card, flight.dimmed)
    elif size.height:
        draw_back(area)


def _draw_sparks(felt: Area, origin: Region, progress: float) -> None:
    """They burst from the origin and fall, behind whatever is on the felt."""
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
