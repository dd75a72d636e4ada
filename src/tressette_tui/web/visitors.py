"""Who a visitor is, and where their games are kept."""

import hashlib
import hmac
import os
import re
import secrets
import shutil
import time
from collections.abc import Collection, Iterable
from contextlib import closing
from pathlib import Path

from tressette_tui.game.friends.tickets import tickets
from tressette_tui.storage import Store

COOKIE = "tressette"
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that Chromium keeps one
FOLDER = "visitors"
_UNISSUED = "unissued"  # an empty file in the folder of one who made up their own cookie
_HEX = re.compile("[0-9a-f]{32}")
_SENT = re.compile(rf"(?:^|;)\s*{COOKIE}=({_HEX.pattern})\s*(?:;|$)")
_RANDOM_DIGITS = 22  # the other ten are the signature


class Cookies:
    """Issues cookies, and knows them again.

    The key lasts only while the server runs. From their first game on, a visitor is known by
    their folder, as are those whose cookies came from a release that signed none.
    """

    def __init__(self) -> None:
        self._key = secrets.token_bytes(32)

    def issue(self) -> str:
        return self._signed(secrets.token_hex(_RANDOM_DIGITS // 2))

    def issued(self, cookie: str) -> bool:
        return hmac.compare_digest(cookie, self._signed(cookie[:_RANDOM_DIGITS]))

    def _signed(self, digits: str) -> str:
        return (digits + hmac.digest(self._key, digits.encode(), "sha256").hex())[:32]


def cookie_in(headers: Iterable[str]) -> str | None:
    """Ours, however odd those of other programs on this machine are: parsers give up on some."""
    found = _SENT.search(";".join(headers))
    return found[1] if found else None


def name_of(cookie: str) -> str:
    """A folder's name holds nothing that was sent, and does not give the cookie away."""
    return hashlib.sha256(cookie.encode()).hexdigest()[:32]


class Folders:
    """One for each stored visitor. No newcomer ever costs another a game that they can reach.

    Those with unissued cookies have a few places of their own, and take none of the others'.
    """

    def __init__(self, root: Path, most: int, most_unissued: int) -> None:
        self._root = root.absolute()
        self._most = {False: most, True: most_unissued}
        self._played: set[Path] = set()
        self._unissued: dict[str, bool] = {}

    def has(self, name: str) -> bool:
        return os.path.isdir(self._root / name)  # noqa: PTH112 - Path's raises if it may not look

    def is_unissued(self, name: str) -> bool:
        """For one who has a folder."""
        if name not in self._unissued:
            self._unissued[name] = os.path.lexists(self._root / name / _UNISSUED)
        return self._unissued[name]

    def admit(self, name: str, present: Collection[str], unissued: bool = False) -> Path | None:
        """The visitor's folder, made if need be. None if there is no room for another."""
        self._root.mkdir(0o700, parents=True, exist_ok=True)
        folder = self._root / name
        if not folder.is_dir():
            if not self._make_room(present, unissued):
                return None
            folder.mkdir()
            if unissued:
                (folder / _UNISSUED).touch()
            self._unissued[name] = unissued
        os.utime(folder)
        return folder

    def _make_room(self, present: Collection[str], unissued: bool) -> bool:
        names = (entry.name for entry in os.scandir(self._root) if _HEX.fullmatch(entry.name))
        stored = [name for name in names if self.is_unissued(name) == unissued]
        if len(stored) < self._most[unissued]:
            return True
        for folder in sorted((self._root / name for name in stored), key=os.path.getmtime):
            if folder.name not in present and (_expired(folder) or not self._has_played(folder)):
                shutil.rmtree(folder)
                self._played.discard(folder)
                del self._unissued[folder.name]
                return True
        return False

    def _has_played(self, folder: Path) -> bool:
        """Games that cannot be read just now count as played."""
        if folder not in self._played:
            with closing(Store.snapshot(folder)) as store:
                played = tickets(store) or any(deal.player_moved for deal in store.deals())
                if played or store.read_error:
                    self._played.add(folder)
        return folder in self._played


def _expired(folder: Path) -> bool:
    return time.time() - folder.stat().st_mtime > COOKIE_SECONDS
