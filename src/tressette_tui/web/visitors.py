"""Who a visitor is, and where their games are kept."""

import hashlib
import os
import re
import secrets
import shutil
import time
from collections.abc import Collection
from contextlib import closing
from pathlib import Path

from tressette_tui.storage import Store

COOKIE = "tressette"
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that Chromium keeps one
FOLDER = "visitors"
_HEX = re.compile("[0-9a-f]{32}")


def new_cookie() -> str:
    return secrets.token_hex(16)


def is_cookie(text: str) -> bool:
    return bool(_HEX.fullmatch(text))


def name_of(cookie: str) -> str:
    """A folder's name holds nothing that was sent, and does not give the cookie away."""
    return hashlib.sha256(cookie.encode()).hexdigest()[:32]


class Folders:
    """One for each stored visitor. No newcomer ever costs another a game that they can reach."""

    def __init__(self, root: Path, most: int) -> None:
        self._root, self._most = root.absolute(), most
        self._played: set[Path] = set()

    def admit(self, name: str, present: Collection[str]) -> Path | None:
        """The visitor's folder, made if need be. None if there is no room for another."""
        self._root.mkdir(0o700, parents=True, exist_ok=True)
        folder = self._root / name
        if not folder.is_dir() and not self._make_room(present):
            return None
        folder.mkdir(exist_ok=True)
        os.utime(folder)
        return folder

    def _make_room(self, present: Collection[str]) -> bool:
        stored = [path for path in self._root.iterdir() if _HEX.fullmatch(path.name)]
        if len(stored) < self._most:
            return True
        for folder in sorted(stored, key=lambda path: path.stat().st_mtime):
            if folder.name not in present and (_expired(folder) or not self._has_played(folder)):
                shutil.rmtree(folder)
                self._played.discard(folder)
                return True
        return False

    def _has_played(self, folder: Path) -> bool:
        """Games that cannot be read just now count as played."""
        if folder not in self._played:
            with closing(Store.snapshot(folder)) as store:
                if store.read_error or any(deal.player_moved for deal in store.deals()):
                    self._played.add(folder)
        return folder in self._played


def _expired(folder: Path) -> bool:
    return time.time() - folder.stat().st_mtime > COOKIE_SECONDS
