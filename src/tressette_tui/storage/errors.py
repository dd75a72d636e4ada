"""What can go wrong with the database, and what the player is told."""

import sqlite3
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path


class NoticeKind(StrEnum):
    CANNOT_SAVE = "cannot-save"
    SET_ASIDE = "set-aside"
    NEWER = "newer"
    OVERTAKEN = "overtaken"  # another window has played on in this window's game


@dataclass(frozen=True)
class Notice:
    """Something to tell the player. `path` is the database, or the damaged one's new name."""

    kind: NoticeKind
    path: Path


class CannotSave(Exception):
    """The database cannot be used just now, and is as it was."""


class Bug(Exception):
    """A mistake in the game's own code. The database is sound, and is as it was."""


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
    return _code(error) == sqlite3.SQLITE_BUSY or isinstance(error, TimeoutError)


def is_unwritable(error: Exception) -> bool:
    codes = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)
    return _code(error) in codes


def is_mismatch(error: Exception) -> bool:
    """Whether a statement does not fit the database, which can be the fault of either."""
    codes = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH)
    return _code(error) in codes or isinstance(error, sqlite3.ProgrammingError)
