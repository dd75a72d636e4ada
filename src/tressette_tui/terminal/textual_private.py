"""Every private name of Textual's that we use. pyproject.toml pins the version that has them."""

import sys
from typing import Any, Protocol, cast

from rich.console import RenderableType
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.screen import Screen

__all__ = ["QuietApp", "XTermParser"]


class Painting(Protocol):
    """Whatever paints the screen in Textual's place."""

    def paint(self) -> None: ...
    def repaint(self) -> None: ...


class QuietApp(App[None], inherit_bindings=False):
    """An app with no pop-ups, which keeps the error that stopped it and prints nothing."""

    crash: Exception | None = None
    painting: Painting | None = None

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
        if codes and self._driver and not (self._closed or self.is_headless):
            self._begin_update()
            # Python's console on Windows garbles a longer write.
            step = 8192 if sys.platform == "win32" else len(codes)
            for start in range(0, len(codes), step):
                self._driver.write(codes[start : start + step])
            self._end_update()
            self._driver.flush()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        super()._display(screen, None if self.painting else renderable)

    def _handle_exception(self, error: Exception) -> None:
        self.crash = self.crash or error
        super()._handle_exception(error)

    def _fatal_error(self) -> None:
        """Textual's own prints all local variables, which may hold the other player's cards."""
        self.panic()
