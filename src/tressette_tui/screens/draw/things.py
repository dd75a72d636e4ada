"""What is on a canvas besides its cells: for clicks, for pictures of cards, and for tests."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from textual.geometry import Region

from tressette_tui.engine import Card
from tressette_tui.screens.draw.palette import Ink

Align = Literal["start", "centre", "end"]
Action = Callable[[], object]


class Text(NamedTuple):
    """One line, in logical order. `region` is the room that it was given."""

    region: Region
    text: str
    ink: Ink
    columns: range  # those of `region` that it took, counted from its left edge
    clipped: bool


class Face(NamedTuple):
    """A card, or the back of one if `card` is None."""

    region: Region
    card: Card | None
    dimmed: bool = False
    marked: bool = False


class Button(NamedTuple):
    """Something to click."""

    region: Region
    name: str
    click: Action
    hover: Action | None = None
    ready: bool = True


Thing = Text | Face | Button
