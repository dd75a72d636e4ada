"""A visitor without a browser: the socket's messages, sent by hand to a server on loopback."""

import asyncio
import json
import re
import time
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import count

import aiohttp

from tests.web.gallery import text_of
from tests.web.tabs import said
from tressette_tui.web import addresses
from tressette_tui.web.http.server import Server
from tressette_tui.web.http.site import Site
from tressette_tui.web.limits import Limits
from tressette_tui.web.visitors.cookies import COOKIE

PATIENCE = 60
_places = count(100, 100)  # each tap far from the last, so that none is half of a double tap


class Client:
    def __init__(self, session, url):
        self.session, self.url = session, url

    async def get(self, path="/", **headers):
        async with self.session.get(self.url + path, headers=_named(headers)) as response:
            response.page = await response.text(errors="replace")
        return response

    async def cookie(self):
        return cookie_set_by(await self.get()).value

    async def connect(self, cookie, query="", **headers):
        sent = _named({"Origin": self.url, "Cookie": f"{COOKIE}={cookie}", **headers})
        return await self.session.ws_connect(f"{self.url}/ws?{query}", headers=sent)

    async def open(self, cookie, query="", **headers):
        query = f"touch=1&{query}"
        socket = await self.connect(cookie, query, **headers)
        return Page(socket, headers.get("Accept_Language", "en"))

    async def sit(self, cookie, **headers):
        page = await self.open(cookie, **headers)
        await page.next()
        return page


def cookie_set_by(response):
    (cookie,) = response.cookies.values()
    return cookie


def _named(headers):
    return {name.replace("_", "-"): value for name, value in headers.items() if value is not None}


class Page:
    """What the page's script does."""

    def __init__(self, socket, language="en"):
        self.socket, self.language, self.facts, self.tree = socket, language, None, None
        self.last_word = None  # why the server closed it

    @property
    def text(self):
        return text_of(self.tree or "")

    def find(self, kind, within=None):
        """The elements of this class."""
        elements = descendants(within or self.tree) if self.tree else ()
        return [e for e in elements if kind in e[1].get("class", "").split()]

    def cards(self, section):
        found = (e for part in self.find(section) for e in descendants(part))
        return [e[1]["data-card"] for e in found if "data-card" in e[1]]

    @property
    def playable(self):
        buttons = (e[1] for hand in self.find("hand") for e in descendants(hand))
        return [b["data-tap"] for b in buttons if "data-tap" in b and "aria-disabled" not in b]

    async def send(self, kind, *content, seconds_ago=0):
        await self.socket.send_json([kind, int((time.time() - seconds_ago) * 1000), *content])

    async def tap(self, id, **when):
        await self.send("tap", self.facts["screen"], id, next(_places), 0, **when)

    def button(self, label):
        """The id of the first whose label starts so, in the page's language."""
        wanted = said(label, self.language)
        tappable = (e for e in descendants(self.tree) if "data-tap" in e[1]) if self.tree else ()
        named = (e for e in tappable if e[1].get("aria-label", text_of(e)).startswith(wanted))
        return next((e[1]["data-tap"] for e in named), None)

    async def press(self, *labels):
        for label in labels:
            await self.until(partial(self.button, label))
            await self.tap(self.button(label))

    async def reads(self, message, **places):
        await self.until(said(message, self.language, **places))

    async def link(self):
        """The path of the one that the page offers."""
        await self.until(lambda: self.find("url"))
        return re.search(r"http://[^/]+(/\S+)", text_of(self.find("url")[0]))[1]

    async def device_link(self):
        await self.press("Menu", "Settings", "Another device", "Make a link")
        return await self.link()

    async def next(self, patience=PATIENCE):
        """Takes in one message, and gives its kind."""
        message = await self.socket.receive(patience)
        if message.type is not aiohttp.WSMsgType.TEXT:
            self.last_word = self.last_word or message.extra or message.data
            raise ConnectionError(f"closed with {self.last_word}")
        kind, *content = json.loads(message.data)
        if kind == "screen":
            self.facts, self.tree = content[0], _restore(content[1], self.tree)
        return kind

    async def until(self, wanted):
        """Text on the screen, or a function's true value."""
        while not (wanted() if callable(wanted) else wanted in self.text):
            await self.next()

    async def answers(self):
        await self.send("ping")
        while await self.next() != "pong":
            pass
        return True

    async def ending(self):
        """Reads all that is left, and gives the server's reason for closing, or else its code."""
        with suppress(ConnectionError):
            await self.until(lambda: False)
        return self.last_word


def descendants(tree):
    unvisited = [tree]
    while unvisited:
        yield (element := unvisited.pop())
        unvisited += [child for child in element[:1:-1] if not isinstance(child, str)]


def _restore(changes, old):
    if not isinstance(changes, list):
        return old if changes == 0 else changes
    olds = [*(old[2:] if isinstance(old, list) else ()), *[None] * len(changes)]
    return [*changes[:2], *map(_restore, changes[2:], olds)]


@asynccontextmanager
async def client_of(url):
    jar, connector = aiohttp.DummyCookieJar(), aiohttp.TCPConnector(limit=0)
    async with aiohttp.ClientSession(cookie_jar=jar, connector=connector) as session:
        yield Client(session, url)


@asynccontextmanager
async def small_server(home, public_url=None, proxy=None, patience=PATIENCE, **limits):
    """In this process, so that its limits can be low. The client has it as `server`."""
    with addresses.listen("127.0.0.1", 0) as listener:
        url = addresses.url(*listener.getsockname())
        site = Site(addresses.own_names("127.0.0.1"), public_url, proxy)
        server = Server(home, site, Limits(**{"heartbeat_seconds": patience, **limits}))
        async with asyncio.timeout(patience), server.serving(listener), client_of(url) as client:
            client.server, client.port = server, listener.getsockname()[1]
            yield client


async def ending(socket):
    """The reason that the server gave for closing, or else its code."""
    while (message := await socket.receive(PATIENCE)).type is not aiohttp.WSMsgType.CLOSE:
        assert message.type is aiohttp.WSMsgType.TEXT
    return message.extra or message.data


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.02)
