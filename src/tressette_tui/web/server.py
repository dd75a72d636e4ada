"""The routes: the page, its files and its socket."""

import logging
import socket
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from tressette_tui.web import guard, pages, visitors
from tressette_tui.web.limits import Limits
from tressette_tui.web.lobby import Lobby
from tressette_tui.web.notices import Ending
from tressette_tui.web.visit import Visit

_HEARTBEAT = 20  # seconds; a tab that has vanished is given up after one and a half of these

# A phone that tries https first is no fault of the server's, and deserves no traceback.
_log = logging.getLogger(__name__)
_log.addFilter(lambda r: not (r.exc_info and isinstance(r.exc_info[1], HttpProcessingError)))


class Server:
    def __init__(self, home: Path, names: Collection[str], limits: Limits) -> None:
        """`names` are those by which it may be reached, besides its numeric addresses."""
        self._names, self._limits = names, limits
        self._lobby = Lobby(home / visitors.FOLDER, limits)

    @asynccontextmanager
    async def serving(self, listener: socket.socket) -> AsyncIterator[None]:
        """On leaving, every visitor has been told and every process has ended."""
        app = web.Application(middlewares=[self._screen])
        app.router.add_get("/", self._index)
        app.router.add_get("/ws", self._socket)
        app.router.add_get("/static/{name}", pages.static_file)
        app.on_response_prepare.append(self._protect)
        runner = web.AppRunner(app, access_log=None, logger=_log, shutdown_timeout=3)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            yield
        finally:
            await self._lobby.close()
            await runner.cleanup()

    def _host(self, request: web.Request) -> str | None:
        host = request.headers.get("Host", "")
        return host if guard.is_our_host(host, self._names) else None

    @web.middleware
    async def _screen(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not self._host(request):
            return pages.page(request, web.HTTPForbidden.status_code)
        try:
            return await handler(request)
        except web.HTTPClientError as refusal:
            return pages.page(request, refusal.status)

    async def _protect(self, request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(guard.safety_headers(self._host(request)))

    async def _index(self, request: web.Request) -> web.Response:
        response = pages.page(request)
        # Strict would hold the cookie back on a link from elsewhere, and it would be replaced.
        response.set_cookie(
            visitors.COOKIE,
            _cookie(request) or visitors.new_cookie(),
            max_age=visitors.COOKIE_SECONDS,
            httponly=True,
            samesite="Lax",
        )
        return response

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        if not guard.is_our_page(request.headers.get("Origin", ""), request.host):
            raise web.HTTPForbidden
        websocket = web.WebSocketResponse(
            heartbeat=_HEARTBEAT, max_msg_size=self._limits.message_bytes + 1, compress=False
        )
        await websocket.prepare(request)
        visit = Visit(websocket, request.query, pages.language_of(request), self._limits)
        if cookie := _cookie(request):
            await self._lobby.host(visitors.name_of(cookie), visit)
        else:
            visit.end(Ending.COOKIE)
            await visit.close()
        return websocket


def _cookie(request: web.Request) -> str | None:
    sent = request.cookies.get(visitors.COOKIE, "")
    return sent if visitors.is_cookie(sent) else None
