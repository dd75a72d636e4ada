"""One open tab: what it may send, and how its game ends."""

import asyncio
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from time import monotonic

from aiohttp import WSMsgType
from aiohttp.web import WebSocketResponse

from tressette_tui.web.limits import Limits
from tressette_tui.web.notices import Ending
from tressette_tui.web.process import GameProcess

_CLOSE_CODE = 4000  # the first that the protocol leaves to applications
_CLOSE_SECONDS = 2
_EVENT = re.compile(r"\x1b\[[0-9;<]{0,20}[A-Za-z~]|.", re.DOTALL)


class Visit:
    def __init__(
        self, socket: WebSocketResponse, query: Mapping[str, str], language: str, limits: Limits
    ) -> None:
        self._socket, self._language, self._limits = socket, language, limits
        self._touch = query.get("touch") == "1"
        self._size = self._bounded(_number(query.get("width")), _number(query.get("height")))
        self._ending: asyncio.Future[Ending] = asyncio.get_running_loop().create_future()
        self._allowance, self._counted_at = float(limits.event_burst), monotonic()
        self.gone = asyncio.Event()

    def end(self, why: Ending) -> None:
        """The first reason given is the one that the visitor is told."""
        if not self._ending.done():
            self._ending.set_result(why)

    async def play(self, folder: Path) -> None:
        """Returns when the process has ended."""
        if self._ending.done():
            return
        game = GameProcess(self._socket, folder, self._language, self._touch)
        await game.start(*self._size)
        tasks = [asyncio.create_task(self._listen(game)), asyncio.create_task(game.ended())]
        for task in tasks:
            task.add_done_callback(lambda _: self.end(Ending.FAILED))
        try:
            await asyncio.wait([self._ending])
        finally:
            for task in tasks:
                task.cancel()
            await game.stop()

    async def close(self) -> None:
        self.end(Ending.FAILED)
        with suppress(TimeoutError):
            async with asyncio.timeout(_CLOSE_SECONDS):
                await self._socket.close(code=_CLOSE_CODE, message=self._ending.result().encode())

    async def _listen(self, game: GameProcess) -> None:
        clock, patience = asyncio.get_running_loop().time, self._limits.idle_seconds
        try:
            async with asyncio.timeout(patience) as idle:
                async for message in self._socket:
                    if message.type is not WSMsgType.TEXT or self._ending.done():
                        return
                    if await self._pass_on(json.loads(message.data), game):
                        idle.reschedule(clock() + patience)
        except TimeoutError:
            self.end(Ending.IDLE)
        except (ValueError, RecursionError, ConnectionError):
            self.end(Ending.FAILED)

    async def _pass_on(self, message: object, game: GameProcess) -> bool:
        """True if the person did something. The messages are textual-serve's."""
        match message:
            case ["stdin", str(keys)]:
                data = keys.encode(errors="ignore")
                if self._afford(len(_EVENT.findall(keys))) and data:
                    await game.send_bytes(data)
                return True
            case ["resize", {"width": int(width), "height": int(height)}]:
                if self._afford(10):
                    await game.set_terminal_size(*self._bounded(width, height))
            case ["ping", *_]:
                if self._afford(1):
                    await self._socket.send_json(["pong"])
            case _:
                self._afford(1)
        return False

    def _afford(self, events: int) -> bool:
        """The game would queue without bound whatever it cannot keep up with."""
        now, limits = monotonic(), self._limits
        earned = (now - self._counted_at) * limits.events_per_second
        self._allowance = min(self._allowance + earned, limits.event_burst) - max(1, events)
        self._counted_at = now
        if self._allowance < 0:
            self.end(Ending.TOO_MUCH)
        return self._allowance >= 0

    def _bounded(self, width: int, height: int) -> tuple[int, int]:
        return max(1, min(width, self._limits.columns)), max(1, min(height, self._limits.rows))


def _number(text: str | None) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 10 else 0
