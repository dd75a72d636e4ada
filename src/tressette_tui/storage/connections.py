"""The ways to open a database: to write, to look without changing it, and in memory."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from tressette_tui.storage import schema
from tressette_tui.storage.faults import Newer, is_unwritable
from tressette_tui.storage.places import is_on_network


def _connect(target: str, wait: float = 0) -> sqlite3.Connection:
    db = sqlite3.connect(
        target, timeout=wait, isolation_level=None, check_same_thread=False, uri=True
    )
    db.text_factory = lambda raw: raw.decode(errors="replace")  # left for the checksum to find
    return db


def _uri(path: Path) -> str:
    uri = path.as_uri()
    # SQLite takes a Windows share only as part of the path.
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def for_writing(path: Path, wait: float) -> sqlite3.Connection:
    """Creates or migrates the database."""
    db = _connect(_uri(path), wait)
    try:
        # The write-ahead log needs memory shared by all users of the file, so one machine.
        mode = "DELETE" if is_on_network(path) else "WAL"
        has_log = db.execute(f"PRAGMA journal_mode = {mode}").fetchall() == [("wal",)]
        db.execute(f"PRAGMA synchronous = {'NORMAL' if has_log else 'FULL'}")
        # On macOS an ordinary sync leaves the data in the drive's cache.
        db.execute(f"PRAGMA {'checkpoint_fullfsync' if has_log else 'fullfsync'} = ON")
        db.execute("PRAGMA wal_autocheckpoint = 200")  # pages: the log stays under 1 MB
        schema.migrate(db)
    except BaseException:
        db.close()
        raise
    return db


def for_looking(path: Path, wait: float, with_log: bool = True) -> sqlite3.Connection:
    """Changes no byte of the database or its log, and makes neither.

    Without a log nobody has it open, and `immutable` keeps SQLite from making one.
    """
    if with_log and beside(path, "-journal").exists():
        # The exception: a write without a log is half done, and SQLite must await or undo it.
        return _connect(f"{_uri(path)}?mode=rw", wait)
    log = beside(path, "-wal")
    if not (with_log and log.exists() and log.stat().st_size):
        return _connect(f"{_uri(path)}?mode=ro&immutable=1")
    db = _connect(f"{_uri(path)}?mode=ro", wait)
    try:
        db.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        db.close()
        if not is_unwritable(error):
            raise
        # No room or no right to make the log's index file: these keep the index in memory.
        db = _connect(f"{_uri(path)}?mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none")
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return db


def cut_short(path: Path) -> sqlite3.Connection:
    """A copy in memory of a file that has lost its end, which SQLite would refuse as it is."""
    data = bytearray(path.read_bytes())
    data[18:20] = 1, 1  # the header's journal mode: memory has no write-ahead log
    data[28:32] = bytes(4)  # the header's count of pages: zero makes SQLite go by the size
    db = _connect(":memory:")
    if hasattr(db, "deserialize"):  # some builds before SQLite 3.36 lack it
        db.deserialize(data)
    return db


def empty() -> sqlite3.Connection:
    db = _connect(":memory:")
    schema.migrate(db)
    return db


def copy_of(path: Path, wait: float) -> sqlite3.Connection:
    """In memory, and of this release's version."""
    try:
        return _copy(for_looking(path, wait))
    except Newer:
        raise
    except sqlite3.DatabaseError:
        # Another window may have opened or closed it just then.
        return _copy(for_looking(path, wait))


def _copy(source: sqlite3.Connection) -> sqlite3.Connection:
    with closing(source):
        source.execute("BEGIN")  # holds the read lock, for want of which a backup waits forever
        schema.check(source)
        copy = _connect(":memory:")
        try:
            source.backup(copy)
            schema.migrate(copy)
        except BaseException:
            copy.close()
            raise
    return copy
