"""The `tressette` command. Each command is a module with a `run`, imported when it is called."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from tressette_tui.cli.arguments import parse
from tressette_tui.cli.common import CommandError

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        args = parse(sys.argv[1:] if argv is None else argv)
        status: int = import_module(f"{__name__}.{args.command or 'play'}").run(args)
        sys.stdout.flush()
    except CommandError as error:
        _complain(str(error))
        return error.status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        # Python flushes again at exit, and would report the same fault a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            _complain(str(error))
        return 1
    return status


def _complain(message: str) -> None:
    """One line, in which nothing that the user typed can act as an escape code."""
    line = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in message)
    print(f"tressette: {line}", file=sys.stderr)
