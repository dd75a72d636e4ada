"""Keeps a terminal's screen like the latest canvas."""

from collections.abc import Callable
from contextvars import copy_context
from typing import TYPE_CHECKING

from textual.geometry import NULL_SIZE

from tressette_tui.screens.draw.canvas import Canvas
from tressette_tui.screens.draw.changes import UNKNOWN, Rows, changes, with_smudges
from tressette_tui.screens.draw.palette import Depth
from tressette_tui.terminal.app import TerminalApp

if TYPE_CHECKING:
    from tressette_tui.screens.draw.overlay import Overlay


class Painter:
    def __init__(self, app: TerminalApp, depth: Depth, choice: Callable[[], str]) -> None:
        """`choice` gives the player's setting: auto, pictures or blocks."""
        self._app, self._depth, self._choice = app, depth, choice
        self._canvas = Canvas(0, False, "off")
        self._context = copy_context()  # has the reader's language, for a paint from a callback
        self._sent: Rows = []
        self._overlay: Overlay | None = None
        app.painting = self

    def show(self, canvas: Canvas) -> None:
        if (canvas.width, len(canvas.rows)) != (self._canvas.width, len(self._canvas.rows)):
            self._sent = []
        self._canvas, self._context = canvas, copy_context()
        self.paint()

    def repaint(self) -> None:
        self._sent = []
        self.paint()

    def paint(self) -> None:
        self._context.run(self._paint)

    def _paint(self) -> None:
        canvas, app = self._canvas, self._app
        if app.is_behind or not canvas.rows:
            return
        doubtful = app.terminal.relayed or self._depth is Depth.NONE
        auto = self._choice() == "auto"
        wanted = not doubtful if auto else self._choice() == "pictures"
        if wanted and app.terminal.pictures and not self._overlay:
            from tressette_tui.screens.draw.overlay import Overlay

            self._overlay = Overlay(app.terminal.pictures, self._depth, self.paint)
        rows: Rows = canvas.rows
        pictures = ""
        if self._overlay:
            cell = app.cell if wanted else NULL_SIZE
            rows, pictures = self._overlay.lay(canvas, cell, not self._sent, few_bytes=auto)
        old = self._sent or [[UNKNOWN] * canvas.width] * len(rows)
        if app.terminal.kind == "mlterm":  # It does not clip a glyph to its row.
            old = with_smudges(old, rows)
        self._sent = rows
        app.send(changes(old, rows, self._depth) + pictures)
