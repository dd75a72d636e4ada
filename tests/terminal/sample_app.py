"""A small app that shows the keys it gets, and fails in the ways that it is told to."""

import asyncio
import selectors
import signal
import sys
import threading
import time

from tressette_tui.terminal import Probe, require_terminal


class LikeKqueue(selectors.SelectSelector):
    def register(self, file, *rest):
        if file == 0:
            raise OSError(22, "Invalid argument")
        return super().register(file, *rest)


# On macOS, the default refuses a standard input that was opened as /dev/tty.
selectors.DefaultSelector = LikeKqueue


def dawdle():
    """In short naps: a signal that comes just as a sleep begins is handled only after it."""
    for _ in range(600):
        time.sleep(0.1)


if cause := require_terminal():
    sys.exit(cause)
with Probe() as probe:
    if "fail-early" in sys.argv:
        raise RuntimeError
    if "load-slowly" in sys.argv:
        dawdle()

from textual.widgets import Static  # noqa: E402

from tressette_tui.terminal.app import TerminalApp  # noqa: E402


def fail():
    hidden = "ace of " + "cups"
    raise KeyError(hidden)


def reset():
    raise ConnectionResetError


def compute():
    while True:
        pass


class Sample(TerminalApp):
    seen = ""
    bidi_mode = probe.terminal.mode

    def choose(self, mode):
        self.bidi_mode = mode
        self.bidi_mode_changed()

    def compose(self):
        yield Static(markup=False)

    def on_mount(self):
        self.note("")

    def note(self, what):
        self.seen += what
        columns, rows = self.size
        self.query_one(Static).update(f"{self.terminal.kind} {columns}x{rows} <{self.seen}>")

    def on_resize(self):
        self.call_later(self.note, "")

    def on_click(self, click):
        self.note(f"{click.x},{click.y}")

    def on_key(self, key):
        self.note(key.key)
        actions = {
            "q": self.exit,
            "x": fail,
            "t": threading.Thread(target=fail, daemon=True).start,
            "w": lambda: self.run_worker(fail, thread=True),
            "l": lambda: asyncio.get_running_loop().call_soon(fail),
            "r": lambda: asyncio.get_running_loop().call_soon(reset),
            "c": threading.Thread(target=compute, daemon=True).start,
            "s": lambda: self.set_timer(0.1, dawdle),
            "k": lambda: threading.Timer(0.5, signal.raise_signal, [signal.SIGTERM]).start(),
            "f": lambda: self.choose("fenced"),
            "v": lambda: self.choose("visual"),
        }
        actions.get(key.key, lambda: None)()


sys.exit(Sample(probe.terminal).run_safely())
