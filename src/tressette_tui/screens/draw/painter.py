"""Keeps a terminal's screen like the latest canvas."""

from collections.abc import Callable

from tressette_tui.screens.draw.canvas import Canvas
from tressette_tui.screens.draw.changes import Rows, changes
from tressette_tui.screens.draw.palette import Depth, Ink
from tressette_tui.terminal.app import TerminalApp

_UNKNOWN = ("?", Ink.FELT, Ink.FELT, True)


class Painter:
    def __init__(self, app: TerminalApp, depth: Depth, choice: Callable[[], str]) -> None:
        """`choice` gives the player's setting: auto, pictures or blocks."""
        self._app, self._depth, self._choice = app, depth, choice
        self._canvas = Canvas(0, False, "off")
        self._rows: Rows = []
        app.repaint = self.repaint

    def show(self, canvas: Canvas) -> None:
        if (canvas.width, len(canvas.rows)) != (self._canvas.width, len(self._rows)):
            self._rows = [[_UNKNOWN] * canvas.width] * len(canvas.rows)
        self._app.send(changes(self._rows, canvas.rows, self._depth))
        self._canvas, self._rows = canvas, canvas.rows

    def repaint(self) -> None:
        self._rows = []
        self.show(self._canvas)
