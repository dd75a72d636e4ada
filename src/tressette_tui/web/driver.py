"""A visitor's process's end of the pipes to the server."""

from typing import cast

from textual.drivers.web_driver import WebDriver

from tressette_tui.text.catalogue import language
from tressette_tui.ui.terminal.app import TerminalApp
from tressette_tui.ui.terminal.signals import HANG_UP


class VisitorDriver(WebDriver):
    _language = ""

    def flush(self) -> None:
        """After each paint. The page's notices follow a language chosen in the menu."""
        if self._language != language():
            self._language = language()
            self.write_meta({"type": "language", "code": self._language})

    def run_input_thread(self) -> None:
        """The input ends when the tab closes, and when the server does, however it died."""
        super().run_input_thread()
        if not self.exit_event.is_set():
            cast(TerminalApp, self._app).end(HANG_UP)
