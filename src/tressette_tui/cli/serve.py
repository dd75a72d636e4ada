"""`tressette serve`: play in a browser."""

import asyncio
import errno
import io
import os
import signal
import socket
import sys
from argparse import Namespace
from importlib.util import find_spec
from ipaddress import ip_address

from tressette_tui.cli.common import CommandError
from tressette_tui.storage.places import data_folder
from tressette_tui.web import addresses
from tressette_tui.web.limits import Limits

_EXTRA = ("aiohttp", "ifaddr", "jinja2", "segno", "textual_serve")


def run(args: Namespace) -> int:
    if not all(map(find_spec, _EXTRA)):
        raise CommandError(
            'serve needs the web extra: in the project\'s folder, run pip install ".[web]"'
        )
    with _listen(args.host, args.port) as listener:
        asyncio.run(_serve(listener, args.host))
    return 0


def _listen(host: str, port: int) -> socket.socket:
    try:
        return addresses.listen(host, port)
    except (socket.gaierror, UnicodeError):
        cause = "that is not an address or a known name"
    except OSError as error:
        causes: dict[int | None, str] = {
            errno.EADDRINUSE: "the port is in use; choose another with --port",
            errno.EACCES: "the port is reserved; choose another with --port",
            errno.EADDRNOTAVAIL: "that is not an address of this machine; try --host 0.0.0.0",
        }
        cause = causes.get(error.errno) or os.strerror(error.errno or errno.EINVAL)
    raise CommandError(f"cannot listen on {host!r:.60}, port {port}: {cause}")


async def _serve(listener: socket.socket, host: str) -> None:
    from tressette_tui.web.server import Server

    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
    async with Server(data_folder(), addresses.own_names(host), Limits()).serving(listener):
        announce(*listener.getsockname()[:2])
        await stop.wait()


def announce(bound: str, port: int) -> None:
    here = "127.0.0.1" if ip_address(bound).is_unspecified else bound
    print(f"Tressette is at {addresses.url(here, port)}")
    if ip_address(bound).is_loopback:
        print("Only this computer can reach it. For phones at home, add --host 0.0.0.0")
    else:
        print("It is open to your network: anyone on it can play, and nothing is encrypted.")
        _invite([addresses.url(address, port) for address in addresses.for_phones(bound)])
    print("Ctrl+C stops it.")
    sys.stdout.flush()


def _invite(urls: list[str]) -> None:
    import segno
    from rich.console import Console

    if not urls:
        print("This computer is on no network just now, so there is no address for a phone.")
        return
    print(f"On a phone, scan the code or open {' or '.join(urls)}")
    code = io.StringIO()
    segno.make_qr(urls[0]).terminal(code, compact=True)
    # The blocks are the light modules, so a light theme would turn the code into its negative.
    console = Console(highlight=False, soft_wrap=True)
    for line in code.getvalue().splitlines():
        console.print(line, style="#ffffff on #000000")
