"""What the commands share: their errors, and reading a record file or the stored deals."""

import sys
from argparse import Namespace
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from tressette_tui.engine import STANDARD, TRADITIONAL, Record, RecordError, Rules, read_records

if TYPE_CHECKING:
    from tressette_tui.storage import Store


SEAT_NAMES = ("first", "second")


class CommandError(Exception):
    """Ends a command with one line on standard error and this exit status, not a traceback."""

    status = 1


class UsageError(CommandError):
    """The command was called with wrong arguments."""

    status = 2


def rules_asked(args: Namespace, usual: Rules = STANDARD) -> Rules:
    """The rules that the flags ask for, with the rest from `usual`. Raises `UsageError`."""
    given = vars(args).get("target") or args.declarations or args.calling_out
    if given and args.rules == "standard":
        raise UsageError("--target, --declarations and --calling-out belong to --rules traditional")
    if not given and (args.rules or usual.name) == "standard":
        return STANDARD
    usual = usual if usual.traditional else TRADITIONAL
    declaring = args.declarations or usual.declaring
    return Rules.at_home(declaring, args.calling_out or usual.calling_out)


def rules_in_words(rules: Rules) -> str:
    parts = [f"{rules.name} rules"]
    if rules.drawn_declarations:
        parts.append("drawn declarations")
    if rules.traditional and not rules.declarations:
        parts.append("no declarations")
    if rules.calling_out:
        parts.append("calling out")
    return ", ".join(parts)


def load_records(path: str | Path) -> list[Record]:
    """At least one record, from a file or from standard input if `path` is `-`."""
    from tressette_tui.engine.records.text import MAX_BYTES

    name = "standard input" if path == "-" else path
    try:
        with nullcontext(standard_input()) if path == "-" else Path(path).open("rb") as file:
            # One byte past the limit is enough to refuse, even a pipe that never ends.
            return read_records(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise CommandError(f"cannot read {name}: {error.strerror or error}") from None
    except RecordError as error:
        raise CommandError(f"{name}: {error}") from None


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise CommandError("cannot read standard input: it is closed")
    return sys.stdin.buffer


def fail_if_damaged(store: "Store") -> None:
    """Raises if some or all of the database could not be read."""
    from tressette_tui.storage.errors import Newer, is_damage  # most commands need no SQLite

    if (error := store.read_error) is None:
        return
    if isinstance(error, Newer):
        raise CommandError(f"{store.path} is from a newer release of tressette: {error}")
    if is_damage(error):
        advice = "the game will set it aside and keep what is whole"
        raise CommandError(f"{store.path} is damaged ({error}); {advice}")
    raise CommandError(f"cannot read {store.path}: {getattr(error, 'strerror', None) or error}")
