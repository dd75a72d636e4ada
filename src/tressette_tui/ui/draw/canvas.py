"""A grid of cells, and areas of it that are laid out in the direction of reading.

Each piece of text is one field, joined and ordered on its own as it is placed. So an Arabic
name cannot run into its neighbour, and what is clicked is what is seen.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from textwrap import wrap
from typing import Literal, NamedTuple

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip

from tressette_tui.text.arabic import Mode, display, with_room_for_tail
from tressette_tui.ui.draw.palette import Depth, Ink, same_shade, style

Cell = tuple[str, Ink, Ink, bool]  # text, ink, ground, bold
Align = Literal["start", "centre", "end"]
Action = Callable[[], object]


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


@dataclass(frozen=True)
class Area:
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
        return replace(self, rtl=False)

    def part(self, x: int, y: int, width: int | None = None, height: int = 1) -> "Area":
        width = self.width - x if width is None else width
        left = self.region.right - x - width if self.rtl else self.region.x + x
        return Area(self.canvas, Region(left, self.region.y + y, width, height), self.rtl)

    def row(self, y: int, height: int = 1) -> "Area":
        return self.part(0, y, self.width, height)

    def centred(self, width: int) -> "Area":
        width = min(width, self.width)
        return self.part((self.width - width) // 2, 0, width, self.height)

    def fill(self, ground: Ink) -> None:
        self.blit([[(" ", Ink.TEXT, ground, False)] * self.width] * self.height)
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
        canvas = self.canvas
        rtl = canvas.rtl and not literal
        cells = display(text, rtl, canvas.mode)
        shown = text[: self.width + 1]
        clipped = len(cells) > self.width
        while len(cells) > self.width:
            shown = shown[:-1]
            cells = display(shown + "…", rtl, canvas.mode) if shown else ()
        if canvas.mode == "words" and any(map(_is_arabic, text)):
            bold = False  # kitty drops the dots of a bold ي
            cells = with_room_for_tail(cells) if len(cells) < self.width else cells
        spare = self.width - len(cells)
        x = {"start": 0, "centre": spare // 2, "end": spare}[align]
        region = self.part(x, 0, len(cells)).region
        row = canvas.rows[region.y]
        for at, cell in enumerate(cells, region.x):
            row[at] = (cell.text, ink, row[at][2], bold != cell.apart)
        canvas.fields.append(Field(region, text, clipped))
        return len(cells)

    def on_click(self, click: Action, hover: Action | None = None) -> None:
        self.canvas.targets.append(Target(self.region, click, hover))


def _is_arabic(char: str) -> bool:
    return "\u0600" <= char <= "\u06ff"


def width_of(text: str) -> int:
    """The most cells that the text takes in any mode."""
    return len(display(text, False, "off"))


def wrapped(text: str, width: int) -> list[str]:
    """Lines in logical order: wrapping comes before reordering."""
    return wrap(text, width, break_on_hyphens=False)


def strip_of(row: Sequence[Cell], depth: Depth) -> Strip:
    segments = []
    for (ink, ground, bold), cells in groupby(row, lambda cell: cell[1:]):
        text = "".join([cell[0] for cell in cells])
        if same_shade(ink, ground, depth):
            text = text.replace("▄", " ")
        segments.append(Segment(text, style(ink, ground, bold, depth)))
    return Strip(segments, len(row))
