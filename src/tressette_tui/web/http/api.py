"""The routes under /api, by which any program can invite, join and play."""

import asyncio
from contextlib import suppress
from time import monotonic
from typing import TypeVar

from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.typedefs import Handler

from tressette_tui.game.friends.formats import read_terms, write_terms
from tressette_tui.game.friends.hosted import Connection
from tressette_tui.game.friends.invitations import Invitation, checked_name, digest, new_token
from tressette_tui.web.http.site import Site
from tressette_tui.web.limits import Allowance, Limits
from tressette_tui.web.visitors.friend_tables import CountedTransport, FriendTables
from tressette_tui.wire.bots import Message
from tressette_tui.wire.friends import Hello, Joining, Offer, Reason, Refused, from_player

_T = TypeVar("_T")
_STATUSES = {
    Reason.UNKNOWN_INVITATION: 404,
    Reason.USED: 409,
    Reason.DECLINED: 403,
    Reason.STALE: 409,
    Reason.CLOSED: 410,
    Reason.CANCELLED: 410,
    Reason.EXPIRED: 410,
    Reason.FULL: 429,
    Reason.TOO_MANY: 429,
    Reason.CANNOT_SAVE: 503,
}


class Api:
    def __init__(self, tables: FriendTables, site: Site, limits: Limits) -> None:
        self._tables, self._site, self._limits = tables, site, limits
        self._sockets: set[web.WebSocketResponse] = set()

    def application(self) -> web.Application:
        app = web.Application(middlewares=[self._answer_in_json])
        app.router.add_post("/tables", self._lay_table)
        app.router.add_post("/invitation", self._preview)
        app.router.add_post("/join", self._join)
        app.router.add_post("/ask", self._ask)
        app.router.add_get("/seat", self._seat)
        app.on_shutdown.append(self._close_sockets)
        return app

    @web.middleware
    async def _answer_in_json(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            if "Origin" in request.headers and not self._site.is_our_page(request):
                raise web.HTTPForbidden(reason="another site's page may not use this server")
            return await handler(request)
        except Refused as refusal:
            return _answer(refusal.message(), _STATUSES.get(refusal.reason, 400))
        except web.HTTPClientError as error:
            return _answer(Refused(Reason.MALFORMED, error.reason.lower()).message(), error.status)

    async def _lay_table(self, request: web.Request) -> web.Response:
        offer, token = await _body(request, Offer), new_token()
        terms, name = read_terms(offer), checked_name(offer.name)
        code = self._transport(request).lay_table(terms, name, digest(token))
        invitation = Invitation(self._tables.origin_for(self._site.url(request)), code)
        return _answer({"invitation": str(invitation), "token": token})

    async def _preview(self, request: web.Request) -> web.Response:
        code = Invitation.read((await _body(request, Joining)).invitation).code
        preview = await self._transport(request).preview(code)
        return _answer({"name": preview.host_name, **write_terms(preview.terms)})

    async def _join(self, request: web.Request) -> web.Response:
        guest = await _body(request, Joining)
        code, token = Invitation.read(guest.invitation).code, guest.token or new_token()
        transport = self._transport(request)
        # An older `tressette join` brings its own token, and would score the house rules wrongly.
        if guest.token and not guest.house_rules:
            with transport.guessing():
                if transport.server.terms_of(code).rules.house:
                    raise Refused(Reason.MALFORMED, 'this table needs "house_rules": true')
        await transport.join(code, checked_name(guest.name), digest(token))
        return _answer({"token": token})

    async def _ask(self, request: web.Request) -> web.Response:
        asker = await _body(request, Joining)
        if not asker.token:
            raise Refused(Reason.MALFORMED, "send a token of your own, which is to open the seat")
        code, key = Invitation.read(asker.invitation).code, digest(asker.token)
        return _answer({"number": await self._transport(request).ask(code, asker.seat, key)})

    async def _seat(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(
            timeout=1,
            autoping=False,
            max_msg_size=self._limits.message_bytes + 1,
            compress=False,
        )
        if not socket.can_prepare(request):
            raise web.HTTPBadRequest(reason="this is a WebSocket")
        await socket.prepare(request)
        self._sockets.add(socket)
        try:
            with suppress(ConnectionError):
                try:
                    await _SeatSocket(socket, self._limits).serve(self._transport(request))
                except Refused as refusal:
                    await socket.send_json(refusal.message())
                    await socket.close(code=WSCloseCode.POLICY_VIOLATION)
        finally:
            self._sockets.discard(socket)
        return socket

    async def _close_sockets(self, _: web.Application) -> None:
        await asyncio.gather(*(s.close(code=WSCloseCode.GOING_AWAY) for s in [*self._sockets]))

    def _transport(self, request: web.Request) -> CountedTransport:
        return self._tables.transport_for(self._site.address(request))


class _SeatSocket:
    """It does its own pinging: a program that reads nothing while it thinks keeps its socket."""

    def __init__(self, socket: web.WebSocketResponse, limits: Limits) -> None:
        self._socket, self._limits = socket, limits
        self._moves = Allowance(limits.event_burst, limits.events_per_second)
        self._useless = Allowance(limits.useless_messages, limits.useless_messages_per_second)
        self._heard = monotonic()

    async def serve(self, transport: CountedTransport) -> None:
        """Until the socket closes or stays silent. Raises `Refused` to close it."""
        try:
            async with asyncio.timeout(self._limits.silent_seconds):
                first = await self._receive()
        except TimeoutError:
            first = None
        hello, server = from_player(first or b"{}", Hello), transport.server
        with transport.guessing(), server.connect(server.key_for(hello.token), hello) as connection:
            tasks = [asyncio.create_task(job(connection)) for job in (self._send, self._ping)]
            try:
                while (data := await self._receive()) is not None:
                    self._take(connection, data)
            finally:
                for task in tasks:
                    task.cancel()

    def _take(self, connection: Connection, data: bytes) -> None:
        connection.mark(answering=True)
        if not connection.has_seat:
            raise Refused(Reason.UNKNOWN_TOKEN)
        if not (connection.send(data) or self._useless.spend()):
            raise Refused(Reason.TOO_MANY)

    async def _receive(self) -> bytes | None:
        """None once it is over. Whatever comes too fast is slowed down."""
        while True:
            await asyncio.sleep(0 if self._moves.spend() else 1 / self._limits.events_per_second)
            try:
                message = await self._socket.receive(self._limits.seat_silent_seconds)
            except TimeoutError:
                return None
            self._heard = monotonic()
            if message.type is WSMsgType.PING:
                await self._socket.pong(message.data)
            elif message.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                data: str | bytes = message.data
                return data.encode() if isinstance(data, str) else data
            elif message.type is not WSMsgType.PONG:
                return None

    async def _send(self, connection: Connection) -> None:
        with suppress(ConnectionError):
            while True:
                await self._socket.send_str(await connection.unread.get())

    async def _ping(self, connection: Connection) -> None:
        seconds = self._limits.seat_ping_seconds
        with suppress(ConnectionError):
            while True:
                await asyncio.sleep(seconds)
                connection.mark(monotonic() - self._heard < 3 * seconds)
                await self._socket.ping()


async def _body(request: web.Request, kind: type[_T]) -> _T:
    if request.content_type != "application/json":
        raise web.HTTPUnsupportedMediaType(reason="send JSON, as application/json")
    try:
        return from_player(await request.read(), kind)
    except web.RequestPayloadError:
        raise Refused(Reason.MALFORMED, "the body could not be read") from None


def _answer(message: Message, status: int = 200) -> web.Response:
    return web.json_response(message, status=status, headers={"Cache-Control": "no-store"})
