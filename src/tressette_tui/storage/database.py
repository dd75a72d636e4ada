"""Reads and writes that never raise: on the disk while it works, and else on a copy in memory."""

import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from tressette_tui.storage import connections, rescue, rows, schema
from tressette_tui.storage.faults import (
    FAULTS,
    Damaged,
    Newer,
    Notice,
    NoticeKind,
    is_busy,
    is_damage,
)
from tressette_tui.storage.locks import Lock
from tressette_tui.storage.places import LOCKS
from tressette_tui.storage.rows import Change

_T = TypeVar("_T")

_WAIT = 2.0  # seconds, for another window's write
_WAIT_AGAIN = 0.02  # once saving has failed, so that each card is not held up


class Database:
    """With `saves` false, the file at `path` is only ever looked at."""

    def __init__(self, path: Path | None, saves: bool) -> None:
        self.path, self.saves = path, saves
        self.notices: list[Notice] = []
        self.fault: Exception | None = None  # why the copy in memory lacks what the file holds
        self.locks: dict[int, Lock] = {}  # on the games that this window holds
        self._disk: sqlite3.Connection | None = None
        self._seen = (0, 0, 0)  # the file's inode, size and time after our last write
        self._copy: sqlite3.Connection | None = None
        self._pending: dict[int | str, Change] = {}
        self._kept: dict[int | str, Change] = {}  # to write again if the file is lost
        self._wait = _WAIT
        self._told = False
        self._mutex = threading.RLock()
        self.flush()

    @property
    def unsaved(self) -> bool:
        return bool(self._pending) and self.path is not None

    def read(self, query: Callable[[sqlite3.Connection], _T]) -> _T:
        with self._mutex:
            for _ in range(2):
                if self._disk:
                    try:
                        return query(self._disk)
                    except FAULTS as error:
                        self._drop(error)
                        self.flush()
            self._close_disk()
            return self._in_memory(query)

    def write(self, *changes: Change) -> None:
        """All of them or none reach the disk."""
        with self._mutex:
            self.keep(changes)
            self._pending.update((change.subject, change) for change in changes)
            if not self.flush() and self._copy:
                self._in_memory(lambda db: rows.apply(db, changes))

    def keep(self, changes: Iterable[Change]) -> None:
        self._kept.update((change.subject, change) for change in changes)

    def forget(self, subjects: Iterable[int | str]) -> None:
        for subject in subjects:
            self._kept.pop(subject, None)

    def flush(self) -> bool:
        """Whether all that was written is now on the disk."""
        with self._mutex:
            for _ in range(2):  # opening it anew mends a moved file, and frees the log's space
                if not (self.saves and self.path):
                    return False
                try:
                    self._write_pending(self.path)
                except FAULTS as error:
                    self._drop(error)
                    if is_busy(error):
                        break
                else:
                    self._close_copy()
                    self._wait = _WAIT
                    return True
            self._wait = _WAIT_AGAIN
            if self.path and self.saves and not self._told:
                self._told = True
                self.notices.append(Notice(NoticeKind.CANNOT_SAVE, self.path))
            return False

    def close(self) -> None:
        with self._mutex:
            if self._pending:
                self.flush()
            self.saves = False
            self._close_disk()
            self._close_copy()
            while self.locks:
                self.locks.popitem()[1].remove()

    def _write_pending(self, path: Path) -> None:
        for lock in self.locks.values():
            lock.acquire()  # again, in case its file was removed with the folder
        if self._disk and _signature(path) != self._seen:
            self._inspect(self._disk, path)
        db = self._disk = self._disk or self._open(path)
        if self._pending:
            with schema.misfit_as_damage(), schema.transaction(db):
                schema.version(db)  # a later release in another window may have migrated it
                rows.apply(db, list(self._pending.values()))
            self._pending.clear()
            db.execute(f"PRAGMA busy_timeout = {_WAIT * 1000:.0f}")
        self._seen = _signature(path)

    def _inspect(self, db: sqlite3.Connection, path: Path) -> None:
        """Something else has written to the file. SQLite would go on from its cache and log."""
        if _signature(path)[0] != self._seen[0]:
            raise FileNotFoundError(path)
        db.execute("PRAGMA shrink_memory")
        schema.version(db)
        if db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            raise Damaged("it was overwritten")

    def _open(self, path: Path) -> sqlite3.Connection:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._pending.update(self._kept)
        with self._alone(path):
            try:
                if path.exists():
                    # A connection that can write would fold the log into it on closing.
                    with closing(connections.for_looking(path, self._wait)) as db:
                        schema.check(db)
            except FAULTS as error:
                if not is_damage(error):
                    raise
                self._set_aside(path)
            try:
                return connections.for_writing(path, self._wait)
            finally:
                self._seen = _signature(path)

    @contextmanager
    def _alone(self, path: Path) -> Iterator[None]:
        """One window at a time creates, migrates or moves the database."""
        lock = Lock(path.parent / LOCKS / "opening")
        if not lock.acquire(self._wait):
            raise TimeoutError("another window is opening the database")
        try:
            yield
        finally:
            lock.release()

    def _drop(self, error: Exception) -> None:
        """Lets go of the file after a fault."""
        if self.path and isinstance(error, Newer):
            self.saves = False
            self.notices.append(Notice(NoticeKind.NEWER, self.path))
        elif self.path and is_damage(error):
            with suppress(OSError), self._alone(self.path):
                if _signature(self.path)[0] == self._seen[0]:  # else another window has done it
                    self._set_aside(self.path)
        self._close_disk()

    def _set_aside(self, path: Path) -> None:
        # Moved while still open, it gets no last write from SQLite. Windows does not allow that.
        try:
            aside = rescue.set_aside(path)
        except PermissionError:
            self._close_disk()
            aside = rescue.set_aside(path)
        self._close_disk()
        self._close_copy()
        self.notices.append(Notice(NoticeKind.SET_ASIDE, aside))
        self._pending = {change.subject: change for change in rescue.salvage(aside)} | self._pending

    def _in_memory(self, action: Callable[[sqlite3.Connection], _T]) -> _T:
        ours = list((self._pending | self._kept).values()) if not self._copy else []
        try:
            if not self._copy:
                exists = self.path is not None and self.path.exists()
                self._copy = (
                    connections.copy_of(self.path, self._wait)
                    if self.path and exists
                    else connections.empty()
                )
                rows.apply(self._copy, ours)
            return action(self._copy)
        except FAULTS as error:
            self.fault = error
            self._close_copy()
            self._copy = connections.empty()
            if self.path and not isinstance(error, Newer):
                rows.apply(self._copy, rescue.salvage(self.path))
            rows.apply(self._copy, list((self._pending | self._kept).values()))
            return action(self._copy)

    def _close_disk(self) -> None:
        if self._disk:
            self._disk.close()
            self._disk = None

    def _close_copy(self) -> None:
        if self._copy:
            self._copy.close()
            self._copy = None


def _signature(path: Path) -> tuple[int, int, int]:
    try:
        status = path.stat()
    except OSError:
        return 0, 0, 0
    return status.st_ino, status.st_size, status.st_mtime_ns
