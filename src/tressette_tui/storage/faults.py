"""What can go wrong with the database, and what the player is told."""

import sqlite3
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path


class NoticeKind(StrEnum):
    CANNOT_SAVE = "cannot-save"
    SET_ASIDE = "set-aside"
    NEWER = "newer"


@dataclass(frozen=True)
class Notice:
    """`path` is the database, or for SET_ASIDE the place where the damaged one now lies."""

    kind: NoticeKind
    path: Path


class Damaged(sqlite3.DatabaseError):
    """Damage that SQLite does not report itself."""


class Newer(sqlite3.DatabaseError):
    """A later release wrote this database."""


# SQLite's complaint about a damaged schema quotes it, and Python may fail to decode that.
FAULTS = (sqlite3.Error, OSError, UnicodeDecodeError)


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


def is_misfit(error: Exception) -> bool:
    """The statement does not fit the schema: a table, a column or a constraint has changed."""
    return _code(error) in (
        sqlite3.SQLITE_ERROR,
        sqlite3.SQLITE_CONSTRAINT,
        sqlite3.SQLITE_MISMATCH,
    )
