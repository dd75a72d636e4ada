"""Runs a command in a pseudo-terminal, and reads its screen as a player would.

with Session([*TRESSETTE, "--deal", "7"], size=(80, 24)) as game:
    game.wait_for("Your lead")
    game.send("1")
    game.press("ctrl+c")
    assert game.wait() == 0
    assert game.leftovers() == []
"""

import os
import re
import select
import signal
import struct
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from tests.emulator import CELL, Emulator

if sys.platform != "win32":
    import fcntl
    import termios

needs_pty = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pty")

TRESSETTE = (sys.executable, "-m", "tressette_tui")

# What each terminal answers to: is bidi on, what is your name, what can you do.
QUESTIONS = (b"\x1b[8$p", b"\x1b[>q", b"\x1b[c")
XTERM = (b"\x1b[8;0$y", b"\x1bP>|XTerm(398)\x1b\\", b"\x1b[?64;1;2;6;9;15;16;17;18;21;22;28c")
VTE = (b"\x1b[8;1$y", b"\x1bP>|VTE(8001)\x1b\\", b"\x1b[?61;1;21;22;28c")
KONSOLE = (b"", b"\x1bP>|Konsole 25.04.2\x1b\\", b"\x1b[?62;1;4c")
KITTY = (b"\x1b[8;0$y", b"\x1bP>|kitty(0.41.1)\x1b\\", b"\x1b[?62;c")
SILENT = (b"", b"", b"")
# Those that show pictures, with what they say before the rest.
_CELL_SIZE = b"\x1b[16t", b"\x1b[6;%d;%dt" % CELL[::-1]
PICTURES = {
    "kitty": dict(
        [_CELL_SIZE, (b"a=q", b"\x1b_Gi=31;OK\x1b\\"), *zip(QUESTIONS, KITTY, strict=True)]
    ),
    "sixel": dict(
        [_CELL_SIZE, (b"\x1b[>q", b"\x1bP>|foot(1.21)\x1b\\"), (b"\x1b[c", b"\x1b[?62;4;22c")]
    ),
}

KEYS = {
    "enter": "\r",
    "tab": "\t",
    "escape": "\x1b",
    "space": " ",
    "backspace": "\x7f",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "home": "\x1b[H",
    "end": "\x1b[F",
    "pageup": "\x1b[5~",
    "pagedown": "\x1b[6~",
    "ctrl+c": "\x03",
    "ctrl+l": "\x0c",
    "ctrl+q": "\x11",
    "ctrl+z": "\x1a",
}

_OF_THE_REAL_TERMINAL = re.compile(
    "TMUX|STY$|TERM|COLUMNS|LINES|VTE_|KONSOLE_|KITTY_|MLTERM|XTERM_|ALACRITTY_|WT_|TEXTUAL"
)
_MODE = re.compile(rb"\x1b\[(\??\d+)([hl])")
_MODES_ON_AT_FIRST = {"8", "?7", "?25"}
_UNFINISHED = re.compile(rb"(?:\x1b(?:\[[ -?]*|[_P][^\x1b]*\x1b?)?|\xe2\x80?)\Z")
# Makes the pty its controlling terminal, as preexec_fn cannot safely do beside threads.
_LAUNCH = "import os, sys; os.login_tty(0); os.execvp(sys.argv[1], sys.argv[1:])"


class Session:
    """`env` adds to the test's environment, and None in it removes a variable.

    Without `emulate` only `raw` is kept, not the screen, which is many times faster.
    """

    def __init__(
        self, command, *, size=(80, 24), env=None, terminal=XTERM, cwd=None, typed="", emulate=True
    ):
        self.raw = b""
        self._emulate = emulate
        self.emulator = Emulator(size)
        self.screen = self.emulator.screen
        self._unfinished = b""
        named = isinstance(terminal, dict)
        self._replies = terminal if named else dict(zip(QUESTIONS, terminal, strict=True))
        self._master, self._slave = os.openpty()
        self.resize(*size)
        self._tty_at_first = termios.tcgetattr(self._slave)
        self.send(typed)
        variables = {k: v for k, v in os.environ.items() if not _OF_THE_REAL_TERMINAL.match(k)}
        variables |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", **(env or {})}
        self.process = subprocess.Popen(
            [sys.executable, "-ISc", _LAUNCH, *map(str, command)],
            stdin=self._slave,
            cwd=cwd,
            env={name: str(value) for name, value in variables.items() if value is not None},
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.hang_up()
        self.process.kill()
        self.process.wait()

    def send(self, data):
        os.write(self._master, data.encode() if isinstance(data, str) else data)

    def press(self, *keys):
        """Each is a character or a name in KEYS."""
        for key in keys:
            self.send(key if len(key) == 1 else KEYS[key])
            if key == "escape":  # With a key straight after it, it would be Alt.
                self.read_for(0.3)

    def click(self, column, row):
        """Counted from 0."""
        self.send("".join(f"\x1b[<0;{column + 1};{row + 1}{end}" for end in "Mm"))

    def resize(self, columns, rows, pixels=(0, 0)):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self._slave, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, *pixels))

    def signal(self, number=signal.SIGTERM):
        self.process.send_signal(number)

    @contextmanager
    def stalled(self):
        """The terminal takes no output, as over a link that has stopped."""
        termios.tcflow(self._slave, termios.TCOOFF)
        yield
        termios.tcflow(self._slave, termios.TCOON)

    def hang_up(self):
        """Closes the terminal's window."""
        if self._master is not None:
            os.close(self._master)
            os.close(self._slave)
            self._master = None

    @property
    def lines(self):
        """The screen, without fences. pyte has one screen, so the game's stays after it ends."""
        return [line.rstrip() for line in self.screen.display]

    @property
    def text(self):
        return "\n".join(self.lines)

    def find(self, text):
        """The column and row at which it starts, for `click`."""
        self.wait_for(text)
        return next((line.index(text), row) for row, line in enumerate(self.lines) if text in line)

    def wait_for(self, wanted, timeout=30):
        """Text or a compiled pattern on the screen, bytes in `raw`, or a function's true value."""
        deadline = time.monotonic() + timeout
        while not (found := self._look_for(wanted)):
            ended = self.process.poll() is not None
            if (not self.read_some(0.02) and ended) or time.monotonic() > deadline:
                if found := self._look_for(wanted):
                    break
                status = self.process.returncode
                raise AssertionError(f"no {wanted!r} (exit status {status}) in:\n{self.text}")
        return found

    def wait(self, timeout=30):
        """The exit status, once all that was written has been read."""
        self.wait_for(lambda: self.process.poll() is not None, timeout)
        while self.read_some(0):
            pass
        return self.process.returncode

    def read_for(self, seconds):
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            self.read_some(left)

    def leftovers(self):
        """Whatever is not as it was at the start: `tty`, and modes such as `?1049` and `8`."""
        last = {mode.decode(): state == b"h" for mode, state in _MODE.findall(self.raw)}
        changed = [mode for mode, on in last.items() if on != (mode in _MODES_ON_AT_FIRST)]
        if termios.tcgetattr(self._master) != self._tty_at_first:
            changed.append("tty")
        if self.emulator.images or not os.get_blocking(self._slave):
            changed.append("pictures" if self.emulator.images else "non-blocking")
        return changed

    def _look_for(self, wanted):
        if isinstance(wanted, bytes):
            return wanted in self.raw
        if isinstance(wanted, str):
            return wanted in self.text
        return wanted() if callable(wanted) else wanted.search(self.text)

    def read_some(self, timeout):
        """Takes in what arrives within the time, and says whether anything did."""
        if self._master is None:
            time.sleep(timeout)
            return False
        if not select.select([self._master], [], [], timeout)[0]:
            return False
        data = os.read(self._master, 65536)
        self.raw += data
        whole = self._unfinished + data
        unfinished = _UNFINISHED.search(whole)
        self._unfinished = unfinished[0] if unfinished else b""
        whole = whole.removesuffix(self._unfinished)
        self.send(b"".join(reply for asked, reply in self._replies.items() if asked in whole))
        if self._emulate:
            self.emulator.feed(whole)
        return bool(data)
