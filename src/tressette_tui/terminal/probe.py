"""Before the game starts: is there a terminal that can show it, and which one is it?"""

import locale
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from importlib.util import find_spec
from typing import Self

from tressette_tui.terminal.identity import (
    LAST_REPLY,
    PICTURE_QUERY,
    QUERY,
    Terminal,
    identify,
    inside,
)
from tressette_tui.terminal.signals import exit_status, handling_endings
from tressette_tui.text.catalogue import _

_PATIENCE = 0.5  # seconds to wait for an answer; loading Textual takes most of them anyway
# An unset or missing locale reports ASCII, which says nothing about the terminal.
_PLAYABLE_ENCODINGS = ("utf8", "ansi_x3.41968", "usascii", "ascii", "646")
_PLAIN = "tressette --plain"


def require_terminal() -> str | None:
    """Why the game cannot be shown here, in one line, or None if it can."""
    encoding = locale.getencoding()
    if not _is_terminal(0):
        cause = _("the game needs a terminal, and standard input is not one")
    elif not _is_terminal(1):
        cause = _("the game needs a terminal, and standard output is not one")
    elif (term := os.environ.get("TERM")) in ("dumb", "unknown"):
        cause = _(
            "the game needs a terminal that can move its cursor, not {term}", term="TERM=" + term
        )
    elif sys.platform != "win32" and encoding.lower().replace("-", "") not in _PLAYABLE_ENCODINGS:
        # Not translated: this terminal could not show the translation.
        cause = f"the game needs a UTF-8 terminal and locale, and this locale uses {encoding}"
        return f"{cause}; to play in lines of text, run {_PLAIN}"
    else:
        return None
    return _("{cause}; to play in lines of text, run {command}", cause=cause, command=_PLAIN)


def _is_terminal(descriptor: int) -> bool:
    if sys.platform == "win32" and os.isatty(descriptor):
        import ctypes
        import msvcrt

        # To Windows NUL is a tty too, but only a console has a mode.
        handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor)), ctypes.c_ulong()
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)))
    return os.isatty(descriptor)


class Probe:
    """Asks the terminal what it is. Load Textual in its `with` block, then read `terminal`."""

    def __enter__(self) -> Self:
        self._deadline = time.monotonic() + _PATIENCE
        self._answer: Callable[[], Terminal] = lambda: identify(os.environ)
        with ExitStack() as self._undo:  # undone at once if a signal interrupts the asking
            with suppress(OSError):
                self._ask()
            self._undo = self._undo.pop_all()
        return self

    def __exit__(self, *_error: object) -> None:
        with self._undo:
            self.terminal = self._answer()

    def _ask(self) -> None:
        program = os.environ.get("TERM_PROGRAM")
        if not (os.isatty(0) and os.isatty(1)):
            return
        # An editor started from tmux passes TMUX on to its own built-in terminal.
        if "TMUX" in os.environ and program in (None, "tmux"):
            self._ask_tmux()
        elif program == "Apple_Terminal" or os.environ.get("TERM") == "linux":
            return  # These would print the questions instead of answering them.
        elif sys.platform == "win32":
            from tressette_tui.terminal.windows_console import ask_about_pictures

            replies = ask_about_pictures(time.monotonic() + _PATIENCE)
            self._answer = lambda: identify(os.environ, replies)
        elif find_spec("termios"):
            from tressette_tui.terminal import tty

            self._undo.enter_context(handling_endings(lambda n: sys.exit(exit_status(n))))
            self._undo.callback(tty.restore, tty.take_keys(signals=True))
            # Screen and tmux would take the question about pictures for the window's title.
            relayed = os.environ.get("TERM", "").startswith(("screen", "tmux"))
            # The line is erased afterwards, in case any of it was printed.
            tty.write(("" if relayed else PICTURE_QUERY) + QUERY + "\r\x1b[K")
            self._answer = lambda: identify(os.environ, tty.read_until(LAST_REPLY, self._deadline))

    def _ask_tmux(self) -> None:
        self._answer = lambda: inside("tmux", "", os.environ)
        command = ["tmux", "display-message", "-p", "#{client_termtype}"]
        nothing = subprocess.DEVNULL
        tmux = subprocess.Popen(command, stdin=nothing, stdout=subprocess.PIPE, stderr=nothing)
        self._undo.enter_context(tmux)
        self._undo.callback(tmux.kill)

        def answer() -> Terminal:
            outer = b""
            with suppress(subprocess.TimeoutExpired):
                outer = tmux.communicate(timeout=max(self._deadline - time.monotonic(), 0.1))[0]
            return inside("tmux", outer.decode("ascii", "ignore"), os.environ)

        self._answer = answer
