"""Reading, writing and setting the modes of a POSIX terminal on standard input and output."""

import errno
import fcntl
import os
import re
import select
import struct
import sys
import termios
import time
from contextlib import suppress
from typing import Any

assert sys.platform != "win32"

INPUT, OUTPUT = 0, 1
_IFLAG, _LFLAG, _CC = 0, 3, 6

Modes = list[Any]


def take_keys(*, signals: bool) -> Modes:
    """Turns off line editing and echo, and returns the old modes. `signals` keeps Ctrl+C."""
    try:
        before, modes = termios.tcgetattr(INPUT), termios.tcgetattr(INPUT)
        modes[_IFLAG] &= ~(termios.IXON | termios.ICRNL | termios.INLCR | termios.IGNCR)
        modes[_LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN)
        if not signals:
            modes[_LFLAG] &= ~termios.ISIG
        modes[_CC][termios.VMIN], modes[_CC][termios.VTIME] = 1, 0
        termios.tcsetattr(INPUT, termios.TCSANOW, modes)
    except termios.error as error:
        raise OSError(*error.args) from error
    return before


def restore(modes: Modes) -> None:
    with suppress(termios.error):
        termios.tcsetattr(INPUT, termios.TCSANOW, modes)


def discard_input() -> None:
    with suppress(termios.error):
        termios.tcflush(INPUT, termios.TCIFLUSH)


def wait_for_foreground() -> bool:
    """Blocks a background job until `fg`. Returns False if a signal interrupted the wait."""
    try:
        termios.tcdrain(INPUT)
    except termios.error as error:
        return bool(error.args[0] != errno.EINTR)
    return True


def write(text: str, before: bytes = b"") -> None:
    data = memoryview(before + text.encode("utf-8", "replace"))
    while data:
        try:
            data = data[os.write(OUTPUT, data) :]
        except BlockingIOError:  # An earlier program left the terminal non-blocking.
            select.select([], [OUTPUT], [])


def write_some(data: bytes) -> bytes:
    """Writes what the terminal takes without waiting, and returns the rest."""
    # Only for the moment, since the shell shares this setting.
    blocking = os.get_blocking(OUTPUT)
    os.set_blocking(OUTPUT, False)
    try:
        return data[os.write(OUTPUT, data) :]
    except BlockingIOError:
        return data
    finally:
        os.set_blocking(OUTPUT, blocking)


def window_size() -> tuple[int, ...]:
    """Rows, columns, and the width and height in pixels. Any of them is 0 if unknown."""
    return struct.unpack("4H", fcntl.ioctl(OUTPUT, termios.TIOCGWINSZ, bytes(8)))


def read() -> bytes | None:
    """What has arrived, or None when the terminal is gone."""
    try:
        return os.read(INPUT, 4096) or None
    except BlockingIOError:
        return b""
    except OSError:
        return None


def read_until(end: re.Pattern[bytes], deadline: float) -> bytes:
    received = b""
    while not end.search(received):
        left = deadline - time.monotonic()
        if not select.select([INPUT], [], [], max(left, 0))[0] or (data := read()) is None:
            break
        received += data
        if left <= 0:
            break
    return received
