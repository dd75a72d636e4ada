"""Storage for a server, which must not go on as if it had saved."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from tressette_tui.storage import connections, rows, schema
from tressette_tui.storage.errors import ERRORS, CannotSave
from tressette_tui.storage.file import DatabaseFile
from tressette_tui.storage.places import database_path

_T = TypeVar("_T")


class DurableStore:
    """A write is on the disk when it returns, or raises `CannotSave` and changes nothing.

    Reads give what is on the disk, and raise `CannotSave` if that cannot be read whole.
    """

    def __init__(self, folder: Path | None) -> None:
        """Without a folder, the rows last until it is closed."""
        path = database_path(folder) if folder else None
        self._file = DatabaseFile(path, lambda _: None, durable=True) if path else None
        self._memory = None if folder else schema.empty()

    def read_rows(self, table: str, clause: str = "", *values: object) -> list[rows.Row]:
        return self._read(lambda db: rows.select(db, table, clause, *values))

    def save_row(self, table: str, row: rows.Row) -> None:
        self._write(rows.saving(table, row))

    def delete_row(self, table: str, key: int) -> None:
        self._write(rows.deleting(table, key))

    def close(self) -> None:
        if opened := self._file or self._memory:
            opened.close()

    def _read(self, query: Callable[[sqlite3.Connection], _T]) -> _T:
        if not self._file:
            assert self._memory
            return query(self._memory)
        try:
            return self._file.read(query)
        except CannotSave:
            if not self._file.salvaged:  # a file that cannot be written may still be read
                with suppress(*ERRORS), closing(connections.copy_of(self._file.path)) as copy:
                    return query(copy)
            raise

    def _write(self, change: rows.Change) -> None:
        if self._memory:
            rows.apply(self._memory, [change])
        elif self._file:
            self._file.write([change])
