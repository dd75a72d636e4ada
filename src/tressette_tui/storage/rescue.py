"""Moves a damaged database out of the way, and recovers the rows that are still whole."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import count
from pathlib import Path

from tressette_tui.storage import rows, schema
from tressette_tui.storage.connections import beside, for_reading, raw_copy
from tressette_tui.storage.errors import ERRORS, is_mismatch

_SUFFIXES = ("-wal", "-shm", "-journal", "")  # the log first, or a new database would erase it
_LONGEST_GAP = 5_000  # unreadable ids in a row, before the rest is given up
_TYPES = {"INTEGER": int, "REAL": float, "TEXT": str, "BLOB": bytes}


def set_aside(path: Path) -> Path:
    """Renames the database and its log to an unused name, and returns it."""
    stem = f"{path.stem}-damaged-{time.strftime('%Y%m%d-%H%M%S')}"
    aside, numbers = path.with_stem(stem), count(2)
    while any(beside(aside, suffix).exists() for suffix in _SUFFIXES):
        aside = path.with_stem(f"{stem}-{next(numbers)}")
    for suffix in _SUFFIXES:
        if beside(path, suffix).exists():
            beside(path, suffix).rename(beside(aside, suffix))
    return aside


def salvage(path: Path) -> list[rows.Change]:
    """The changes that put the file's settings and undamaged rows into a new database."""
    for connect in (partial(for_reading, wait=0), raw_copy):
        with suppress(*ERRORS), closing(connect(path)) as db:
            # Makes SQLite put up with a bad schema or size, except in its defensive mode.
            db.execute("PRAGMA writable_schema = ON")
            stated = schema.version(db)
            # A header that has lost its version leaves every version to be tried.
            versions = [stated] if stated > 0 else range(len(schema.MIGRATIONS), 0, -1)
            if found := max((_recover(db, version) for version in versions), key=len):
                return found
    return []


def _recover(damaged: sqlite3.Connection, version: int) -> list[rows.Change]:
    """Copies what is whole into a new database of the file's version, and migrates that."""
    with closing(schema.empty(version)) as db:
        with suppress(*ERRORS):
            rows.apply(db, _settings(damaged))
        for table, checked in schema.checked_columns(version).items():
            types = schema.column_types(db, table)
            insert = f"INSERT INTO {table} VALUES (:{', :'.join(types)})"
            for row in _readable_rows(damaged, table, list(types)):
                typed = all(isinstance(row[name], _TYPES[types[name]] | None) for name in types)
                if typed and row["checksum"] == schema.checksum(map(row.get, checked)):
                    with suppress(sqlite3.IntegrityError):
                        db.execute(insert, row)
        schema.migrate(db)
        return _settings(db) + [
            rows.saving(table, row, overwrite=False)
            for table in schema.checked_columns()
            for row in rows.select(db, table)
        ]


def _settings(db: sqlite3.Connection) -> list[rows.Change]:
    return [rows.setting(name, value) for name, value in rows.read_settings(db).items()]


def _readable_rows(db: sqlite3.Connection, table: str, names: list[str]) -> Iterator[rows.Row]:
    """Asks for one row at a time, since a scan would end at the first bad page."""
    query = f"SELECT id, {', '.join(names)} FROM {table} WHERE id > ? ORDER BY id LIMIT 1"
    last = misses = 0
    while misses < _LONGEST_GAP:
        try:
            row = db.execute(query, (last,)).fetchone()
        except ERRORS as error:
            if is_mismatch(error):  # the table or a column is missing
                return
            last, misses = last + 1, misses + 1
            continue
        if row is None or not isinstance(row[0], int):
            return
        if row[0] > last:
            last, misses = row[0], 0
        else:  # a damaged page can give its ids out of order
            last, misses = last + 1, misses + 1
        yield dict(zip(names, row[1:], strict=True))
