"""What can go wrong with the database, and what the player is told."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path


class NoticeKind(StrEnum):
    CANNOT_SAVE = "cannot-save"
    SET_ASIDE = "set-aside"
    NEWER = "newer"


@dataclass(frozen=True)
class Notice:
    """Something to tell the player. `path` is the database, or the damaged one's new name."""

    kind: NoticeKind
    path: Path


class Damaged(sqlite3.DatabaseError):
    """Damage that SQLite does not report itself."""


class Newer(sqlite3.DatabaseError):
    """A later release wrote this database."""


# All that using the database can raise. SQLite's complaint about a damaged schema quotes it,
# and Python may fail to decode that.
ERRORS = (sqlite3.Error, OSError, UnicodeDecodeError)


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF  # the low byte is the primary code


def is_damage(error: Exception) -> bool:
    codes = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return isinstance(error, Damaged | UnicodeDecodeError) or _code(error) in codes


def is_busy(error: Exception) -> bool:
    return _code(error) == sqlite3.SQLITE_BUSY


def is_unwritable(error: Exception) -> bool:
    codes = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)
    return _code(error) in codes


def is_schema_mismatch(error: Exception) -> bool:
    codes = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH)
    return _code(error) in codes


@contextmanager
def mismatch_as_damage() -> Iterator[None]:
    """Takes a missing table or column, or a broken constraint, as a sign of damage."""
    try:
        yield
    except sqlite3.Error as error:
        if is_schema_mismatch(error):
            raise Damaged(str(error)) from error
        raise
