"""A damaged database: moving it out of the way, and reading what is still whole."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import count
from pathlib import Path

from tressette_tui.storage import rows
from tressette_tui.storage.connections import beside, cut_short, for_looking
from tressette_tui.storage.faults import FAULTS

_SUFFIXES = ("-wal", "-shm", "-journal", "")  # the log first: beside a new database it is erased
_LONGEST_GAP = 5_000  # unreadable ids in a row, before the rest is given up


def set_aside(path: Path) -> Path:
    """Renames it, with its log, to a name that nothing has."""
    stem = f"{path.stem}-damaged-{time.strftime('%Y%m%d-%H%M%S')}"
    names = (path.with_stem(stem + (f"-{n}" if n > 1 else "")) for n in count(1))
    aside = next(name for name in names if not any(beside(name, s).exists() for s in _SUFFIXES))
    for suffix in _SUFFIXES:
        if beside(path, suffix).exists():
            beside(path, suffix).rename(beside(aside, suffix))
    return aside


def salvage(path: Path) -> list[rows.Change]:
    """The changes that put its whole deals and its settings into a new database."""
    ways = partial(for_looking, wait=0), partial(for_looking, wait=0, with_log=False), cut_short
    for connect in ways:
        with suppress(*FAULTS), closing(connect(path)) as db:
            # Makes SQLite put up with a bad schema or size, except in its defensive mode.
            db.execute("PRAGMA writable_schema = ON")
            if found := [*_settings(db), *_deals(db)]:
                return found
    return []


def _settings(db: sqlite3.Connection) -> Iterator[rows.Change]:
    with suppress(*FAULTS):
        yield from (rows.setting(*pair) for pair in rows.read_settings(db).items())


def _deals(db: sqlite3.Connection) -> Iterator[rows.Change]:
    """One at a time, since a scan would end at the first bad page."""
    last = misses = 0
    db.execute(f"{rows.SELECT} LIMIT 0")  # without the table, there is nothing to look for
    while misses < _LONGEST_GAP:
        try:
            row = db.execute(f"{rows.SELECT} WHERE id > ? ORDER BY id LIMIT 1", (last,)).fetchone()
        except FAULTS:
            last, misses = last + 1, misses + 1
            continue
        if row is None:
            return
        last, misses = max(last + 1, row[0]), 0 if row[0] > last else misses + 1
        with suppress(*FAULTS):
            yield rows.restoring(rows.decode(row))
