"""A Textual app that leaves the terminal as it found it, however it ends."""

import asyncio
import os
import sys
import threading
import traceback
from typing import Any, ClassVar, Protocol, runtime_checkable

from textual.app import App
from textual.binding import Binding, BindingType
from textual.driver import Driver

from tressette_tui.text.arabic import Mode
from tressette_tui.ui.terminal import crash
from tressette_tui.ui.terminal.identity import Terminal
from tressette_tui.ui.terminal.requirements import has_other_driver, has_termios
from tressette_tui.ui.terminal.signals import exit_status, handling_endings

_GRACE = 1.0
"""Seconds that an orderly end may take after a signal."""


@runtime_checkable
class _OwnsTerminal(Protocol):
    """What `PosixDriver`, which cannot be imported everywhere, adds to a driver."""

    def switch_bidi(self) -> None: ...
    def suspend(self) -> None: ...
    def release(self) -> None: ...


class TerminalApp(App[None], inherit_bindings=False):
    """`terminal` is None in tests and in a browser. Run it with `run_safely`."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,ctrl+ؤ", "quit", show=False, priority=True),
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
    ]

    def __init__(self, terminal: Terminal | None = None) -> None:
        super().__init__()
        self.terminal = terminal or Terminal()
        self.bidi_mode: Mode = self.terminal.mode
        self._disable_notifications = self._disable_tooltips = True
        self._ending_signal: int | None = None

    def set_bidi_mode(self, mode: Mode) -> None:
        """May be called before the app runs. Redrawing text in the new mode is the caller's."""
        self.bidi_mode = mode
        if isinstance(self._driver, _OwnsTerminal):
            self._driver.switch_bidi()
            self.repaint()

    def repaint(self) -> None:
        """Sends the whole screen again."""
        if self.screen_stack:
            self.screen.refresh(layout=True)

    def run_safely(self) -> int:
        """The exit status: 0, 1 after a crash, or 128 and the number of the signal."""
        hook_before, threading.excepthook = threading.excepthook, self._thread_failed
        try:
            with handling_endings(self.end):
                asyncio.run(self._run_watched())
        except Exception as error:
            self._exception = self._exception or error
        finally:
            threading.excepthook = hook_before
            self._release()
        if self._ending_signal is not None:
            return exit_status(self._ending_signal)
        if self._exception is not None:
            self._report(crash.cause(self._exception))
            return 1
        return self.return_code or 0

    def crash_message(self, fault: str) -> str:
        """The line left after a crash, for a subclass to translate."""
        return f"tressette: stopped by an internal error: {fault}"

    @property
    def is_ending(self) -> bool:
        return self._ending_signal is not None

    def end(self, signal_number: int) -> None:
        """Exits without asking: in order if it can, and by force if something is stuck."""
        if self.is_ending:
            return
        self._ending_signal = signal_number
        # Two timers, since giving the terminal back can get stuck as well.
        for timer in (
            threading.Timer(_GRACE, self._release),
            threading.Timer(_GRACE + 0.25, os._exit, [exit_status(signal_number)]),
        ):
            timer.daemon = True
            timer.start()
        if self._loop is not None:
            self._loop.call_soon_threadsafe(self.exit)

    def action_suspend_process(self) -> None:
        if isinstance(self._driver, _OwnsTerminal):
            self._driver.suspend()

    def get_driver_class(self) -> type[Driver]:
        if sys.platform != "win32" and has_termios() and not has_other_driver():
            from tressette_tui.ui.terminal.driver import PosixDriver

            return PosixDriver
        return super().get_driver_class()

    async def _run_watched(self) -> None:
        asyncio.get_running_loop().set_exception_handler(self._callback_failed)
        if not self.is_ending:
            await self.run_async()

    def _release(self) -> None:
        if isinstance(self._driver, _OwnsTerminal):
            self._driver.release()

    def _handle_exception(self, error: Exception) -> None:
        """Replaces Textual's, which prints every local variable."""
        self._return_code = 1
        if self._exception is None:
            self._exception = error
            self._exception_event.set()
        self._close_messages_no_wait()

    def _thread_failed(self, failure: threading.ExceptHookArgs) -> None:
        """Unheard, it would leave the player waiting for an opponent who never plays."""
        if isinstance(failure.exc_value, Exception) and self._loop is not None and not self._exit:
            self._loop.call_soon_threadsafe(self._handle_exception, failure.exc_value)

    def _callback_failed(self, _: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if isinstance(error := context.get("exception"), Exception) and not self._exit:
            self._handle_exception(error)

    def _report(self, error: BaseException) -> None:
        if sys.flags.dev_mode:
            traceback.print_exception(error)
        print(self.crash_message(crash.describe(error)), file=sys.stderr)
