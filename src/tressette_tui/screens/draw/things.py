"""What is on a canvas, as things rather than cells, so that a browser can show it its own way."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from textual.geometry import NULL_REGION, Region

from tressette_tui.engine import Card
from tressette_tui.screens.draw.palette import Ink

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
    """A card, or the back of one if `card` is None."""

    region: Region
    card: Card | None
    dimmed: bool = False
    marked: bool = False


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


class Curve(NamedTuple):
    """A line through evenly spaced points, over labelled levels. All are shares of the height."""

    region: Region
    points: tuple[float, ...]
    levels: tuple[tuple[str, float], ...]


class QrCode(NamedTuple):
    region: Region
    text: str


class Link(NamedTuple):
    """A URL or a line to pass on. A browser adds its buttons for copying, and sharing a URL."""

    region: Region
    url: str


class Entry(NamedTuple):
    """A field for a short text. A browser edits it, and calls `change` with the whole of it."""

    region: Region
    name: str
    text: str
    change: Callable[[str], object]
    longest: int


# The rest are only on a canvas that flows, where they stand for the lines that a terminal gets.


class Header(NamedTuple):
    region: Region
    title: str
    middle: str
    end: str


class Paragraph(NamedTuple):
    region: Region
    text: str
    ink: Ink = Ink.TEXT
    align: Align = "start"
    bold: bool = False
    style: str = ""  # "heading", "reminder", or "aside" for one that matters less
    mark: str = ""  # a bullet, a number or a key, before it
    button: Button | None = None


class Row(NamedTuple):
    cells: Sequence[object]
    ink: Ink = Ink.TEXT
    bold: bool = False


class Columns(NamedTuple):
    region: Region
    rows: Sequence[Row]


class Option(NamedTuple):
    """A row of a page that can be chosen. The things inside its region are its content."""

    region: Region
    button: Button
    selected: bool
    note: str
    value: str = ""  # of a setting, which `button` steps on and `back` steps back
    back: Button | None = None


class Holder(NamedTuple):
    """A place for one card in a section."""

    card: Card | None = None
    face_down: bool = False
    label: str = ""
    badge: str = ""
    key: str = ""
    dimmed: bool = False
    lifted: bool = False
    marked: bool = False
    button: Button | None = None


class Section(NamedTuple):
    """A part of the screen that the page's styles place, by the words of its name."""

    name: str
    label: str = ""
    holders: Sequence[Holder] = ()
    things: Sequence["Thing"] = ()
    scrolls: bool = False
    spoken: str = ""  # for a screen reader to say when it changes
    region: Region = NULL_REGION  # the cells in which its things were placed


Thing = (
    Text | Fill | Face | Button | Bar | Plot | Curve | QrCode | Link | Entry
    | Header | Paragraph | Columns | Option | Section
)  # fmt: skip
