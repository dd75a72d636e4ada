"""A server inside a terminal's game, so that a friend at home can join from a phone."""

import asyncio
import contextvars
import socket
from pathlib import Path

from tressette_tui.game.friends.lines import CannotListen, LocalLine
from tressette_tui.web import addresses
from tressette_tui.web.http.server import Server
from tressette_tui.web.http.site import Site
from tressette_tui.web.limits import Limits

# The last stands for any free one: Windows reserves ports by the hundred.
USUAL_PORTS = (*range(8000, 8010), 0)
# Few enough for the game's event loop, which watches at most 512 sockets on Windows.
_LIMITS = Limits(visitors=20, waiting_connections=100)


class HomeServer:
    """The `Venue` of a terminal. Once open, it runs until the game quits."""

    def __init__(self, home: Path, host: str, port: int | None, agreed: bool) -> None:
        """Without a `port` it takes the first free one of the usual."""
        self._home, self._host, self._wanted_port, self._agreed = home, host, port, agreed
        self._server = self._new_server()
        self._listener: socket.socket | None = None
        self._task: asyncio.Task[None] | None = None
        self._stop: asyncio.Event | None = None  # while the listener is being served

    @property
    def line(self) -> LocalLine:
        return LocalLine(self._server.tables.hall)

    @property
    def port(self) -> int:
        return self._listener.getsockname()[1] if self._listener else 0

    @property
    def must_ask(self) -> bool:
        return not (self._agreed or self._listener)

    def listen(self, port: int = 0) -> socket.socket:
        """Takes the port, as `open` does, but needs no event loop."""
        if self._listener and port in (0, self.port):
            return self._listener
        listener = self._bind(port)
        if self._stop:
            # An earlier game's link has another port. The player is at one table at a time.
            self._stop.set()
            self._server, self._stop = self._new_server(), None
        elif self._listener:
            self._listener.close()
        self._listener = listener
        return listener

    def open(self, port: int = 0) -> str:
        listener = self.listen(port)
        if not self._stop:
            self._stop = asyncio.Event()
            serving = _serve(self._server, listener, self._stop, after=self._task)
            # In a context of its own, so that it has neither the player's language nor their app.
            self._task = asyncio.create_task(serving, context=contextvars.Context())
        bound = listener.getsockname()[0]
        here = "127.0.0.1" if bound in ("0.0.0.0", "::") else bound
        return addresses.url(next(iter(addresses.for_phones(bound)), here), self.port)

    async def close(self) -> None:
        if self._stop and self._task:
            self._stop.set()
            await self._task
        elif self._listener:
            self._listener.close()

    def _new_server(self) -> Server:
        return Server(self._home, Site(addresses.own_names(self._host)), _LIMITS)

    def _bind(self, port: int) -> socket.socket:
        wanted = port or self._wanted_port
        for each in USUAL_PORTS if wanted is None else [wanted]:
            try:
                return addresses.listen(self._host, each)
            except (OSError, UnicodeError) as error:
                cause = error
        raise CannotListen(wanted or USUAL_PORTS[0]) from cause


async def _serve(
    server: Server, listener: socket.socket, stop: asyncio.Event, after: asyncio.Task[None] | None
) -> None:
    if after:
        await after
    with listener:
        async with server.serving(listener):
            await stop.wait()
