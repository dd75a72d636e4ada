"""Asking the terminal who it is, while the rest of the program loads."""

import atexit
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Self

from tressette_tui.ui.terminal.identity import LAST_REPLY, QUERY, Terminal, identify, inside
from tressette_tui.ui.terminal.requirements import has_other_driver, has_termios
from tressette_tui.ui.terminal.signals import exit_status, handling_endings

_PATIENCE = 0.5
"""Seconds from the question. Loading Textual uses most of them anyway."""


class Probe:
    """A question on its way. Leaving its `with` block, or the program, puts the tty back."""

    def __init__(self) -> None:
        self._deadline = time.monotonic() + _PATIENCE
        self._undo = ExitStack()
        self._terminal: Terminal | None = None
        self._answer: Callable[[], Terminal] = lambda: identify(os.environ)
        atexit.register(self.finish)
        if has_other_driver() or not (os.isatty(0) and os.isatty(1)):
            return
        with suppress(OSError):
            # An editor started from tmux hands TMUX on to its own terminal.
            if "TMUX" in os.environ and os.environ.get("TERM_PROGRAM", "tmux") == "tmux":
                self._ask_tmux()
            elif not _prints_questions():
                self._ask_terminal()

    def finish(self) -> Terminal:
        if self._terminal is None:
            atexit.unregister(self.finish)
            with self._undo:
                self._terminal = self._answer()
        return self._terminal

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.finish()

    def _ask_terminal(self) -> None:
        if sys.platform != "win32" and has_termios():
            from tressette_tui.ui.terminal import tty

            self._undo.enter_context(handling_endings(lambda n: sys.exit(exit_status(n))))
            self._undo.callback(tty.restore, tty.take_keys(signals=True))
            # The erasure is for a terminal that prints a part of what it does not know.
            tty.write(QUERY + "\r\x1b[K")
            self._answer = lambda: identify(os.environ, tty.read_until(LAST_REPLY, self._deadline))

    def _ask_tmux(self) -> None:
        self._answer = lambda: inside("tmux", "", os.environ)
        tmux = subprocess.Popen(
            ["tmux", "display-message", "-p", "#{client_termtype}"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._undo.enter_context(tmux)
        self._undo.callback(tmux.kill)

        def answer() -> Terminal:
            outer = b""
            with suppress(subprocess.TimeoutExpired):
                outer, _ = tmux.communicate(timeout=max(self._deadline - time.monotonic(), 0.1))
            return inside("tmux", outer.decode("ascii", "ignore"), os.environ)

        self._answer = answer


def start_probe() -> Probe:
    """Call it before importing Textual, and `finish` just before the app runs."""
    return Probe()


def detect() -> Terminal:
    return start_probe().finish()


def _prints_questions() -> bool:
    return os.environ.get("TERM_PROGRAM") == "Apple_Terminal" or os.environ.get("TERM") == "linux"
