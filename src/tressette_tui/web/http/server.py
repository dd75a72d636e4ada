"""The routes: the page, its files and its socket."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from tressette_tui.game.friends.invitations import INVITATION_PATH, Preview
from tressette_tui.web import addresses
from tressette_tui.web.http import files
from tressette_tui.web.http.api import Api
from tressette_tui.web.http.connections import Connections
from tressette_tui.web.http.site import Site
from tressette_tui.web.limits import Limits
from tressette_tui.web.log import log
from tressette_tui.web.notices import Ending, speaking
from tressette_tui.web.visitors.app import VisitorApp
from tressette_tui.web.visitors.cookies import COOKIE_SECONDS, cookie_name, cookies_in, folder_name
from tressette_tui.web.visitors.devices import Devices
from tressette_tui.web.visitors.friend_tables import FriendTables
from tressette_tui.web.visitors.page_socket import DAILY_PATH, DEVICE_PATH, Browser, PageSocket
from tressette_tui.web.visitors.sessions import Sessions
from tressette_tui.wire.friends import Refused

_BODY_BYTES = 4096


class Server:
    """It runs in the caller's event loop, and handles no signal and prints nothing itself."""

    def __init__(self, home: Path, site: Site, limits: Limits) -> None:
        self.site, self.limits = site, limits
        self.tables = FriendTables(home, limits)
        self.sessions = Sessions(home, limits, self._welcome)
        self.devices = Devices(self.sessions, limits)
        silent = limits.proxy_silent_seconds if site.public_url else limits.silent_seconds
        self._connections = Connections(limits, silent)

    @asynccontextmanager
    async def serving(self, listener: socket.socket) -> AsyncIterator[None]:
        """On leaving, every visitor has been told and every worker has ended."""
        middlewares: list[Middleware] = [self._admit, files.compress_and_revalidate]
        app = web.Application(middlewares=middlewares, client_max_size=_BODY_BYTES)
        app.router.add_get("/", self.page)
        app.router.add_get("/ws", self._socket)
        app.router.add_get("/manifest.webmanifest", files.manifest)
        app.router.add_get("/static/inks.css", files.inks)
        app.router.add_static("/static", files.STATIC)
        app.router.add_get(INVITATION_PATH + "{code:.*}", self.page)
        app.router.add_get(DEVICE_PATH + "{device_code:.*}", self.page)
        app.router.add_get(DAILY_PATH, self.page)
        app.add_subapp("/api", Api(self.tables, self.site, self.limits).application())
        self.tables.bound = listener.getsockname()[:2]
        app.on_response_prepare.append(self._protect)
        runner = web.AppRunner(app, access_log=None, logger=log, shutdown_timeout=3)
        await runner.setup()
        assert runner.server
        accepting = asyncio.create_task(self._connections.accept(listener, runner.server))
        try:
            yield
        finally:
            accepting.cancel()
            await asyncio.wait([accepting])
            listener.close()
            await self.sessions.close()
            self._connections.close()
            await runner.cleanup()
            self.tables.server.close()

    async def page(self, request: web.Request) -> web.Response:
        """The page, with the visitor's cookie renewed or a new one. It starts no game."""
        public = self.site.public_url or ""
        about = request.path, self.site.url(request), await self._invitation(request)
        preview = speaking(files.language_of(request)).run(files.preview_tags, *about)
        response = files.page(request, 200, "" if public else addresses.local_name(), preview)
        cookie = self._cookie(request) or self.sessions.cookies.issue()
        # Strict would hold the cookie back on a link from elsewhere, and a new one would be issued.
        response.set_cookie(
            cookie_name(cookie),
            cookie,
            max_age=COOKIE_SECONDS,
            httponly=True,
            samesite="Lax",
            secure=public.startswith("https:"),
        )
        return response

    async def _invitation(self, request: web.Request) -> Preview | None:
        if code := request.match_info.get("code", "").lower().strip("/"):
            with suppress(Refused):
                return await self.tables.transport_for(self.site.address(request)).preview(code)
        return None

    def _welcome(self, app: VisitorApp, browser: Browser) -> None:
        """Takes a visitor to what their link names."""
        app.daily_link = self.tables.origin_for(browser.site_url) + DAILY_PATH
        self.tables.welcome(app, browser)
        self.devices.welcome(app, browser)
        if browser.path.startswith(DAILY_PATH):
            app.offer_daily()

    @web.middleware
    async def _admit(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._connections.wait_for_request(request.transport)
        if not self.site.host(request):
            return files.page(request, web.HTTPForbidden.status_code)
        try:
            # A request with a body could hold its place by sending that slowly.
            if request.body_exists or not web.WebSocketResponse().can_prepare(request):
                return await handler(request)
            with self._connections.websocket(request, self.site.address(request)):
                return await handler(request)
        except web.HTTPClientError as refusal:
            return files.page(request, refusal.status)

    async def _protect(self, request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(self.site.safety_headers(request))

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        if not self.site.is_our_page(request):
            raise web.HTTPForbidden
        websocket = web.WebSocketResponse(
            heartbeat=self.limits.heartbeat_seconds,
            max_msg_size=self.limits.message_bytes + 1,
            compress=False,
        )
        await websocket.prepare(request)
        cookie = self._cookie(request)
        page = PageSocket(websocket, self._browser(request, cookie or ""), self.limits)
        if cookie:
            await self.sessions.show(page)
        else:
            page.end(Ending.COOKIE)
        await page.close()
        return websocket

    def _cookie(self, request: web.Request) -> str | None:
        return self.sessions.known_among(cookies_in(request.headers.getall("Cookie", ())))

    def _browser(self, request: web.Request, cookie: str) -> Browser:
        query = request.query
        return Browser(
            self.site.address(request),
            self.site.url(request),
            query.get("path", "/"),
            files.language_of(request),
            query.get("zone", ""),
            query.get("touch") == "1",
            query.get("hidden") == "1",
            folder_name(cookie),
        )
