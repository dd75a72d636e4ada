"""Pictures that have been drawn, kept on disk from one game to the next."""

import base64
import json
import os
import sys
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from threading import Lock, Thread
from typing import Protocol

from tressette_tui.storage.places import data_folder

_RASTERISER = Path(__file__).with_name("rasteriser.py")
_FORMAT = 2  # raise it when the rasteriser's output changes
_MOST_FILES = 2000


class Drawing(Protocol):
    def svg(self) -> str: ...


def _folder() -> Path:
    if os.environ.get("TRESSETTE_HOME"):
        return data_folder() / "card-pictures"
    from platformdirs import user_cache_path

    return user_cache_path("tressette", appauthor=False) / "card-pictures"


class PictureCache:
    """What is missing is drawn by a child process, which ends when there is no more to draw."""

    failed = False  # as the rasteriser does where its libraries are missing

    def __init__(self, protocol: str, on_drawn: Callable[[], object]) -> None:
        """`on_drawn` is called in another thread, when the awaited pictures have been drawn."""
        self._folder, self._protocol, self._on_drawn = _folder(), protocol, on_drawn
        self._unsaved: dict[Drawing, bytes] = {}
        self._awaited: list[Drawing] = []
        self._later: dict[Drawing, None] = {}
        self._lock, self._busy = Lock(), False

    def find(self, drawing: Drawing) -> bytes:
        """Empty if it is not drawn yet."""
        try:
            return zlib.decompress(self._path(drawing).read_bytes())
        except (OSError, zlib.error):
            return self._unsaved.get(drawing, b"")

    def order(self, awaited: Iterable[Drawing], later: Iterable[Drawing]) -> None:
        """Those for `later` are drawn after the awaited ones, with no call of `on_drawn`."""
        with self._lock:
            self._awaited = list(awaited)
            self._later |= dict.fromkeys(later)
            if not (self._busy or self.failed):
                self._busy = True
                Thread(target=self._work, daemon=True).start()

    def forget_orders(self) -> None:
        with self._lock:
            self._later.clear()

    def _path(self, drawing: Drawing) -> Path:
        content = f"{_FORMAT} {self._protocol} {drawing.svg()}"
        return self._folder / blake2b(content.encode(), digest_size=12).hexdigest()

    def _next(self) -> tuple[Drawing | None, bool]:
        """Also whether it is the last that is awaited."""
        with self._lock:
            if self._awaited:
                return self._awaited.pop(), not self._awaited
            self._busy = bool(self._later)
            return self._later.popitem()[0] if self._later else None, False

    def _work(self) -> None:
        command = [sys.executable, "-P", str(_RASTERISER)]
        try:
            with Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as rasteriser:
                for drawing, last in iter(self._next, (None, False)):
                    if drawing and not self.find(drawing):
                        self._keep(drawing, self._ask(rasteriser, drawing))
                    if last:
                        self._on_drawn()
        except OSError:
            self.failed = True
            self._on_drawn()
        with suppress(OSError):
            for path in sorted(self._folder.iterdir(), key=os.path.getmtime)[:-_MOST_FILES]:
                path.unlink()

    def _ask(self, rasteriser: Popen[bytes], drawing: Drawing) -> bytes:
        assert rasteriser.stdin and rasteriser.stdout
        rasteriser.stdin.write(json.dumps([drawing.svg(), self._protocol]).encode() + b"\n")
        rasteriser.stdin.flush()
        if not (line := rasteriser.stdout.readline()).endswith(b"\n"):
            raise BrokenPipeError
        return base64.b64decode(line)

    def _keep(self, drawing: Drawing, picture: bytes) -> None:
        """A file that is half written fails zlib's check, and so counts as missing."""
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            self._path(drawing).write_bytes(zlib.compress(picture))
        if not self.find(drawing):
            self._unsaved[drawing] = picture
