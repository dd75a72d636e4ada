"""Locks that keep two windows from the same game. A lock ends with its process."""

import sys
from contextlib import suppress
from pathlib import Path

from tressette_tui.storage.places import MISSING, file_status


class Lock:
    def __init__(self, path: Path) -> None:
        from filelock import FileLock  # reading the history needs none

        self._path, self._lock = path, FileLock(path, thread_local=False)
        self._inode = MISSING.inode  # of the file when it was locked

    def acquire(self, wait: float = 0) -> bool:
        """False if another window holds it. Where no lock can be made, play goes on without one."""
        if self._is_held():
            return True
        self.close()
        try:
            self._lock.acquire(timeout=wait, poll_interval=0.005)
        except TimeoutError:
            return False
        except OSError:
            return True
        self._inode = file_status(self._path).inode
        return True

    def close(self) -> None:
        self._lock.release(force=True)

    def remove(self) -> None:
        """Releases the lock and deletes its file, which on Windows filelock does itself."""
        if self._is_held() and sys.platform != "win32":
            with suppress(OSError):
                self._path.unlink()
        self.close()

    def _is_held(self) -> bool:
        """A lock on a file that has since been removed keeps nobody out."""
        return self._lock.is_locked and self._inode == file_status(self._path).inode
