"""The open connections: each must soon ask for something, and there are only so many."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from aiohttp import web

from tressette_tui.web.limits import HERE, Limits


class Connections:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._waiting: dict[asyncio.Transport, asyncio.TimerHandle] = {}  # the oldest first
        self._sockets = Counter[str]()

    def watch(self, handler: asyncio.Protocol) -> asyncio.Protocol:
        return _Watched(handler, self)

    def wait_for_request(self, transport: asyncio.Transport | None) -> None:
        """Starts its time afresh. When too many wait, the oldest goes, so none is locked out."""
        if transport is None or transport.is_closing():
            return
        self.forget(transport)
        if len(self._waiting) >= self._limits.waiting_connections:
            self._hang_up(next(iter(self._waiting)))
        later = asyncio.get_running_loop().call_later
        self._waiting[transport] = later(self._limits.silent_seconds, self._hang_up, transport)

    def forget(self, transport: asyncio.Transport | None) -> None:
        if transport and (timer := self._waiting.pop(transport, None)):
            timer.cancel()

    @contextmanager
    def socket(self, request: web.Request, address: str) -> Iterator[None]:
        """Counts a WebSocket while it is open. Its handler must time out a silent one."""
        crowded = address != HERE and self._sockets[address] >= self._limits.sockets_at_address
        if crowded or self._sockets.total() >= self._limits.sockets:
            raise web.HTTPTooManyRequests
        transport = request.transport
        self.forget(transport)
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
        self.forget(transport)
        transport.abort()


class _Watched(asyncio.Protocol):
    """aiohttp's handler for one connection, which has no limit of its own on a first request."""

    def __init__(self, handler: asyncio.Protocol, connections: Connections) -> None:
        self._handler, self._connections = handler, connections
        self._transport: asyncio.Transport | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._connections.wait_for_request(self._transport)
        self._handler.connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.forget(self._transport)
        self._handler.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._handler.data_received(data)

    def eof_received(self) -> bool | None:
        return self._handler.eof_received()

    def pause_writing(self) -> None:
        self._handler.pause_writing()

    def resume_writing(self) -> None:
        self._handler.resume_writing()
