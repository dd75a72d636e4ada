"""The routes: the page, its files and its socket."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from tressette_tui.game.friends.terms import INVITATION_PATH
from tressette_tui.web import pages, visitors
from tressette_tui.web.api import Api
from tressette_tui.web.connections import Connections
from tressette_tui.web.guard import Site
from tressette_tui.web.limits import Limits
from tressette_tui.web.lobby import Lobby
from tressette_tui.web.log import log
from tressette_tui.web.notices import Ending
from tressette_tui.web.page_tab import PageTab
from tressette_tui.web.reception import Reception
from tressette_tui.web.tab import Tab
from tressette_tui.web.terminal_tab import TerminalTab

_HEARTBEAT = 20  # seconds; a tab that has vanished is given up after one and a half of these
_BODY_BYTES = 4096


class Server:
    """It runs in the caller's event loop, and handles no signal and prints nothing itself."""

    def __init__(self, home: Path, site: Site, limits: Limits) -> None:
        self.site, self.limits = site, limits
        self.lobby = Lobby(home / visitors.FOLDER, limits)
        self.reception = Reception(home, limits)
        self.lobby.on_arrival = self.reception.welcome
        self._connections = Connections(limits)

    @asynccontextmanager
    async def serving(self, listener: socket.socket) -> AsyncIterator[None]:
        """On leaving, every visitor has been told and every worker has ended."""
        app = web.Application(middlewares=[self._screen], client_max_size=_BODY_BYTES)
        app.router.add_get("/", self.page)
        app.router.add_get("/ws", self._socket)
        app.router.add_get("/manifest.webmanifest", pages.manifest)
        app.router.add_get("/static/{name}", pages.static_file)
        app.router.add_get(INVITATION_PATH + "{code:.*}", self.page)
        app.add_subapp("/api", Api(self.reception, self.site, self.limits).application())
        self.reception.bound = listener.getsockname()[:2]
        app.on_response_prepare.append(self._protect)
        runner = web.AppRunner(app, access_log=None, logger=log, shutdown_timeout=3)
        await runner.setup()
        handlers = runner.server
        assert handlers
        door = await asyncio.get_running_loop().create_server(
            lambda: self._connections.watch(handlers()), sock=listener
        )
        try:
            yield
        finally:
            door.close()
            await self.lobby.close()
            self._connections.close()
            await runner.cleanup()
            self.reception.hall.close()

    async def page(self, request: web.Request) -> web.Response:
        """The page, with the visitor's cookie renewed or a new one. It starts no game."""
        response, cookie = pages.page(request), _cookie(request)
        # Strict would hold the cookie back on a link from elsewhere, and it would be replaced.
        response.set_cookie(
            visitors.COOKIE,
            cookie if cookie and self.lobby.knows(cookie) else self.lobby.cookies.issue(),
            max_age=visitors.COOKIE_SECONDS,
            httponly=True,
            samesite="Lax",
            secure=self.site.secure,
        )
        return response

    @web.middleware
    async def _screen(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._connections.wait_for_request(request.transport)
        if not self.site.host(request):
            return pages.page(request, web.HTTPForbidden.status_code)
        try:
            # A request with a body could hold its place by sending that slowly.
            if request.body_exists or not web.WebSocketResponse().can_prepare(request):
                return await handler(request)
            with self._connections.socket(request, self.site.address(request)):
                return await handler(request)
        except web.HTTPClientError as refusal:
            return pages.page(request, refusal.status)

    async def _protect(self, request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(self.site.safety_headers(request))

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        if not self.site.is_our_page(request):
            raise web.HTTPForbidden
        websocket = web.WebSocketResponse(
            heartbeat=_HEARTBEAT, max_msg_size=self.limits.message_bytes + 1, compress=False
        )
        await websocket.prepare(request)
        form: type[Tab] = PageTab if request.query.get("form") == "canvas" else TerminalTab
        tab, cookie = form(websocket, request, self.site, self.limits), _cookie(request)
        # The page can fetch a cookie. A program written for the terminal's form may make one up.
        if cookie and (form is TerminalTab or self.lobby.knows(cookie)):
            await self.lobby.host(cookie, tab)
        else:
            tab.end(Ending.COOKIE)
        await tab.close()
        return websocket


def _cookie(request: web.Request) -> str | None:
    return visitors.cookie_in(request.headers.getall("Cookie", ()))
