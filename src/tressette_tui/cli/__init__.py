"""The `tressette` command. Each command is a module with a `run`, imported when it is called."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TextIO

from tressette_tui.cli.arguments import parse
from tressette_tui.cli.common import CommandError

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    has_output = sys.stdout is not None
    _prepare_streams()
    try:
        try:
            args = parse(sys.argv[1:] if argv is None else argv)
            if not has_output and args.command != "serve":
                raise CommandError("standard output is closed")
            status: int = import_module(f"{__name__}.{args.command or 'play'}").run(args)
        finally:
            sys.stdout.flush()
    except CommandError as error:
        _complain(str(error))
        return error.status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        _silence(sys.stdout)
        if not _is_closed_pipe(error):
            _complain(str(error))
        return 1
    return status


def _prepare_streams() -> None:
    """Makes the output UTF-8, and puts the null device in place of a closed stream.

    Otherwise the next file opened, such as the database, would get that stream's number.
    """
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(spare, True)
    os.close(spare)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _is_closed_pipe(error: OSError) -> bool:
    """Whether the reader has left, as `head` does. Windows calls that an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def _silence(stream: TextIO) -> None:
    """Drops what could not be written, or Python would try again at exit and report it."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _complain(message: str) -> None:
    """One line, in which nothing that the user typed can act as an escape code."""
    line = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in message)
    try:
        print(f"tressette: {line}", file=sys.stderr, flush=True)
    except OSError:
        _silence(sys.stderr)
