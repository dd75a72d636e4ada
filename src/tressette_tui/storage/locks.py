"""Locks between windows, which die with their process.

A lock is an exclusive transaction on an empty SQLite file. That is the system's own file lock,
through code that works alike on every platform, and between two users in one process.
"""

import sqlite3
import sys
from contextlib import suppress
from pathlib import Path

from tressette_tui.storage.faults import FAULTS, is_busy


class Lock:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._db: sqlite3.Connection | None = None

    def acquire(self, wait: float = 0) -> bool:
        """False if another holds it. Where no lock can be made, play goes on without one."""
        if self._db:
            return True
        try:
            self._path.parent.mkdir(exist_ok=True)
            self._db = sqlite3.connect(
                self._path, timeout=wait, isolation_level=None, check_same_thread=False
            )
            opened = self._identity()
            self._db.execute("PRAGMA journal_mode = OFF")
            self._db.execute("BEGIN EXCLUSIVE")
        except FAULTS as error:
            self.release()
            return not is_busy(error)
        if opened is None or opened != self._identity():  # its last holder has just removed it
            self.release()
            return self.acquire(wait)
        return True

    def release(self) -> None:
        if self._db:
            self._db.close()
            self._db = None

    def remove(self) -> None:
        """Release it and leave no file behind."""
        if not self._db:
            return
        if sys.platform == "win32":  # which removes no open file, ours or the next holder's
            self.release()
        with suppress(OSError):
            self._path.unlink()
        self.release()

    def _identity(self) -> int | None:
        try:
            return self._path.stat().st_ino
        except FileNotFoundError:
            return None
