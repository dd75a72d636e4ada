"""Things that were placed by cells, laid out as a CSS grid whose lines are their edges.

A box keeps its share of the width, and is as tall as its text needs in the browser's typeface.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from textual.geometry import Region

from tressette_tui.screens.draw.canvas import WrappedLine
from tressette_tui.screens.draw.things import Text, Thing
from tressette_tui.web.html.elements import Element, classes, colour, element, words

_UNBROKEN = 14  # characters: a text as short as this is never wrapped


class Phrase(NamedTuple):
    """Texts that read as one: the lines of a paragraph, or pieces written one after another."""

    region: Region
    pieces: tuple[Text, ...]
    side: str  # where it stands in its region: left, center or right


Box = Thing | Phrase


def phrased(things: Iterable[Thing], rtl: bool) -> list[Box]:
    """The things, with each text in a phrase."""
    boxes: list[Box] = []
    for thing in things:
        last = boxes[-1] if boxes and isinstance(boxes[-1], Phrase) else None
        if not isinstance(thing, Text):
            boxes.append(thing)
        elif last and (joined := _joined(last, thing, rtl)):
            boxes[-1] = joined
        elif thing.text.strip():
            boxes.append(Phrase(thing.region._replace(height=1), (thing,), _side(thing, rtl)))
    return boxes


def bands(boxes: Iterable[Box]) -> list[list[Box]]:
    """Groups that share no row, from the top. Within each, later boxes still lie over earlier."""
    found: list[list[tuple[int, Box]]] = []
    bottom = 0
    for index, box in sorted(enumerate(boxes), key=lambda pair: pair[1].region.y):
        if not found or box.region.y >= bottom:
            found.append([])
        found[-1].append((index, box))
        bottom = max(bottom, box.region.bottom)
    return [[box for _, box in sorted(band, key=lambda pair: pair[0])] for band in found]


def grid(
    boxes: Sequence[Box], span: Region, rtl: bool, draw: Callable[[Box], Element | None]
) -> Element:
    """`span` gives the columns of cells that the grid's width stands for."""
    boxes = _in_reading_order(_apart(boxes), rtl)

    def sides(box: Box) -> tuple[int, ...]:
        return tuple(max(span.x, min(x, span.right)) for x in (box.region.x, box.region.right))

    xs = sorted({span.x, span.right, *(x for box in boxes for x in sides(box))})
    ys = sorted({y for box in boxes for y in (box.region.y, box.region.bottom)})
    children = []
    for box in boxes:
        if child := phrase(box, rtl) if isinstance(box, Phrase) else draw(box):
            top, bottom = (ys.index(y) + 1 for y in (box.region.y, box.region.bottom))
            left, right = (xs.index(x) + 1 for x in sides(box))
            style = f"grid-area:{top}/{left}/{bottom}/{right};{child[1].get('style', '')}"
            children.append([child[0], {**child[1], "style": style}, *child[2:]])
    tracks = " ".join(f"minmax(0,{b - a}fr)" for a, b in pairwise(xs))
    return element("span", "grid", *children, style=f"grid-template-columns:{tracks}")


def phrase(box: Phrase, rtl: bool) -> Element:
    first, rtl = box.pieces[0], rtl and not box.pieces[0].literal
    spans = []
    for (ink, bold), pieces in groupby(box.pieces, lambda piece: (piece.ink, piece.bold)):
        text = words("".join(piece.text for piece in pieces), rtl)
        spans.append(element("b" if bold else "span", "", *text, style=f"color:{colour(ink)}"))
    short = len(box.pieces) > 1 or len(first.text) <= _UNBROKEN
    look = classes("text", box.side, unbroken=short and box.region.height == 1)
    return element("span", look, *spans, dir="rtl" if rtl else "ltr")


def _joined(last: Phrase, text: Text, rtl: bool) -> Phrase | None:
    line, before = text.text, last.pieces[-1]
    region = last.region.union(text.region._replace(height=1))
    if isinstance(line, WrappedLine) and line.number and text.region.y == last.region.bottom:
        if line.paragraph == getattr(before.text, "paragraph", before.text):
            whole = before._replace(text=line.paragraph)
            return last._replace(region=region, pieces=(whole,))
        return None
    if text.region.y != before.region.y or last.region.height > 1:
        return None
    was, new = _taken(before), _taken(text)
    gap = was.start - new.stop if rtl else new.start - was.stop
    if gap == 0 and not isinstance(line, WrappedLine):
        side = last.side if before.region.overlaps(text.region) else "center"
        return Phrase(region, (*last.pieces, text), side)
    if gap == 1 and before.align == text.align == "start" and before.region.overlaps(text.region):
        return Phrase(region, (*last.pieces, text._replace(text=f" {line}")), last.side)
    return None


def _taken(text: Text) -> range:
    return range(text.region.x + text.columns.start, text.region.x + text.columns.stop)


def _side(text: Text, rtl: bool) -> str:
    """An area need not be mirrored, so the cells that the text took say more than its `align`."""
    if text.align == "centre" or text.region.width == 1:
        return "center"
    if len(text.columns) < text.region.width:
        return "right" if text.columns.start else "left"
    return "right" if (text.align == "start") == rtl else "left"


def _apart(boxes: Sequence[Box]) -> list[Box]:
    """Cuts each phrase's room short of the other texts on its row, so that it wraps before them."""
    phrases = [box for box in boxes if isinstance(box, Phrase)]

    def cut(box: Phrase) -> Phrase:
        left, right, own = box.region.x, box.region.right, _taken(box.pieces[0])
        for other in phrases:
            if other.region.y == box.region.y and other is not box and box.side != "center":
                theirs = _taken(other.pieces[0])
                left = max(left, theirs.stop) if theirs.stop <= own.start else left
                right = min(right, theirs.start) if theirs.start >= own.stop else right
        return box._replace(region=box.region._replace(x=left, width=right - left))

    return [cut(box) if isinstance(box, Phrase) else box for box in boxes]


def _in_reading_order(boxes: Sequence[Box], rtl: bool) -> list[Box]:
    """For a screen reader. Text comes last, so it also lies on top."""

    def place(box: Phrase) -> tuple[int, int]:
        return box.region.y, _taken(box.pieces[0]).start * (-1 if rtl else 1)

    phrases = sorted((box for box in boxes if isinstance(box, Phrase)), key=place)
    return [*(box for box in boxes if not isinstance(box, Phrase)), *phrases]
