"""Our replacement for Textual's driver on Linux and macOS.

Textual's own crashes on an invalid byte, spins or blocks once the terminal is closed, leaves mouse
modes on, and forgets the tty's original modes after a stray SIGCONT.
"""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from typing import Any, Protocol

from textual.driver import Driver
from textual.events import Resize
from textual.geometry import Size

from tressette_tui.terminal import tty
from tressette_tui.terminal.graphics import REMOVE_ALL
from tressette_tui.terminal.identity import ASK_CELL_SIZE, Terminal
from tressette_tui.terminal.keyboard import ESCAPE_PAUSE, Keyboard
from tressette_tui.terminal.signals import HANG_UP
from tressette_tui.terminal.wide_signs import narrowed

assert sys.platform != "win32"

# The alternate screen; clicks, motion and their long form; focus; bracketed paste.
_MODES = (1049, 1000, 1003, 1006, 1004, 2004)
_ENTER = "".join(f"\x1b[?{mode}h" for mode in _MODES) + "\x1b[?25l\x1b[?7l"
_LEAVE = "\x1b[0m\x1b[?7h" + "".join(f"\x1b[?{mode}l" for mode in _MODES[::-1]) + "\x1b[?25h"
_ERASE = "\x1b[2J"
_ASK_SYNCHRONIZED_OUTPUT = "\x1b[?2026$p"


class Host(Protocol):
    """What the driver needs of its app."""

    terminal: Terminal
    ending_signal: int | None
    cell: Size

    @property
    def size(self) -> Size: ...
    def wants_reordering_off(self) -> bool: ...
    def action_repaint(self) -> None: ...
    def caught_up(self) -> None: ...
    def end(self, signal_number: int) -> None: ...


class PosixDriver(Driver):
    app: Host
    _modes_before: tty.Modes | None = None  # None while the game does not hold the terminal
    backlog = b""  # what the terminal has not taken yet
    _bidi_is_off = False
    _escape_timer: asyncio.TimerHandle | None = None

    def __init__(self, app: Any, **options: Any) -> None:
        super().__init__(app, **options)
        self.app, self.loop, self._keyboard = app, asyncio.get_running_loop(), Keyboard()
        app.posix_driver = self

    def start_application_mode(self) -> None:
        # This also makes every other signal wake the loop, even one that comes as it falls asleep.
        self.loop.add_signal_handler(signal.SIGWINCH, self._resized)
        self.loop.add_signal_handler(signal.SIGTSTP, self.suspend)
        self.loop.add_signal_handler(signal.SIGCONT, self._continued)
        self._enter()
        if self.app.terminal.kind != "apple-terminal":  # It prints a part of this question.
            self.write(_ASK_SYNCHRONIZED_OUTPUT)
        self._received(self.app.terminal.startup_input)

    def stop_application_mode(self) -> None:
        self._leave()
        for number in (signal.SIGWINCH, signal.SIGTSTP, signal.SIGCONT):
            self.loop.remove_signal_handler(number)

    def disable_input(self) -> None:
        self.loop.remove_reader(tty.INPUT)
        if self._escape_timer:
            self._escape_timer.cancel()

    def write(self, data: str) -> None:
        """Never waits, so a stalled terminal holds up nothing else, such as a friend's game."""
        if self._modes_before is not None:
            waiting = bool(self.backlog)
            data = narrowed(data) if self.app.terminal.wide_signs else data
            self.backlog += data.encode("utf-8", "replace")
            if not waiting and not self._flushed():
                self.loop.add_writer(tty.OUTPUT, self._writable)

    def _flushed(self) -> bool:
        try:
            self.backlog = tty.write_some(self.backlog)
        except OSError:
            self.backlog = b""
            self._hung_up()
        return not self.backlog

    def _writable(self) -> None:
        if self._flushed():
            self.loop.remove_writer(tty.OUTPUT)
            self.app.caught_up()

    def switch_bidi(self) -> None:
        """The terminal's reordering is off in `visual` mode, and during the Arabic check."""
        wanted = self.app.wants_reordering_off()
        if self._modes_before is not None and wanted != self._bidi_is_off:
            self._bidi_is_off = wanted
            switch = self.app.terminal.bidi_off if wanted else self.app.terminal.bidi_on
            self.write(switch + _ERASE)  # VTE keeps each row's setting until the row is erased.

    def suspend(self) -> None:
        """Ctrl+Z: stops the process group, so that a launcher such as pipx stops too."""
        if self._modes_before is None:
            return
        self._leave()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.killpg(os.getpgrp(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
        while self.app.ending_signal is None:
            if tty.wait_for_foreground():
                self._enter()
                self.app.action_repaint()
                break

    def release(self) -> None:
        """Gives the terminal back. Any thread may call this."""
        modes, self._modes_before = self._modes_before, None
        if modes is None:
            return
        bidi_on = self.app.terminal.bidi_on if self._bidi_is_off else ""
        self._bidi_is_off = False
        tty.restore(modes)  # First, since writing may block.
        pictures_off = REMOVE_ALL if self.app.terminal.pictures == "kitty" else ""
        backlog, self.backlog = self.backlog, b""
        with suppress(OSError):
            tty.write(pictures_off + bidi_on + _LEAVE, before=backlog)
        tty.discard_input()

    def _enter(self) -> None:
        try:
            self._modes_before = tty.take_keys(signals=False)
        except OSError:
            self._hung_up()
            return
        self.loop.add_reader(tty.INPUT, self._read)
        self.write(_ENTER)
        self.switch_bidi()
        self._resized()

    def _leave(self) -> None:
        self.disable_input()
        self.loop.remove_writer(tty.OUTPUT)
        self.release()

    def _continued(self) -> None:
        """SIGSTOP gives no warning, so take back the keys and screen that the shell has used."""
        if self._modes_before is not None:
            with suppress(OSError):
                tty.take_keys(signals=False)
            self.app.action_repaint()

    def _hung_up(self) -> None:
        self.disable_input()
        self.app.end(HANG_UP)

    def _resized(self) -> None:
        with suppress(OSError):
            rows, columns, width, height = tty.window_size()
            if self._keyboard.cell:  # That is exact, while the window's size may count margins.
                self.write(ASK_CELL_SIZE)
            elif width >= columns > 0 and height >= rows > 0:
                self.app.cell = Size(width // columns, height // rows)
            size = Size(columns or 80, rows or 24)
            self.send_message(Resize(size, size))
            if size == self.app.size:  # A new font, or a window that shrank and grew again.
                self.app.action_repaint()

    def _read(self) -> None:
        data = tty.read()
        if data is None:
            self._hung_up()
        else:
            self._received(data)

    def _received(self, data: bytes) -> None:
        if self._escape_timer:
            self._escape_timer.cancel()
        for event in self._keyboard.feed(data):
            self.process_message(event)
        if self._keyboard.cell and self._keyboard.cell != self.app.cell:
            self.app.cell = self._keyboard.cell
            self.app.action_repaint()
        if self._keyboard.may_be_escape:
            self._escape_timer = self.loop.call_later(ESCAPE_PAUSE, self._escape_timed_out)

    def _escape_timed_out(self) -> None:
        for event in self._keyboard.pause():
            self.process_message(event)
