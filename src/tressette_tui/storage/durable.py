"""Storage for a server, which must not go on as if it had saved."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from tressette_tui.storage import rows
from tressette_tui.storage.database import Database
from tressette_tui.storage.errors import CannotSave
from tressette_tui.storage.file import DAMAGED_AT
from tressette_tui.storage.places import database_path

_T = TypeVar("_T")


class DurableStore:
    """A write is on the disk when it returns, or raises `CannotSave` and changes nothing.

    Reads give what is on the disk, and raise `CannotSave` if that cannot be read whole.
    """

    def __init__(self, folder: Path | None) -> None:
        """Without a folder, the rows last until it is closed."""
        self._db = Database(folder and database_path(folder), saves=True, durable=True)

    @property
    def damaged_at(self) -> float | None:
        """When its file was last found damaged, in any run. Older rows may have been lost."""
        when = self._read(rows.read_settings).get(DAMAGED_AT)
        return float(when) if when else None

    def read_rows(self, table: str, clause: str = "", *values: object) -> list[rows.Row]:
        return self._read(lambda db: rows.select(db, table, clause, *values))

    def save_row(self, table: str, row: rows.Row) -> None:
        self._write(rows.saving(table, row))

    def delete_row(self, table: str, key: int) -> None:
        self._write(rows.deleting(table, key))

    def close(self) -> None:
        self._db.close()

    def _read(self, query: Callable[[sqlite3.Connection], _T]) -> _T:
        found = self._db.read(query)
        if self._db.read_error:
            if not self._db.flush():
                raise CannotSave(f"{self._db.path}: {self._db.read_error}")
            return self._read(query)
        return found

    def _write(self, change: rows.Change) -> None:
        if self._db.path:
            self._db.write_now([change])
        else:
            self._db.write(change, keep=False)
