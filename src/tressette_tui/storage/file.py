"""The database's file, which is opened when it is needed and set aside if it is damaged."""

import sqlite3
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path
from typing import TypeVar

from tressette_tui.storage import connections, errors, rescue, rows, schema
from tressette_tui.storage.errors import ERRORS, Bug, CannotSave, Damaged, Newer, Notice, NoticeKind
from tressette_tui.storage.locks import Lock
from tressette_tui.storage.places import LOCKS, MISSING, file_status

_T = TypeVar("_T")

_WAIT = 2.0  # seconds, for another window's write
_WAIT_AGAIN = 0.02  # once saving has failed, so that each card is not held up


class DatabaseFile:
    def __init__(self, path: Path, notify: Callable[[Notice], None], durable: bool = False) -> None:
        self.path, self._notify, self._durable = path, notify, durable
        self.salvaged: list[rows.Change] = []  # from a damaged file, until a new one has them
        self._db: sqlite3.Connection | None = None
        self._status = MISSING  # of the file, when we last used it
        self._wait = _WAIT

    def read(
        self, query: Callable[[sqlite3.Connection], _T], kept: Iterable[rows.Change] = ()
    ) -> _T:
        """Raises `CannotSave` or `Bug`. `kept` is written again whenever the file is opened."""
        for _ in range(2):  # reopening can help: the file was damaged, or its log was full
            try:
                result = query(self._connection(kept))
            except ERRORS as error:
                failure = error
                self._recover_from(error)
                if errors.is_busy(error) or isinstance(error, Newer):
                    break
            else:
                self._status = file_status(self.path)
                return result
        self._wait = _WAIT_AGAIN
        raise CannotSave(f"{self.path}: {failure}") from failure

    def write(self, changes: Iterable[rows.Change], kept: Iterable[rows.Change] = ()) -> None:
        self.read(lambda db: self._commit(db, [*changes]), kept)

    def close(self) -> None:
        if self._db:
            self._db.close()
            self._db = None

    def _commit(self, db: sqlite3.Connection, changes: list[rows.Change]) -> None:
        if changes:
            rows.apply(db, changes)
            self._wait = _WAIT
            db.execute(f"PRAGMA busy_timeout = {_WAIT * 1000:.0f}")

    def _connection(self, kept: Iterable[rows.Change]) -> sqlite3.Connection:
        status = file_status(self.path)
        if status.inode != self._status.inode:  # the file was removed or replaced
            self.close()
        if not self._db:
            self._db = self._open()
            self._commit(self._db, [*self.salvaged, *kept])
            self.salvaged = []
        elif status != self._status:  # another program wrote it, which SQLite's cache would hide
            self._db.execute("PRAGMA shrink_memory")
            schema.version(self._db)
            if self._db.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                raise Damaged("it was overwritten")
        return self._db

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._opening_lock():
            try:
                if self.path.exists():
                    # Read-only, since closing a writer would merge the log into a damaged file.
                    with closing(connections.for_reading(self.path, self._wait)) as db:
                        schema.check(db)
                return connections.for_writing(self.path, self._wait, self._durable)
            finally:
                self._status = file_status(self.path)

    def _opening_lock(self) -> AbstractContextManager[object]:
        """One window at a time creates, migrates or moves the database."""
        lock = Lock(self.path.parent / LOCKS / "opening")
        if not lock.acquire(self._wait):
            raise TimeoutError("another window is opening the database")
        return closing(lock)

    def _recover_from(self, error: Exception) -> None:
        """Closes the file, and sets it aside if it is damaged. Raises `Bug` for a wrong query."""
        try:
            if errors.is_mismatch(error):
                with closing(connections.for_reading(self.path, self._wait)) as db:
                    schema.check_thoroughly(db)
                raise Bug(f"a mistake in the game's code, not in {self.path}: {error}") from error
            raise error
        except Newer:
            self._notify(Notice(NoticeKind.NEWER, self.path))
        except ERRORS as cause:
            if errors.is_damage(cause):
                with suppress(OSError), self._opening_lock():
                    # With another inode, another window has set it aside already.
                    if file_status(self.path).inode == self._status.inode:
                        self._set_aside()
        finally:
            self.close()

    def _set_aside(self) -> None:
        # Closing first would let SQLite write to the damaged file, but Windows insists on it.
        try:
            aside = rescue.set_aside(self.path)
        except PermissionError:
            self.close()
            aside = rescue.set_aside(self.path)
        self.close()
        self.salvaged += rescue.salvage(aside)
        self._notify(Notice(NoticeKind.SET_ASIDE, aside))
