"""Locks that keep two windows from the same game. A lock ends with its process.

A lock is an exclusive transaction on an empty SQLite file. That gives the system's own file lock
on every platform, and also works between two players in one process.
"""

import sqlite3
import sys
from contextlib import suppress
from pathlib import Path

from tressette_tui.storage.errors import ERRORS, is_busy
from tressette_tui.storage.places import MISSING, file_status


class Lock:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._db: sqlite3.Connection | None = None
        self._status = MISSING  # of the file when it was locked

    def acquire(self, wait: float = 0) -> bool:
        """False if another window holds it. Where no lock can be made, play goes on without one."""
        if self._is_held():
            return True
        self.close()
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(
                self._path, timeout=wait, isolation_level=None, check_same_thread=False
            )
            self._status = file_status(self._path)
            self._db.execute("PRAGMA journal_mode = MEMORY")  # defensive mode ignores OFF
            self._db.execute("BEGIN EXCLUSIVE")
        except ERRORS as error:
            self.close()
            return not is_busy(error)
        return self._is_held() or self.acquire(wait)  # its last holder may have just removed it

    def close(self) -> None:
        if self._db:
            self._db.close()
            self._db = None

    def remove(self) -> None:
        """Releases the lock and deletes its file."""
        if self._is_held():
            if sys.platform == "win32":  # Windows cannot delete an open file
                self.close()
            with suppress(OSError):
                self._path.unlink()
        self.close()

    def _is_held(self) -> bool:
        """A lock on a file that has since been removed keeps nobody out."""
        return bool(self._db) and MISSING[0] != self._status[0] == file_status(self._path)[0]
