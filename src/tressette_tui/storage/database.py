"""Reads and writes that never raise: they use the file, or a copy in memory while it fails."""

import sqlite3
import threading
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path
from typing import TypeVar

from tressette_tui.storage import connections, errors, rescue, rows, schema
from tressette_tui.storage.errors import ERRORS, Damaged, Newer, Notice, NoticeKind
from tressette_tui.storage.locks import Lock
from tressette_tui.storage.places import LOCKS, MISSING, file_status
from tressette_tui.storage.rows import Change

_T = TypeVar("_T")

_WAIT = 2.0  # seconds, for another window's write
_WAIT_AGAIN = 0.02  # once saving has failed, so that each card is not held up


class Database:
    """With `saves` false, the file at `path` is read and never changed."""

    def __init__(self, path: Path | None, saves: bool) -> None:
        self.path, self.saves = path, saves
        self.notices: list[Notice] = []
        self.read_error: Exception | None = None  # why the copy in memory lacks what the file holds
        self.locks: dict[int, Lock] = {}  # on the games that this window holds
        self._disk: sqlite3.Connection | None = None
        self._last_status = MISSING  # of the file, after our last write
        self._copy: sqlite3.Connection | None = None
        self._pending: dict[object, Change] = {}  # by subject, not yet on the disk
        self._rewrite_if_lost: dict[object, Change] = {}  # the games in play, and settings
        self._wait = _WAIT
        self._warned = False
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
                    except ERRORS as error:
                        self._recover_from(error)
                        self.flush()
            self._close_disk()
            return self._in_memory(query)

    def write(self, *changes: Change) -> None:
        """Writes the changes in one transaction."""
        with self._mutex:
            self.keep(changes)
            self._pending.update((change.subject, change) for change in changes)
            if not self.flush() and self._copy:
                self._in_memory(lambda db: rows.apply(db, changes))

    def keep(self, changes: Iterable[Change]) -> None:
        """Until `forget`, these are written again if the file is removed or damaged."""
        self._rewrite_if_lost.update((change.subject, change) for change in changes)

    def forget(self, subjects: Iterable[object]) -> None:
        for subject in subjects:
            self._rewrite_if_lost.pop(subject, None)

    def flush(self) -> bool:
        """Writes what is pending, and says whether everything is now on the disk."""
        with self._mutex:
            for _ in range(2):  # reopening can help: the file may have moved, or its log be full
                if not (self.saves and self.path):
                    return False
                try:
                    self._write_pending(self.path)
                except ERRORS as error:
                    self._recover_from(error)
                    if errors.is_busy(error):
                        break
                else:
                    self._close_copy()
                    self._wait = _WAIT
                    return True
            self._wait = _WAIT_AGAIN
            if self.path and self.saves and not self._warned:
                self._warned = True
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
        if self._disk and file_status(path) != self._last_status:
            self._check_after_outside_write(self._disk, path)
        db = self._disk = self._disk or self._open(path)
        if self._pending:
            with errors.mismatch_as_damage(), schema.transaction(db):
                schema.version(db)  # a later release in another window may have migrated it
                rows.apply(db, self._pending.values())
            self._pending.clear()
            db.execute(f"PRAGMA busy_timeout = {_WAIT * 1000:.0f}")
        self._last_status = file_status(path)

    def _check_after_outside_write(self, db: sqlite3.Connection, path: Path) -> None:
        """Raises if the file was replaced or damaged, which SQLite's cache would hide."""
        if file_status(path)[0] != self._last_status[0]:
            raise FileNotFoundError(path)
        db.execute("PRAGMA shrink_memory")
        schema.version(db)
        if db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            raise Damaged("it was overwritten")

    def _open(self, path: Path) -> sqlite3.Connection:
        path.parent.mkdir(parents=True, exist_ok=True)
        self._pending.update(self._rewrite_if_lost)
        with self._open_lock(path):
            try:
                if path.exists():
                    # Read-only, since closing a writer would merge the log into a damaged file.
                    with closing(connections.for_reading(path, self._wait)) as db:
                        schema.check(db)
            except ERRORS as error:
                if not errors.is_damage(error):
                    raise
                self._set_aside(path)
            try:
                return connections.for_writing(path, self._wait)
            finally:
                self._last_status = file_status(path)

    def _open_lock(self, path: Path) -> AbstractContextManager[Lock]:
        """One window at a time creates, migrates or moves the database."""
        lock = Lock(path.parent / LOCKS / "opening")
        if not lock.acquire(self._wait):
            raise TimeoutError("another window is opening the database")
        return closing(lock)

    def _recover_from(self, error: Exception) -> None:
        """Closes the file after an error, and sets it aside if it is damaged."""
        if self.path and isinstance(error, Newer):
            self.saves = False
            self.notices.append(Notice(NoticeKind.NEWER, self.path))
        elif self.path and errors.is_damage(error):
            with suppress(OSError), self._open_lock(self.path):
                if file_status(self.path)[0] == self._last_status[0]:  # or another window did it
                    self._set_aside(self.path)
        self._close_disk()

    def _set_aside(self, path: Path) -> None:
        # Closing first would let SQLite write to the damaged file, but Windows insists on it.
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
        ours = (self._pending | self._rewrite_if_lost).values()
        try:
            if not self._copy:
                self._copy = connections.copy_of(self.path, self._wait)
                rows.apply(self._copy, ours)
            return action(self._copy)
        except ERRORS as error:
            self.read_error = error
            self._close_copy()
            self._copy = schema.empty()
            if self.path and not isinstance(error, Newer):
                rows.apply(self._copy, rescue.salvage(self.path))
            rows.apply(self._copy, ours)
            return action(self._copy)

    def _close_disk(self) -> None:
        if self._disk:
            self._disk.close()
            self._disk = None

    def _close_copy(self) -> None:
        if self._copy:
            self._copy.close()
            self._copy = None
