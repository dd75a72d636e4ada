"""The open connections: each must soon ask for something, and there are only so many."""

import asyncio
import socket
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, count

from aiohttp import web

from tressette_tui.web.limits import HERE, Limits

_ACCEPTED_AT_ONCE = 20
_REST = 0.05  # seconds after a failure to accept, which may be for want of open files


class Connections:
    def __init__(self, limits: Limits, silent_seconds: float) -> None:
        self._limits, self._silent_seconds = limits, silent_seconds
        self._waiting: dict[asyncio.Transport, asyncio.TimerHandle] = {}  # the oldest first
        self._sockets = Counter[str]()

    async def accept(self, listener: socket.socket, handlers: web.Server) -> None:
        """Until cancelled. On Windows, asyncio's own server stops at a client that drops early."""
        loop = asyncio.get_running_loop()
        listener.setblocking(False)
        async with asyncio.TaskGroup() as starting:
            for number in count(1):
                try:
                    accepted, _ = await loop.sock_accept(listener)
                except OSError:
                    await asyncio.sleep(_REST)
                    continue
                starting.create_task(self._start(accepted, handlers))
                if number % _ACCEPTED_AT_ONCE == 0:
                    await asyncio.sleep(0)

    async def _start(self, accepted: socket.socket, handlers: web.Server) -> None:
        loop = asyncio.get_running_loop()
        try:
            transport, _ = await loop.connect_accepted_socket(handlers, accepted)
        except OSError:
            accepted.close()
        else:
            self.wait_for_request(transport)

    def wait_for_request(self, transport: asyncio.Transport | None) -> None:
        """Starts its time afresh. When too many wait, the oldest goes, so none is locked out."""
        if transport is None or transport.is_closing():
            return
        self._forget(transport)
        if len(self._waiting) >= self._limits.waiting_connections:
            closed = (each for each in self._waiting if each.is_closing())
            self._hang_up(next(chain(closed, self._waiting)))
        later = asyncio.get_running_loop().call_later
        self._waiting[transport] = later(self._silent_seconds, self._hang_up, transport)

    def _forget(self, transport: asyncio.Transport | None) -> None:
        if transport and (timer := self._waiting.pop(transport, None)):
            timer.cancel()

    @contextmanager
    def websocket(self, request: web.Request, address: str) -> Iterator[None]:
        """Counts a WebSocket while it is open. Its handler must time out a silent one."""
        crowded = address != HERE and self._sockets[address] >= self._limits.sockets_at_address
        if crowded or self._sockets.total() >= self._limits.sockets:
            raise web.HTTPTooManyRequests
        transport = request.transport
        self._forget(transport)
        self._sockets[address] += 1
        try:
            yield
        finally:
            self._sockets -= Counter([address])
            self.wait_for_request(transport)

    def close(self) -> None:
        for transport in [*self._waiting]:
            self._hang_up(transport)

    def _hang_up(self, transport: asyncio.Transport) -> None:
        self._forget(transport)
        transport.abort()
