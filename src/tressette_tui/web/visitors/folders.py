"""Where the visitors' games are kept: a folder for each."""

import os
import re
import shutil
import time
from collections.abc import Collection
from contextlib import closing, suppress
from pathlib import Path

from tressette_tui.storage import Store
from tressette_tui.web.visitors.cookies import COOKIE_SECONDS

FOLDER = "visitors"
_OPENS = "opens"  # in a browser's own folder: the folders that it may open, the one in use first
_NAME = re.compile("[0-9a-f]{32}")


class Folders:
    """No newcomer ever costs another visitor anything that they have done and can reach."""

    def __init__(self, root: Path, most: int) -> None:
        self._root, self._most = root.absolute(), most
        self._with_progress: set[Path] = set()

    def has(self, name: str) -> bool:
        return os.path.isdir(self._root / name)  # noqa: PTH112 - Path's raises if it may not look

    def opened_by(self, device: str) -> list[str]:
        with suppress(OSError):
            text = (self._root / device / _OPENS).read_text("ascii", errors="replace")
            return [*dict.fromkeys([*_NAME.findall(text), device])]
        return [device]

    def let_open(self, device: str, names: list[str]) -> None:
        """A kill leaves the old list or the new."""
        draft = self._root / device / f"{_OPENS}.new"
        with draft.open("w", encoding="ascii") as file:
            file.write("\n".join(names))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(draft.with_name(_OPENS))

    def visit(self, device: str) -> str:
        """The folder that a browser has in use. None that it may open expires while it comes."""
        names = self.opened_by(device)
        for name in names:
            with suppress(OSError):
                os.utime(self._root / name)
        return names[0]

    def summary(self, name: str) -> tuple[str, int] | None:
        """The player's name and the number of their deals, unless they have done nothing."""
        with closing(Store.snapshot(self._root / name)) as store:
            found = store.setting("player-name") or "", store.history_count()
            return found if store.has_progress() else None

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
                if store.has_progress() or (folder / _OPENS).exists():
                    self._with_progress.add(folder)
        return folder in self._with_progress


def _expired(folder: Path) -> bool:
    return time.time() - folder.stat().st_mtime > COOKIE_SECONDS
