"""A visitor without a browser: the page's messages, sent by hand to a server on loopback."""

import asyncio
import functools
from contextlib import asynccontextmanager

import aiohttp
import psutil

from tressette_tui.web import addresses
from tressette_tui.web.limits import Limits
from tressette_tui.web.server import Server
from tressette_tui.web.visitors import COOKIE

PATIENCE = 60


def awaited(test):
    @functools.wraps(test)
    def run(**fixtures):
        asyncio.run(asyncio.wait_for(test(**fixtures), PATIENCE))

    return run


class Client:
    def __init__(self, session, url):
        self.session, self.url = session, url

    async def get(self, path="/", **headers):
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        async with self.session.get(self.url + path, headers=named) as response:
            response.page = await response.text(errors="replace")
        return response

    async def connect(self, cookie, query="width=80&height=24", **headers):
        sent = {"Origin": self.url, "Cookie": f"{COOKIE}={cookie}", **headers}
        sent = {name: value for name, value in sent.items() if value is not None}
        return await self.session.ws_connect(f"{self.url}/ws?{query}", headers=sent)

    async def sit(self, visitor, **options):
        socket = await self.connect(visitor.cookie, **options)
        await painted(socket)
        return socket


@asynccontextmanager
async def client_of(url):
    async with aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar()) as session:
        yield Client(session, url)


@asynccontextmanager
async def small_server(home, **limits):
    """In this process, so that its limits can be low."""
    with addresses.listen("127.0.0.1", 0) as listener:
        url = addresses.url(*listener.getsockname())
        server = Server(home, addresses.own_names("127.0.0.1"), Limits(**limits))
        async with server.serving(listener), client_of(url) as client:
            yield client


async def painted(socket, text="Trick"):
    """The first output with this text in it."""
    async for message in socket:
        if message.type is aiohttp.WSMsgType.BINARY and text in message.data.decode():
            return message.data.decode()
    raise AssertionError(f"closed with {socket.close_code} before showing {text!r}")


async def ending(socket):
    """The reason that the server gave for closing, or else its code."""
    while (message := await socket.receive()).type is not aiohttp.WSMsgType.CLOSE:
        assert message.type in (aiohttp.WSMsgType.BINARY, aiohttp.WSMsgType.TEXT)
    return message.extra or message.data


async def until(condition):
    while not condition():
        await asyncio.sleep(0.02)


def games():
    """Those of a `small_server`."""
    found = psutil.process_iter(["ppid", "cmdline"])
    mine = [process for process in found if process.info["ppid"] == psutil.Process().pid]
    return [game for game in mine if "tressette_tui.web.game" in (game.info["cmdline"] or ())]
