"""What is on a canvas, as things rather than cells, so that a browser can show it its own way."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from textual.geometry import Region

from tressette_tui.engine import Card
from tressette_tui.ui.draw.palette import Ink

Align = Literal["start", "centre", "end"]
Action = Callable[[], object]


class Text(NamedTuple):
    """One line, in logical order. `region` is the room that it was given."""

    region: Region
    text: str
    ink: Ink
    align: Align
    bold: bool
    literal: bool  # it reads from the left in every language, as a path does
    columns: range  # those of `region` that it took, counted from its left edge
    clipped: bool


class Fill(NamedTuple):
    region: Region
    ground: Ink


class Face(NamedTuple):
    """A card, or the back of one if `card` is None. `words` are placed from its own corner."""

    region: Region
    card: Card | None
    dimmed: bool = False
    marked: bool = False
    words: Sequence[Text] = ()


class Button(NamedTuple):
    """Something to click, named for a screen reader. With a `ground` it looks like a button."""

    region: Region
    name: str
    click: Action
    hover: Action | None = None
    ready: bool = True
    ground: Ink | None = None


class Bar(NamedTuple):
    """Two shares of a whole, growing towards each other."""

    region: Region
    mine: float
    theirs: float


class Plot(NamedTuple):
    """Bars around a middle line, with room for `slots` of them."""

    region: Region
    shares: Sequence[float]
    slots: int


Thing = Text | Fill | Face | Button | Bar | Plot
