"""The transport to a server in another process. Nothing that comes over it is trusted."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TypeVar

import aiohttp
import msgspec

from tressette_tui.engine.records.record import plain
from tressette_tui.game.friends.formats import read_terms, write_terms
from tressette_tui.game.friends.invitations import Invitation, Preview
from tressette_tui.game.friends.transport import Channel
from tressette_tui.game.game import Terms
from tressette_tui.wire.bots import Message
from tressette_tui.wire.friends import (
    LONGEST_NAME,
    Asked,
    Hello,
    Offer,
    Reason,
    Refused,
    Seated,
    Side,
    from_server,
)

_T = TypeVar("_T")
_HEARTBEAT = 5  # seconds between pings; a silent connection is given up after one and a half
_LONGEST_ANSWER = 16 * 1024
_PATIENCE = aiohttp.ClientTimeout(total=10)
_CLOSING = aiohttp.ClientWSTimeout(ws_close=1)


class HttpTransport:
    def __init__(self, origin: str) -> None:
        self._origin = origin

    async def invite(self, terms: Terms, name: str) -> tuple[str, str]:
        seated = await self._post("tables", Seated, name=name, **write_terms(terms))
        return seated.invitation.rpartition("/")[2], seated.token

    async def preview(self, code: str) -> Preview:
        offer = await self._post("invitation", Offer, invitation=self._link(code))
        if offer.name is None:
            raise Refused(Reason.GARBLED)
        return Preview(plain(offer.name, LONGEST_NAME), read_terms(offer))

    async def join(self, code: str, name: str, secret: str) -> None:
        link = self._link(code)
        seated = await self._post(
            "join", Seated, invitation=link, name=name, token=secret, house_rules=True
        )
        if seated.token != secret:
            raise Refused(Reason.GARBLED)

    async def ask(self, code: str, side: Side, secret: str) -> int:
        asked = await self._post("ask", Asked, invitation=self._link(code), token=secret, seat=side)
        return asked.number

    @asynccontextmanager
    async def connect(self, hello: Hello) -> AsyncIterator[Channel]:
        async with (
            _session() as session,
            session.ws_connect(
                f"{self._origin}/api/seat",
                heartbeat=_HEARTBEAT,
                max_msg_size=_LONGEST_ANSWER,
                timeout=_CLOSING,
            ) as socket,
        ):

            async def send(request: Message) -> None:
                try:
                    await socket.send_json(request)
                except ConnectionError:
                    raise Refused(Reason.UNREACHABLE) from None

            async def receive() -> str:
                message = await socket.receive()
                if message.type is not aiohttp.WSMsgType.TEXT:
                    raise Refused(Reason.UNREACHABLE)
                return str(message.data)

            await send(msgspec.to_builtins(hello))
            yield Channel(send, receive)

    def _link(self, code: str) -> str:
        return str(Invitation(self._origin, code))

    async def _post(self, route: str, answer: type[_T], **request: object) -> _T:
        body = b""
        async with (
            _session() as session,
            session.post(f"{self._origin}/api/{route}", json=request) as response,
        ):
            while len(body) < _LONGEST_ANSWER and (part := await response.content.readany()):
                body += part
        if response.status >= 500 and response.content_type != "application/json":
            raise Refused(Reason.UNREACHABLE)  # a proxy's own page, while its server is down
        return from_server(body[:_LONGEST_ANSWER], answer)


@asynccontextmanager
async def _session() -> AsyncIterator[aiohttp.ClientSession]:
    """It talks to the link's own host alone: no redirect is followed, and nothing is unpacked."""
    tracing = aiohttp.TraceConfig()
    tracing.on_request_redirect.append(_refuse_redirect)
    try:
        async with aiohttp.ClientSession(
            timeout=_PATIENCE,
            trace_configs=[tracing],
            auto_decompress=False,
            skip_auto_headers=["Accept-Encoding"],
        ) as session:
            yield session
    except aiohttp.ClientConnectorCertificateError:
        raise Refused(Reason.CERTIFICATE) from None
    except (aiohttp.ClientError, OSError, UnicodeError):  # the last is for a malformed host name
        raise Refused(Reason.UNREACHABLE) from None


async def _refuse_redirect(*_: object) -> None:
    raise Refused(Reason.GARBLED)
