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
        self._db = (
            DatabaseFile(database_path(folder), lambda _notice: None, durable=True)
            if folder
            else schema.empty()
        )

    def read_rows(self, table: str, clause: str = "", *values: object) -> list[rows.Row]:
        return self._read(lambda db: rows.select(db, table, clause, *values))

    def save_row(self, table: str, row: rows.Row) -> None:
        self._write(rows.saving(table, row))

    def delete_row(self, table: str, key: int) -> None:
        self._write(rows.deleting(table, key))

    def close(self) -> None:
        self._db.close()

    def _read(self, query: Callable[[sqlite3.Connection], _T]) -> _T:
        if isinstance(self._db, sqlite3.Connection):
            return query(self._db)
        try:
            return self._db.read(query)
        except CannotSave:
            if not self._db.salvaged:  # a file that cannot be written may still be read
                with suppress(*ERRORS), closing(connections.copy_of(self._db.path)) as copy:
                    return query(copy)
            raise

    def _write(self, change: rows.Change) -> None:
        if isinstance(self._db, sqlite3.Connection):
            rows.apply(self._db, [change])
        else:
            self._db.write([change])
