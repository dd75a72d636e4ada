"""The server as a process of its own: for `tressette serve`, and for a terminal that hosts."""

import asyncio
import gc
import os
import pickle
import signal
import socket
import sys
from collections.abc import Callable
from threading import Thread

from tressette_tui.web import addresses
from tressette_tui.web.http.server import Server
from tressette_tui.web.http.site import Site
from tressette_tui.web.limits import Limits

_OBJECTS_BETWEEN_COLLECTIONS = 20_000
_AT_HOME = Limits(visitors=20, waiting_connections=100)


async def serve_until_signalled(
    server: Server, listener: socket.socket, on_start: Callable[[], object]
) -> None:
    # A search for garbage holds up every visitor, and what is imported lives for good.
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        if sys.platform == "win32":
            signal.signal(
                number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set)
            )
        else:
            loop.add_signal_handler(number, stop.set)
    async with server.serving(listener):
        on_start()
        await stop.wait()


def _serve_for_a_terminal() -> None:
    """`hosting.HomeServer` starts this, and its pipe closes however the terminal's game ends."""
    home, host, handle = pickle.load(sys.stdin.buffer)
    if sys.platform == "win32":
        listener = socket.fromshare(handle)
    else:
        listener = socket.socket(fileno=handle)

    def stop_with_the_game() -> None:
        os.read(sys.stdin.fileno(), 1)
        signal.raise_signal(signal.SIGTERM)

    server = Server(home, Site(addresses.own_names(host)), _AT_HOME)
    watcher = Thread(target=stop_with_the_game, daemon=True)
    asyncio.run(serve_until_signalled(server, listener, watcher.start))


if __name__ == "__main__":
    _serve_for_a_terminal()
