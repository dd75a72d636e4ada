"""The line to a hall on another machine. Nothing that comes over it is trusted."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp

from tressette_tui.engine.records.record import plain
from tressette_tui.game.friends.lines import Channel
from tressette_tui.game.friends.terms import (
    LONGEST_NAME,
    Invitation,
    Preview,
    Reason,
    Refused,
    Terms,
)
from tressette_tui.wire.bots import BadMessage, Message, decode

_HEARTBEAT = 5  # seconds between pings; a silent connection is given up after one and a half
_LONGEST_ANSWER = 16 * 1024
_PATIENCE = aiohttp.ClientTimeout(total=10)
_CLOSING = aiohttp.ClientWSTimeout(ws_close=1)


class RemoteLine:
    def __init__(self, origin: str) -> None:
        self._origin = origin

    async def preview(self, code: str) -> Preview:
        answer = await self._post("invitation", code)
        name = answer.get("name")
        if not isinstance(name, str) or "rules" not in answer:
            raise Refused(Reason.GARBLED)
        try:
            return Preview(plain(name, LONGEST_NAME), Terms.read(answer))
        except Refused:
            raise Refused(Reason.GARBLED) from None

    async def join(self, code: str, name: str, secret: str) -> None:
        if (await self._post("join", code, name=name, token=secret)).get("token") != secret:
            raise Refused(Reason.GARBLED)

    @asynccontextmanager
    async def connect(self, secret: str) -> AsyncIterator[Channel]:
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

            await send({"token": secret})
            yield Channel(send, receive)

    async def _post(self, route: str, code: str, **more: str) -> Message:
        request, body = {"invitation": str(Invitation(self._origin, code)), **more}, b""
        async with (
            _session() as session,
            session.post(f"{self._origin}/api/{route}", json=request) as response,
        ):
            while len(body) < _LONGEST_ANSWER and (part := await response.content.readany()):
                body += part
        try:
            answer = decode(body[:_LONGEST_ANSWER])
        except BadMessage:
            # A proxy whose server is down answers with a page of its own.
            raise Refused(
                Reason.UNREACHABLE if response.status >= 500 else Reason.GARBLED
            ) from None
        if response.status != 200:
            raise Refused.read(answer)
        return answer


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
    except (aiohttp.ClientError, OSError, UnicodeError):  # the last is for a malformed host name
        raise Refused(Reason.UNREACHABLE) from None


async def _refuse_redirect(*_: object) -> None:
    raise Refused(Reason.GARBLED)
