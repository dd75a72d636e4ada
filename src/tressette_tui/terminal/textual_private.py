"""Every private name of Textual's that we use. pyproject.toml pins the version that has them."""

import sys
from typing import Any, cast

from rich.segment import Segment, Segments
from textual._xterm_parser import XTermParser
from textual.app import App

__all__ = ["QuietApp", "XTermParser"]


class QuietApp(App[None], inherit_bindings=False):
    """An app with no pop-ups, which keeps the error that stopped it and prints nothing."""

    crash: Exception | None = None

    def __init__(self) -> None:
        super().__init__()
        self._disable_notifications = self._disable_tooltips = True

    def leave_streams_alone(self) -> None:
        """Each app swaps `sys.stdout` while it runs, and many at once would not swap it back."""
        self._capture_stdout, self._capture_stderr = cast(Any, (sys.stdout, sys.stderr))

    def fail(self, error: Exception) -> None:
        self._handle_exception(error)

    def send(self, codes: str) -> None:
        """Writes to the terminal now, as one frame, without Textual's compositor."""
        if codes:
            self._display(self.screen, Segments([Segment(codes)]))

    def _handle_exception(self, error: Exception) -> None:
        self.crash = self.crash or error
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        """Textual's own prints all local variables, which may hold the other player's cards."""
        self.panic()
