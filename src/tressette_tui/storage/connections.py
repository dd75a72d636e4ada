"""The ways to open a database: for writing, for reading only, and as a copy in memory."""

import os
import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from tressette_tui.storage import schema
from tressette_tui.storage.errors import is_unwritable
from tressette_tui.storage.places import is_on_network


def _connect(target: str, wait: float = 0) -> sqlite3.Connection:
    db = sqlite3.connect(
        target, timeout=wait, isolation_level=None, check_same_thread=False, uri=True
    )
    db.text_factory = lambda raw: raw.decode(errors="replace")  # the checksum will catch it
    return db


def _uri(path: Path) -> str:
    uri = path.as_uri()
    # SQLite takes a Windows share only as part of the path.
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def for_writing(path: Path, wait: float, durable: bool = False) -> sqlite3.Connection:
    """Creates or migrates the database. If `durable`, each write outlasts a power cut."""
    with ExitStack() as on_error:
        db = on_error.enter_context(closing(_connect(_uri(path), wait)))
        # The write-ahead log needs memory shared by all users of the file, so one machine.
        mode = "DELETE" if is_on_network(path) else "WAL"
        has_log = db.execute(f"PRAGMA journal_mode = {mode}").fetchall() == [("wal",)]
        syncs_each_write = durable or not has_log
        db.execute(f"PRAGMA synchronous = {'EXTRA' if syncs_each_write else 'NORMAL'}")
        # On macOS an ordinary sync leaves the data in the drive's cache.
        db.execute(f"PRAGMA {'fullfsync' if syncs_each_write else 'checkpoint_fullfsync'} = ON")
        db.execute("PRAGMA wal_autocheckpoint = 200")  # pages: the log stays under 1 MB
        schema.migrate(db)
        on_error.pop_all()
    return db


def for_reading(path: Path, wait: float) -> sqlite3.Connection:
    """Opens the database without changing it or its write-ahead log, or creating either.

    If there is no log, no window has the database open, and `immutable` stops SQLite making one.
    """
    if beside(path, "-journal").exists():
        # A write on a network folder is half done, and SQLite must wait for it or undo it.
        return _connect(f"{_uri(path)}?mode=rw", wait)
    log = beside(path, "-wal")
    if not (log.exists() and log.stat().st_size):
        return _connect(f"{_uri(path)}?mode=ro&immutable=1")
    db = _connect(f"{_uri(path)}?mode=ro", wait)
    try:
        db.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        db.close()
        if not is_unwritable(error):
            raise
        # The log's index file cannot be made. Opened like this, SQLite keeps it in memory.
        db = _connect(f"{_uri(path)}?mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none")
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return db


def raw_copy(path: Path) -> sqlite3.Connection:
    """A copy in memory, without the log, that SQLite reads even if the file has lost its end."""
    data = bytearray(path.read_bytes())
    data[18:20] = 1, 1  # the header's journal mode: memory has no write-ahead log
    data[28:32] = bytes(4)  # the header's count of pages: zero makes SQLite go by the size
    db = _connect(":memory:")
    if hasattr(db, "deserialize"):  # some builds before SQLite 3.36 lack it
        db.deserialize(data)
    return db


def copy_of(path: Path | None) -> sqlite3.Connection:
    """A copy in memory, migrated to the newest version. It is empty if there is no file."""
    if path is None or not path.exists():
        return schema.empty()
    with suppress(sqlite3.DatabaseError):  # another window may be opening or closing it
        return _copy(path)
    return _copy(path)


def _copy(path: Path) -> sqlite3.Connection:
    with closing(for_reading(path, wait=0.5)) as source, ExitStack() as on_error:
        copy = on_error.enter_context(closing(_connect(":memory:")))
        source.execute("BEGIN")  # without a read lock, a backup could wait forever
        schema.check(source)
        source.backup(copy)
        schema.migrate(copy)
        on_error.pop_all()
    return copy
