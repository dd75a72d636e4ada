"""Reads and writes that outlast a failing disk: they use the file, or else a copy in memory."""

import sqlite3
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from tressette_tui.storage import connections, rescue, rows, schema
from tressette_tui.storage.errors import ERRORS, Bug, CannotSave, Newer, Notice, NoticeKind
from tressette_tui.storage.file import DatabaseFile
from tressette_tui.storage.rows import Change

_T = TypeVar("_T")


class Database:
    """With `saves` false, the file at `path` is read and never changed."""

    def __init__(self, path: Path | None, saves: bool) -> None:
        self.path = path
        self.file = DatabaseFile(path, self.notify) if path and saves else None
        self.notices: list[Notice] = []
        self.read_error: Exception | None = None  # why the copy in memory lacks what the file holds
        self.kept: dict[object, Change] = {}  # by subject, to write again if the file is lost
        self._pending: dict[object, Change] = {}  # by subject, not yet on the disk
        self._on_disk = self._warned = False
        self._copy: sqlite3.Connection | None = None
        self._mutex = threading.RLock()
        self.flush()

    @property
    def unsaved(self) -> bool:
        return bool(self._pending) and self.path is not None

    def notify(self, notice: Notice) -> None:
        self.notices.append(notice)
        if notice.kind is NoticeKind.NEWER:
            self.file = None

    def read(self, query: Callable[[sqlite3.Connection], _T]) -> _T:
        with self._mutex:
            if self.file and self._on_disk:
                try:
                    return self.file.read(query, self.kept.values())
                except CannotSave:
                    self._fail()
            return self._in_memory(query)

    def write(self, *changes: Change, keep: bool = True) -> None:
        """Writes the changes in one transaction.

        With `keep` they are written again whenever the file is reopened, which is wrong for a row
        that other windows may change.
        """
        with self._mutex:
            for change in changes:
                self._pending[change.subject] = change
                if keep or change.subject in self.kept:  # or the older change would undo this one
                    self.kept[change.subject] = change
            if not self.flush() and self._copy:
                self._in_memory(lambda db: rows.apply(db, changes))

    def flush(self) -> bool:
        """Writes what is pending, and says whether everything is now on the disk."""
        with self._mutex:
            if not self.file:
                return False
            try:
                self.file.write(self._pending.values(), self.kept.values())
            except CannotSave:
                self._fail()
                return False
            except Bug:
                self._disconnect()  # or each later write would raise it again
                raise
            self._pending.clear()
            self._on_disk, self.read_error = True, None
            self._close_copy()
            return True

    def close(self) -> None:
        with self._mutex:
            if self._pending:
                self.flush()
            self._disconnect()

    def _disconnect(self) -> None:
        if self.file:
            self.file.close()
        self.file = None
        self._close_copy()

    def _fail(self) -> None:
        self._on_disk = False
        if self.file and not self._warned:
            self._warned = True
            self.notify(Notice(NoticeKind.CANNOT_SAVE, self.file.path))

    def _in_memory(self, action: Callable[[sqlite3.Connection], _T]) -> _T:
        """Runs the action on a copy of the file, or of what is whole in it, with our changes."""
        salvaged = self.file.salvaged if self.file else []
        ours = [*salvaged, *(self.kept | self._pending).values()]
        try:
            if not self._copy:
                self._copy = connections.copy_of(self.path)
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

    def _close_copy(self) -> None:
        if self._copy:
            self._copy.close()
            self._copy = None
