"""A grid of cells, and areas of it that are laid out in the direction of reading.

Each piece of text is one field, joined and ordered on its own as it is placed. So an Arabic
name cannot run into its neighbour, and what is clicked is what is seen.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from textwrap import wrap
from typing import Literal, NamedTuple

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip

from tressette_tui.text.arabic import Mode, display, with_room_for_tail
from tressette_tui.text.names import INSIDE_ARABIC_NAME
from tressette_tui.ui.draw.palette import Depth, Ink, style

Cell = tuple[str, Ink, Ink, bool]  # text, ink, ground, bold
Align = Literal["start", "centre", "end"]
Action = Callable[[], object]

_TEXT, _LOOK = itemgetter(0), itemgetter(1, 2, 3)


class Field(NamedTuple):
    """A piece of text as it was placed, in logical order."""

    region: Region
    text: str
    clipped: bool


class Target(NamedTuple):
    region: Region
    click: Action
    hover: Action | None = None


@dataclass
class Canvas:
    width: int
    rtl: bool
    mode: Mode
    rows: list[list[Cell]] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)

    def grow(self, height: int) -> "Area":
        """Add rows of felt at the bottom."""
        top = len(self.rows)
        self.rows += ([(" ", Ink.TEXT, Ink.FELT, False)] * self.width for _ in range(height))
        return Area(self, Region(0, top, self.width, height), self.rtl)

    def target_at(self, x: int, y: int) -> Target | None:
        return next((t for t in reversed(self.targets) if t.region.contains(x, y)), None)


class Area(NamedTuple):
    """Part of a canvas. `x` counts from where reading starts, so Arabic mirrors by itself."""

    canvas: Canvas
    region: Region
    rtl: bool

    @property
    def width(self) -> int:
        return self.region.width

    @property
    def height(self) -> int:
        return self.region.height

    def unmirrored(self) -> "Area":
        return self._replace(rtl=False)

    def part(self, x: int, y: int, width: int | None = None, height: int = 1) -> "Area":
        canvas, (left, top, whole, _height), rtl = self
        width = whole - x if width is None else width
        left += whole - x - width if rtl else x
        return Area(canvas, Region(left, top + y, width, height), rtl)

    def row(self, y: int, height: int = 1) -> "Area":
        return self.part(0, y, None, height)

    def centred(self, width: int) -> "Area":
        width = min(width, self.width)
        return self.part((self.width - width) // 2, 0, width, self.height)

    def fill(self, ground: Ink) -> None:
        self.blit([[(" ", Ink.TEXT, ground, False)] * self.width] * self.height)

    def cover(self, ground: Ink) -> None:
        """Fill over what has been drawn here already."""
        self.fill(ground)
        covered = self.region.overlaps
        self.canvas.fields[:] = [old for old in self.canvas.fields if not covered(old.region)]

    def blit(self, rows: Iterable[Sequence[Cell]]) -> None:
        left = self.region.x
        for y, cells in enumerate(rows, self.region.y):
            self.canvas.rows[y][left : left + len(cells)] = cells

    def window(self, source: Canvas, top: int) -> None:
        """Show the rows of a taller canvas from `top`, with their text and targets."""
        self.blit(source.rows[top : top + self.height])
        shift = (self.region.x, self.region.y - top)
        for text in source.fields:
            if self.region.overlaps(region := text.region.translate(shift)):
                self.canvas.fields.append(text._replace(region=region))
        for target in source.targets:
            if self.region.overlaps(region := target.region.translate(shift)):
                self.canvas.targets.append(target._replace(region=region.intersection(self.region)))

    def text(
        self,
        text: str,
        ink: Ink = Ink.TEXT,
        align: Align = "start",
        bold: bool = False,
        literal: bool = False,
    ) -> int:
        """Write on the first row, over the ground that is there. Returns the cells used.

        `literal` text, such as a path, reads from the left in every language.
        """
        canvas, (left, y, width, _height) = self.canvas, self.region
        cells, clipped = _fitted(text, width, canvas.rtl and not literal, canvas.mode, bold)
        spare = width - len(cells)
        x = 0 if align == "start" else spare if align == "end" else spare // 2
        x = left + (spare - x if self.rtl else x)
        row = canvas.rows[y]
        for at, (char, heavy) in enumerate(cells, x):
            row[at] = (char, ink, row[at][2], heavy)
        canvas.fields.append(Field(Region(x, y, len(cells), 1), text, clipped))
        return len(cells)

    def on_click(self, click: Action, hover: Action | None = None) -> None:
        self.canvas.targets.append(Target(self.region, click, hover))


@lru_cache(maxsize=1024)
def _fitted(
    text: str, width: int, rtl: bool, mode: Mode, bold: bool
) -> tuple[list[tuple[str, bool]], bool]:
    """Each cell's text and weight, and whether the end had to be cut off."""
    cells, shown = display(text, rtl, mode), text[: width + 1]
    clipped = len(cells) > width
    while cells and len(cells) > width:
        shown = shown[:-1]
        cells = display(shown + "…", rtl, mode) if shown else ()
    if mode == "words" and any("\u0600" <= char <= "\u06ff" for char in text):
        bold = False  # kitty drops the dots of a bold ي
        cells = with_room_for_tail(cells) if len(cells) < width else cells
    return [(cell.text, bold != cell.apart) for cell in cells], clipped


def width_of(text: str) -> int:
    """The most cells that the text takes in any mode."""
    return len(display(text, False, "off"))


@lru_cache(maxsize=256)
def wrapped(text: str, width: int) -> tuple[str, ...]:
    """Lines in logical order: wrapping comes before reordering. An Arabic name stays whole."""
    lines = wrap(INSIDE_ARABIC_NAME.sub("\0", text), width, break_on_hyphens=False)
    return tuple(line.replace("\0", " ") for line in lines)


@lru_cache(maxsize=64)
def balanced(text: str, width: int) -> tuple[str, ...]:
    """As many lines as `wrapped` gives, of even length: centred, a last word alone looks lost."""
    lines = wrapped(text, width)
    if len(lines) < 2:
        return lines
    trials = (wrapped(text, less) for less in range(width // 2 + 1, width, 2))
    words = " ".join(lines)
    return next((t for t in trials if len(t) == len(lines) and " ".join(t) == words), lines)


def strip_of(row: Sequence[Cell], depth: Depth) -> Strip:
    return Strip([_segment(tuple(run), depth) for _look, run in groupby(row, _LOOK)], len(row))


@lru_cache(maxsize=2048)
def _segment(run: tuple[Cell, ...], depth: Depth) -> Segment:
    """Cells of one look. The same pieces of cards and felt make up frame after frame."""
    text, (rich_style, flat) = "".join(map(_TEXT, run)), style(*_LOOK(run[0]), depth)
    return Segment(text.replace("▄", " ") if flat else text, rich_style)
