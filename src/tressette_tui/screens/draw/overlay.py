"""Real pictures in place of a canvas's half-block cards."""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress

from textual.geometry import Region, Size

from tressette_tui.engine.cards import DECK
from tressette_tui.screens.draw.canvas import Canvas, Cell
from tressette_tui.screens.draw.cards import CARD_STRIP, Flying, cells_of, paper_of
from tressette_tui.screens.draw.changes import UNDER_PICTURE, Rows
from tressette_tui.screens.draw.palette import Depth, Ink, colour_of
from tressette_tui.screens.draw.things import Face
from tressette_tui.screens.draw.vector import CardDrawing
from tressette_tui.terminal.graphics import Kitty, Placement, Sixel
from tressette_tui.terminal.picture_cache import PictureCache
from tressette_tui.text.names import rank_letter

_InSight = tuple[CardDrawing, Region, int]  # the cells that show it, and its rows cut off above


class Overlay:
    """A card whose picture is not drawn yet keeps its half blocks, and `paint` is called later."""

    def __init__(self, protocol: str, depth: Depth, paint: Callable[[], None]) -> None:
        loop = asyncio.get_running_loop()

        def on_drawn() -> None:
            with suppress(RuntimeError):  # The game has ended.
                loop.call_soon_threadsafe(paint)

        self._cache = PictureCache(protocol, on_drawn)
        self._sixel = protocol == "sixel"
        self._protocol = Sixel() if self._sixel else Kitty()
        self._ground = colour_of(Ink.FELT, depth).get_truecolor().hex if self._sixel else "none"
        self._pictures: dict[Hashable, bytes] = {}
        self._shown: list[Placement] = []

    def lay(self, canvas: Canvas, cell: Size, anew: bool, few_bytes: bool) -> tuple[Rows, str]:
        """The cells to send, and the codes for the pictures. A `cell` of size 0 takes them off.

        A sixel is sent whole at each step, so for `few_bytes` a card flies in half blocks.
        """
        codes = []
        if anew:
            self._shown = []
            self._cache.forget_orders()
            codes.append(self._protocol.reset())
        before, self._shown = self._shown, []
        rows = [row.copy() for row in canvas.rows]
        cards = self._cards(canvas, cell, few_bytes) if cell and not self._cache.failed else []
        self._fetch([drawing for drawing, _region, _top in cards])
        for drawing, region, top in cards:
            if self._pictures[drawing]:
                below = (shown.layer for shown in self._shown if shown.region.overlaps(region))
                self._shown.append(Placement(drawing, region, top, max(below, default=0) + 1))
                for y in region.line_range:
                    rows[y][region.x : region.right] = [UNDER_PICTURE] * region.width
        gone = [placement for placement in before if placement not in self._shown]
        codes += map(self._protocol.remove, gone)
        painted_over = [placement.region for placement in gone]
        for placement in self._shown:
            if placement not in before or any(map(placement.region.overlaps, painted_over)):
                painted_over.append(placement.region)
                data = self._pictures[placement.picture]
                codes.append(self._protocol.place(placement, data, cell))
        return rows, "".join(codes)

    def _cards(self, canvas: Canvas, cell: Size, few_bytes: bool) -> list[_InSight]:
        # A sixel on the last row would scroll the screen.
        window = Region(0, 0, canvas.width, len(canvas.rows) - self._sixel)
        cards = []
        for face, region in _in_sight(canvas, window):
            if few_bytes and self._sixel and isinstance(face, Flying):
                continue
            pixels = Size(face.region.width * cell.width, face.region.height * cell.height)
            letter = rank_letter(face.card.rank) if face.card else ""
            small = face.region.width <= CARD_STRIP.width
            drawing = CardDrawing(face.card, letter, paper_of(face), pixels, small, self._ground)
            cards.append((drawing, region, region.y - face.region.y))
        return cards

    def _fetch(self, drawings: list[CardDrawing]) -> None:
        """One that is missing brings its whole deck, so that no other card has to be waited for."""
        self._pictures = {d: self._pictures.get(d) or self._cache.find(d) for d in drawings}
        if missing := [drawing for drawing in drawings if not self._pictures[drawing]]:
            decks = (
                drawing._replace(card=card, letter=rank_letter(card.rank))
                for drawing in missing
                if drawing.card
                for card in DECK
            )
            self._cache.order(missing, decks)


def _in_sight(canvas: Canvas, window: Region) -> Iterator[tuple[Face, Region]]:
    """Each card, and the rows of it that nothing but other cards lies on."""
    faces = [
        (face, cells_of(face))
        for face in canvas.things
        if isinstance(face, Face) and face.region.overlaps(window)
    ]
    faces = [(f, cells) for f, cells in faces if f.region.x >= 0 and f.region.right <= window.width]
    uncovered: list[list[Cell]] = [row.copy() for row in canvas.rows]
    for face, cells in faces:
        for y in face.region.intersection(window).line_range:
            uncovered[y][face.region.x : face.region.right] = cells[y - face.region.y]
    for face, _cells in faces:
        left, right = face.region.column_span
        rows = face.region.intersection(window).line_range
        clear = [y for y in rows if canvas.rows[y][left:right] == uncovered[y][left:right]]
        if clear and clear[-1] - clear[0] < len(clear):
            yield face, Region(left, clear[0], right - left, len(clear))
