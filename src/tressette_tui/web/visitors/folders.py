"""Where the visitors' games are kept: a folder for each."""

import os
import re
import shutil
import time
from collections.abc import Collection
from contextlib import closing
from pathlib import Path

from tressette_tui.storage import Store
from tressette_tui.web.visitors.cookies import COOKIE_SECONDS

FOLDER = "visitors"
_NAME = re.compile("[0-9a-f]{32}")


class Folders:
    """No newcomer ever costs another visitor anything that they have done and can reach."""

    def __init__(self, root: Path, most: int) -> None:
        self._root, self._most = root.absolute(), most
        self._with_progress: set[Path] = set()

    def has(self, name: str) -> bool:
        return os.path.isdir(self._root / name)  # noqa: PTH112 - Path's raises if it may not look

    def admit(self, name: str, present: Collection[str]) -> Path | None:
        """The visitor's folder, made if need be. None if there is no room for another."""
        self._root.mkdir(0o700, parents=True, exist_ok=True)
        folder = self._root / name
        if not folder.is_dir():
            if not self._make_room(present):
                return None
            folder.mkdir()
        os.utime(folder)
        return folder

    def _make_room(self, present: Collection[str]) -> bool:
        stored = [entry.name for entry in os.scandir(self._root) if _NAME.fullmatch(entry.name)]
        if len(stored) < self._most:
            return True
        for folder in sorted((self._root / name for name in stored), key=os.path.getmtime):
            if folder.name not in present and (_expired(folder) or not self._has_progress(folder)):
                shutil.rmtree(folder)
                self._with_progress.discard(folder)
                return True
        return False

    def _has_progress(self, folder: Path) -> bool:
        if folder not in self._with_progress:
            with closing(Store.snapshot(folder)) as store:
                if store.has_progress():
                    self._with_progress.add(folder)
        return folder in self._with_progress


def _expired(folder: Path) -> bool:
    return time.time() - folder.stat().st_mtime > COOKIE_SECONDS
