"""A visitor's process's end of the pipes to the server."""

import asyncio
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
        # A resize sent during the start would overtake the first size, which is still on its way.
        asyncio.run_coroutine_threadsafe(asyncio.sleep(0), self._loop).result()
        super().run_input_thread()
        if not self.exit_event.is_set():
            cast(TerminalApp, self._app).end(HANG_UP)
