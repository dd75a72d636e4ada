"""The ways to a hall: `LocalLine` within its process, and `remote.RemoteLine` over the network."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import NamedTuple, Protocol

from tressette_tui.game.friends.hall import Hall
from tressette_tui.game.friends.terms import Preview, Terms
from tressette_tui.wire.bots import Message


class Channel(NamedTuple):
    """An open connection to a seat."""

    send: Callable[[Message], Awaitable[object]]
    receive: Callable[[], Awaitable[str]]


class Line(Protocol):
    """Each method, and each of a channel's, raises `Refused` and nothing else."""

    async def preview(self, code: str) -> Preview: ...
    async def join(self, code: str, name: str, secret: str) -> None: ...
    def connect(self, secret: str) -> AbstractAsyncContextManager[Channel]: ...


class LocalLine:
    """Here a secret is the seat's key itself."""

    def __init__(self, hall: Hall) -> None:
        self.hall = hall

    def invite(self, terms: Terms, name: str, secret: str) -> str:
        return self.hall.invite(terms, name, secret)

    async def preview(self, code: str) -> Preview:
        return self.hall.preview(code)

    async def join(self, code: str, name: str, secret: str) -> None:
        self.hall.join(code, name, secret)

    @asynccontextmanager
    async def connect(self, secret: str) -> AsyncIterator[Channel]:
        with self.hall.connect(secret) as connection:

            async def send(request: Message) -> None:
                connection.send(request)

            yield Channel(send, connection.receive)


class CannotListen(Exception):
    """A terminal's own server could not start."""

    def __init__(self, port: int) -> None:
        super().__init__(port)
        self.port = port


class Venue(Protocol):
    """The server on which a player can invite: the one that they visit, or their terminal's own."""

    @property
    def line(self) -> LocalLine: ...

    @property
    def port(self) -> int:
        """That of a terminal's own server once it is open, and otherwise 0."""

    @property
    def must_ask(self) -> bool:
        """Whether `open` would open a port that the player has not agreed to."""

    def open(self, port: int = 0) -> str:
        """Returns the origin of its links. Raises `CannotListen`.

        `port` is that of an earlier link, which has to work again.
        """

    async def close(self) -> None: ...
