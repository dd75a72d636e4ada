"""What a page is made of. `cells.py` shows it in a terminal, and `web/html/page.py` in a browser.

A block says what a thing is, and the renderers choose its size and the space around it.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from tressette_tui.engine import Card
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Action
from tressette_tui.text.arabic import Mode

T = TypeVar("T")


class Title(NamedTuple):
    """The page's one large line. A `grand` one is an event, such as a match won."""

    text: str
    ink: Ink = Ink.GOLD
    grand: bool = False


class Heading(NamedTuple):
    text: str


class Paragraph(NamedTuple):
    """A soft one stays close to the block before it, and an empty one keeps its line."""

    text: str
    ink: Ink = Ink.TEXT
    centred: bool = False
    bold: bool = False


class Bullets(NamedTuple):
    """`marks` stand in place of the bullets: numbers, or keys."""

    texts: Sequence[str]
    marks: Sequence[str] = ()


class Gap(NamedTuple):
    """Parts two groups of links or choices."""


class Tinted(NamedTuple):
    """A cell or a mark with an ink of its own."""

    text: str
    ink: Ink


class Row(NamedTuple):
    """With `open`, it can be chosen like a link."""

    cells: Sequence[str | int | Tinted]
    ink: Ink = Ink.TEXT
    bold: bool = False
    open: Action | None = None
    note: str = ""

    @property
    def tinted(self) -> list[Tinted]:
        return [c if isinstance(c, Tinted) else Tinted(str(c), self.ink) for c in self.cells]

    @property
    def label(self) -> str:
        return " · ".join(cell.text for cell in self.tinted if cell.text)


class Table(NamedTuple):
    """The first `words` columns start at their edge, and the rest are figures."""

    rows: Sequence[Row]
    head: Sequence[str] = ()
    words: int = 1
    spare: Sequence[int] = ()  # the columns that a narrow window leaves out


class Cards(NamedTuple):
    cards: Sequence[Card]
    captions: Sequence[str] = ()  # a few words under each, in lines
    marked: Sequence[Card] = ()


class Link(NamedTuple):
    """A row that leads somewhere. A terminal shows the `note` only while the row is selected."""

    label: str
    open: Action
    note: str = ""
    value: str = ""  # at the row's far end
    detail: str = ""  # always shown, under the label
    ink: Ink = Ink.TEXT
    bidi: Mode | None = None  # for a sample of Arabic, which is sent in this mode


class Choice(NamedTuple):
    """A setting that steps through its values. `choice` makes one from values of any type."""

    label: str
    values: Sequence[str]
    chosen: int
    change: Callable[[int], object]
    note: str = ""


class Button(NamedTuple):
    """An answer, or the `main` thing to do. Those that follow each other share a line."""

    label: str
    open: Action
    note: str = ""
    main: bool = False


class Score(NamedTuple):
    """Two large figures over their owners' names."""

    mine: int
    theirs: int
    names: tuple[str, str]


class Plot(NamedTuple):
    """Bars that rise for shares over a half and hang for those under, with room for `slots`."""

    shares: Sequence[float]
    slots: int
    labels: tuple[str, str, str]  # of the top, the middle and the bottom
    marks: Sequence[Tinted] = ()  # under each bar


class Curve(NamedTuple):
    """A line through evenly spaced points, over labelled levels. 0 is the top and 1 the bottom."""

    points: Sequence[float]
    levels: Sequence[tuple[str, float]]
    ends: tuple[str, str] = ("", "")  # under the first point and the last


class QrCode(NamedTuple):
    """Its words stand beside it where there is room."""

    text: str
    words: Sequence[Paragraph] = ()


class Share(NamedTuple):
    """A URL or a line to pass on. A browser adds buttons to copy it and to share it."""

    text: str


class Field(NamedTuple):
    """A short text, which takes whatever is typed on its page. `change` gets the whole of it."""

    label: str
    text: str
    change: Callable[[str], object]
    longest: int


Item = Link | Choice | Button | Row  # what can be selected
Block = (
    Title | Heading | Paragraph | Bullets | Gap | Table | Cards | Link | Choice | Button
    | Score | Plot | Curve | QrCode | Share | Field
)  # fmt: skip


def choice(
    label: str,
    value: T,
    values: Sequence[T],
    show: Callable[[T], str],
    change: Callable[[T], object],
    note: str = "",
) -> Choice:
    shown = [show(each) for each in values]
    return Choice(label, shown, values.index(value), lambda index: change(values[index]), note)


def items_in(blocks: Sequence[Block]) -> Iterator[Item]:
    for block in blocks:
        if isinstance(block, Table):
            yield from (row for row in block.rows if row.open)
        elif isinstance(block, Link | Choice | Button):
            yield block
