"""A visitor's process, as the server sees it."""

import asyncio
import json
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from pathlib import Path

from aiohttp.web import WebSocketResponse
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

_GRACE = 5.0  # seconds; it may have to finish starting before it can end
_HOST_ONLY = ("TEXTUAL", "NO_COLOR", "LINES")
_GROUP = 0
if sys.platform == "win32":
    _GROUP = subprocess.CREATE_NEW_PROCESS_GROUP


class GameProcess(AppService):
    """Started without a shell, with the visitor's folder as its home, and with no downloads."""

    def __init__(self, socket: WebSocketResponse, folder: Path, language: str, touch: bool) -> None:
        super().__init__(
            "tressette",
            write_bytes=socket.send_bytes,
            write_str=socket.send_str,
            close=self.stop,
            download_manager=DownloadManager(),
        )
        self._folder = folder
        self._arguments = (language, "touch" if touch else "keys")

    async def ended(self) -> None:
        if self._task:
            await asyncio.wait([self._task])

    async def stop(self) -> None:
        """Returns when the process, and with it its hold on the deal, is gone."""
        if self._process is None or self._task is None:
            return
        self.stdin.close()
        await asyncio.wait([self._task], timeout=_GRACE)
        if not self._task.done():
            with suppress(ProcessLookupError):
                self._process.kill()
            self._task.cancel()
            await self.ended()
        await self._process.communicate()

    async def on_data(self, payload: bytes) -> None:
        # Reading goes on after the tab has closed, or the process would block on its pipe.
        with suppress(ConnectionError):
            await super().on_data(payload)

    async def on_meta(self, data: bytes) -> None:
        meta = json.loads(data)
        if meta["type"] == "language":
            with suppress(ConnectionError):
                await self.remote_write_str(json.dumps(["language", meta["code"]]))

    def _build_environment(self, width: int = 80, height: int = 24) -> dict[str, str]:
        inherited = super()._build_environment(width, height)
        return {
            **{name: value for name, value in inherited.items() if not name.startswith(_HOST_ONLY)},
            "TEXTUAL_DRIVER": "tressette_tui.web.driver:VisitorDriver",
            "TEXTUAL_COLOR_SYSTEM": "truecolor",
            "TRESSETTE_HOME": str(self._folder),
        }

    async def _open_app_process(self, width: int = 80, height: int = 24) -> Process:
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "tressette_tui.web.game", *self._arguments),
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            env=self._build_environment(width, height),
            # Ctrl+C is for the server, which then tells each visitor.
            start_new_session=True,
            creationflags=_GROUP,
        )
        self._stdin = self._process.stdin
        return self._process
