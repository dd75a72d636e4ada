"""A Textual app that leaves the terminal as it found it, however it ends."""

import asyncio
import os
import selectors
import sys
import threading
import traceback
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message
from textual.worker import WorkerFailed

from tressette_tui.terminal.identity import Terminal, cell_size
from tressette_tui.terminal.keys import KeyboardLayout
from tressette_tui.terminal.signals import exit_status, handling_endings
from tressette_tui.terminal.textual_private import QuietApp
from tressette_tui.text.arabic import Mode
from tressette_tui.text.catalogue import LANGUAGES, language
from tressette_tui.text.system_language import system_language

if sys.platform == "win32":
    PosixDriver = Any
elif TYPE_CHECKING:
    from tressette_tui.terminal.driver import PosixDriver

_GRACE = 1.0  # seconds that an orderly exit may take after a signal
_FOCUS_GAP = 0.2  # seconds by which the report of focus may precede the click that caused it


class TerminalApp(QuietApp):
    """Run it with `run_safely`. `terminal` is None in tests and in a browser."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", show=False, priority=True),
        Binding("ctrl+l", "repaint", show=False, priority=True),
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
    ]
    posix_driver: "PosixDriver | None" = None  # the driver sets this when it starts
    ending_signal: int | None = None
    comparing_modes = False  # true while a screen shows Arabic in every mode at once
    _focused_at = _pressed_at = float("-inf")
    _event_loop: asyncio.AbstractEventLoop | None = None

    def __init__(self, terminal: Terminal | None = None) -> None:
        # Rich counts the colours by these variables, which ssh and some terminals do not set.
        if terminal and terminal.has_true_colours(os.environ.get("TERM", "")):
            os.environ["COLORTERM"] = "truecolor"
        elif terminal and terminal.has_256_colours(os.environ.get("TERM", "")):
            os.environ["TERM"] = "xterm-256color"
        self.terminal = terminal or Terminal()
        self.cell = Size(*cell_size(self.terminal.startup_input) or (0, 0))  # in pixels
        self._keyboard_layout = KeyboardLayout(azerty=system_language(("fr", *LANGUAGES)) == "fr")
        super().__init__()

    def on_load(self) -> None:
        """From Python 3.12, Textual has each new task run at once, inside the call that makes it.

        A screen would then start before it is on the stack, so tasks keep the order of 3.11.
        """
        asyncio.get_running_loop().set_task_factory(None)

    def post_message(self, message: Message) -> bool:
        """All input passes here first: keys get their Latin names, and a focusing click is lost."""
        if isinstance(message, events.Key):
            message.key = self._keyboard_layout.key_in_place(message, italian=language() == "it")
        elif isinstance(message, events.AppFocus):
            self._focused_at = message.time
        elif isinstance(message, events.MouseDown):
            self._pressed_at = message.time
        elif (
            isinstance(message, events.MouseUp) and self._pressed_at < self._focused_at + _FOCUS_GAP
        ):
            return False  # With no release there is no click.
        return super().post_message(message)

    @property
    def bidi_mode(self) -> Mode:
        """How Arabic is sent. A subclass may let the player choose."""
        return self.terminal.mode

    def wants_reordering_off(self) -> bool:
        return self.bidi_mode == "visual" or self.comparing_modes

    def bidi_mode_changed(self) -> None:
        if self.posix_driver:
            self.posix_driver.switch_bidi()
            self.action_repaint()

    def action_repaint(self) -> None:
        """Sends the whole screen again."""
        if self.painting:
            self.painting.repaint()
        elif self.screen_stack:
            self.screen.refresh(layout=True)

    @property
    def is_behind(self) -> bool:
        """Whether the terminal has yet to take what it was sent. Frames are skipped meanwhile."""
        return bool(self.posix_driver and self.posix_driver.backlog)

    def caught_up(self) -> None:
        if self.painting:
            self.painting.paint()

    def action_suspend_process(self) -> None:
        if self.posix_driver:
            self.posix_driver.suspend()

    def get_driver_class(self) -> type[Driver]:
        if sys.platform != "win32" and find_spec("termios"):
            from tressette_tui.terminal.driver import PosixDriver

            return PosixDriver
        return super().get_driver_class()

    def run_safely(self) -> int:
        """Returns the exit status: 0, 1 after a crash, or 128 plus the number of a signal."""
        hook_before, threading.excepthook = threading.excepthook, self._thread_failed
        try:
            with handling_endings(self.end), asyncio.Runner(loop_factory=_new_loop) as runner:
                runner.run(self._run_watched())
        except Exception as error:
            self.crash = self.crash or error
        finally:
            threading.excepthook = hook_before
            self._release_terminal()
        if self.ending_signal is not None:
            return exit_status(self.ending_signal)
        if self.crash is None:
            return self.return_code or 0
        cause = self.crash.error if isinstance(self.crash, WorkerFailed) else self.crash
        if sys.flags.dev_mode:
            traceback.print_exception(cause)
        print(self.crash_message(_describe(cause)), file=sys.stderr)
        return 1

    def crash_message(self, fault: str) -> str:
        """The line printed after a crash, for a subclass to translate."""
        return f"tressette: stopped by an internal error: {fault}"

    def end(self, signal_number: int) -> None:
        """Exits without asking the player, and by force if an orderly exit gets stuck."""
        if self.ending_signal is not None:
            return
        self.ending_signal = signal_number
        # Two timers, since giving the terminal back can get stuck as well.
        for timer in (
            threading.Timer(_GRACE, self._release_terminal),
            threading.Timer(_GRACE + 0.25, os._exit, [exit_status(signal_number)]),
        ):
            timer.daemon = True
            timer.start()
        if self._event_loop and self.return_code is None:
            self._event_loop.call_soon_threadsafe(self.exit)

    async def _run_watched(self) -> None:
        self._event_loop = asyncio.get_running_loop()
        self._event_loop.set_exception_handler(self._callback_failed)
        if self.ending_signal is None:
            await self.run_async()

    def _release_terminal(self) -> None:
        if self.posix_driver:
            self.posix_driver.release()

    def _thread_failed(self, failure: threading.ExceptHookArgs) -> None:
        """Ends the app, or the player would wait for an opponent who never plays."""
        error = failure.exc_value
        if isinstance(error, Exception) and self._event_loop and self.return_code is None:
            self._event_loop.call_soon_threadsafe(self.fail, error)

    def _callback_failed(self, _: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        error = context.get("exception")
        if isinstance(error, ConnectionError):
            return  # On Windows, asyncio reports so each connection that a friend's device resets.
        if isinstance(error, Exception) and self.return_code is None:
            self.fail(error)


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    # The default on macOS is kqueue, which refuses to watch /dev/tty.
    return asyncio.SelectorEventLoop(selectors.SelectSelector())


def _describe(error: BaseException) -> str:
    """Such as `KeyError at table.py:41`. The message is left out: it may name a hidden card."""
    name = type(error).__name__
    if isinstance(error, OSError) and error.strerror:
        name += f" ({error.strerror})"
    stack = traceback.extract_tb(error.__traceback__)
    frames = [frame for frame in stack if "tressette_tui" in Path(frame.filename).parts] or stack
    return f"{name} at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else name
