"""A grid of cells, the things drawn on it, and areas of it that follow the direction of reading.

Each piece of text is joined and ordered on its own as it is placed. So an Arabic name cannot run
into its neighbour, and what is clicked is what is seen. Whatever falls outside the grid is cut off.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from textwrap import wrap
from typing import NamedTuple

from textual.geometry import Region

from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Action, Align, Button, Text, Thing
from tressette_tui.text.arabic import Mode, display, with_room_for_tail
from tressette_tui.text.names import INSIDE_ARABIC_NAME

Cell = tuple[str, Ink, Ink, bool]  # text, ink, ground, bold


@dataclass
class Canvas:
    width: int
    rtl: bool
    mode: Mode
    rows: list[list[Cell]] = field(default_factory=list)
    things: list[Thing] = field(default_factory=list)  # later ones lie over earlier ones

    def grow(self, height: int) -> "Area":
        """Add rows of felt at the bottom."""
        top = len(self.rows)
        self.rows += ([(" ", Ink.TEXT, Ink.FELT, False)] * self.width for _ in range(height))
        return Area(self, Region(0, top, self.width, height), self.rtl)

    def button_at(self, x: int, y: int) -> Button | None:
        buttons = (thing for thing in reversed(self.things) if isinstance(thing, Button))
        return next((button for button in buttons if button.region.contains(x, y)), None)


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
        """Fills over the text that has been drawn here already."""
        things, covered = self.canvas.things, self.region.overlaps
        things[:] = [t for t in things if not (isinstance(t, Text) and covered(t.region))]
        self.fill(ground)

    def put(self, thing: Thing, cells: Iterable[Sequence[Cell]]) -> None:
        """A thing, and the rows of cells that show it in a terminal."""
        self.canvas.things.append(thing)
        self.blit(cells)

    def window(self, source: Canvas, top: int) -> None:
        """Shows the rows of a taller canvas from `top`, with their things."""
        self.blit(source.rows[top : top + self.height])
        shift = (self.region.x, self.region.y - top)
        for thing in source.things:
            if self.region.overlaps(region := thing.region.translate(shift)):
                if isinstance(thing, Button):
                    region = region.intersection(self.region)
                self.canvas.things.append(thing._replace(region=region))

    def blit(self, cells: Iterable[Sequence[Cell]]) -> None:
        rows, left = self.canvas.rows, self.region.x
        start, stop = max(0, -left), max(0, self.canvas.width - left)
        for y, row in enumerate(cells, self.region.y):
            if 0 <= y < len(rows):
                shown = row[start:stop]
                rows[y][left + start : left + start + len(shown)] = shown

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
        x = spare - x if self.rtl else x
        if 0 <= y < len(canvas.rows):
            row = canvas.rows[y]
            for at, (char, heavy) in enumerate(cells, left + x):
                if 0 <= at < canvas.width:
                    row[at] = (char, ink, row[at][2], heavy)
        if text:
            room, columns = Region(left, y, width, 1), range(x, x + len(cells))
            canvas.things.append(Text(room, text, ink, columns, clipped))
        return len(cells)

    def on_click(
        self, name: str, click: Action, hover: Action | None = None, ready: bool = True
    ) -> None:
        """Makes what is drawn here a button."""
        self.canvas.things.append(Button(self.region, name, click, hover, ready))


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
        cells = with_room_for_tail(cells, spare=width - len(cells))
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
