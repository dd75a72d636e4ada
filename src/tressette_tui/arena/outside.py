"""An outside program as an opponent."""

import shlex
import subprocess
import sys
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from tressette_tui.ai import Choice
from tressette_tui.engine import Card, UnknownCard, View
from tressette_tui.wire.bots import LINE_LIMIT, BadMessage, decode, encode, request_for

PREFIX = "exec:"
_GRACE = 1.0  # seconds for a bot to leave by itself
_POLL = 0.2  # seconds between checks that a bot is alive


class BotError(Exception):
    """What a bot did wrong, as the rest of a sentence that starts with its name."""


def command_of(name: str) -> str | list[str]:
    """The command in `exec:COMMAND`, split as a shell would. Windows takes it as one string."""
    text = name.removeprefix(PREFIX).strip()
    command = text if sys.platform == "win32" else shlex.split(text)
    if not command:
        raise ValueError("no command")
    return command


class OutsideBot:
    """Threads read and write its pipes, since not every platform can time those out."""

    def __init__(self, name: str, patience: float) -> None:
        pipe = subprocess.PIPE
        try:
            self._process = subprocess.Popen(command_of(name), stdin=pipe, stdout=pipe, stderr=pipe)
        except OSError as error:
            raise BotError(f"could not be started: {error.strerror}") from None
        self._patience = patience
        self._allowed = 2 * patience  # the first answer includes starting up
        self._requests: SimpleQueue[bytes] = SimpleQueue()
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self._last_error_line = b""
        self._error_reader = Thread(target=self._read_errors, daemon=True)
        self._error_reader.start()
        Thread(target=self._exchange_lines, daemon=True).start()

    def __call__(self, view: View) -> Choice:
        self._requests.put(encode(request_for(view)))
        line = self._next_line()
        self._allowed = self._patience
        try:
            reply = decode(line)
        except BadMessage as error:
            raise BotError(f"answered {_excerpt(line)}: {error}") from None
        try:
            return Choice(Card(reply["card"]))
        except (KeyError, UnknownCard):
            raise BotError(f"answered {_excerpt(line)}, which names no card") from None

    def dismiss(self, by_force: bool = False) -> None:
        """Closes the bot's input, and gives it a moment to exit. `by_force` then kills it."""
        self._requests.put(b"")
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE)
        if by_force:
            self._process.kill()

    def _next_line(self) -> bytes:
        deadline = time.monotonic() + self._allowed
        while time.monotonic() < deadline:
            # A child of a dead bot may hold the pipe open, so its end cannot be relied on.
            dead = self._process.poll() is not None
            try:
                if line := self._replies.get(timeout=_POLL):
                    return line
            except Empty:
                if not dead:
                    continue
            raise BotError(self._why_no_answer())
        raise BotError(f"gave no answer in {self._allowed:g} s (does it flush each line?)")

    def _why_no_answer(self) -> str:
        try:
            status = self._process.wait(_GRACE)
        except subprocess.TimeoutExpired:
            return "closed its input or output without answering"
        self._error_reader.join(_POLL)
        how = f"exited with status {status}" if status >= 0 else f"was ended by signal {-status}"
        said = f", saying {_excerpt(self._last_error_line)}" if self._last_error_line else ""
        return f"{how} without answering{said}"

    def _exchange_lines(self) -> None:
        stdin, stdout = self._process.stdin, self._process.stdout
        assert stdin and stdout
        with suppress(OSError), stdin:
            while request := self._requests.get():
                stdin.write(request)
                stdin.flush()
                self._replies.put(stdout.readline(LINE_LIMIT + 1))
        self._replies.put(b"")

    def _read_errors(self) -> None:
        assert self._process.stderr
        while line := self._process.stderr.readline(4096):
            if line.strip():
                self._last_error_line = line


def _excerpt(line: bytes) -> str:
    text = line.decode(errors="replace").strip()
    return repr(text if len(text) <= 120 else text[:120] + "…")
