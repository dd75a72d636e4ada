"""Reading the FILE that a command is given."""

import sys
from pathlib import Path

from tressette_tui.cli.errors import CommandError
from tressette_tui.engine import Record, RecordError, read_records
from tressette_tui.engine.record_text import MAX_BYTES


def load_records(path: str | Path) -> list[Record]:
    """At least one record, from a file or from standard input if `path` is `-`."""
    name = "standard input" if path == "-" else path
    try:
        return read_records(_read(path))
    except OSError as error:
        raise CommandError(f"cannot read {name}: {error.strerror or error}") from None
    except RecordError as error:
        raise CommandError(f"{name}: {error}") from None


def _read(path: str | Path) -> bytes:
    # One byte past the limit is enough to refuse, even a pipe that never ends.
    if path != "-":
        with Path(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    if sys.stdin is None:
        raise OSError("it is closed")
    return sys.stdin.buffer.read(MAX_BYTES + 1)
