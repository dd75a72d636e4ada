"""How a player's program reaches a server's tables: in its own process, or by `http`."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import NamedTuple, Protocol

from tressette_tui.game.friends.invitations import Preview, new_token
from tressette_tui.game.friends.server import TableServer
from tressette_tui.game.game import Terms
from tressette_tui.wire.bots import Message
from tressette_tui.wire.friends import Hello, Side


class Channel(NamedTuple):
    """An open connection to a seat."""

    send: Callable[[Message], Awaitable[object]]
    receive: Callable[[], Awaitable[str]]


class Transport(Protocol):
    """Each method, and each of a channel's, raises `Refused` and nothing else."""

    async def invite(self, terms: Terms, name: str) -> tuple[str, str]:
        """Lays a table. Returns its invitation's code, and the secret of the host's seat."""

    async def preview(self, code: str) -> Preview: ...
    async def join(self, code: str, name: str, secret: str) -> None: ...
    async def ask(self, code: str, side: Side, secret: str) -> int: ...
    def connect(self, hello: Hello) -> AbstractAsyncContextManager[Channel]: ...


class LocalTransport:
    """Here a secret is the seat's key itself, so a visitor's folder opens no seat from outside."""

    def __init__(self, server: TableServer) -> None:
        self.server = server

    async def invite(self, terms: Terms, name: str) -> tuple[str, str]:
        secret = new_token()
        return self.server.invite(terms, name, secret), secret

    async def preview(self, code: str) -> Preview:
        return self.server.preview(code)

    async def join(self, code: str, name: str, secret: str) -> None:
        self.server.join(code, name, secret)

    async def ask(self, code: str, side: Side, secret: str) -> int:
        return self.server.ask(code, side, secret)

    @asynccontextmanager
    async def connect(self, hello: Hello) -> AsyncIterator[Channel]:
        with self.server.connect(hello.token, hello) as connection:

            async def send(request: Message) -> None:
                connection.send(request)

            yield Channel(send, connection.unread.get)


class CannotListen(Exception):
    """A terminal's own server could not start."""

    def __init__(self, port: int) -> None:
        super().__init__(port)
        self.port = port


class OwnServer(Protocol):
    """The server on which a player can invite: the one that they visit, or their terminal's."""

    @property
    def transport(self) -> Transport: ...

    @property
    def port(self) -> int:
        """That of a terminal's server once it is open, and otherwise 0."""

    @property
    def must_ask(self) -> bool:
        """Whether `open` would open a port that the player has not agreed to."""

    def open(self, port: int = 0) -> str:
        """Returns the origin of its links. Raises `CannotListen`.

        `port` is that of an earlier link, which has to work again.
        """

    async def close(self) -> None: ...
