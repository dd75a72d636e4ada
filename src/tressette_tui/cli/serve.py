"""`tressette serve`: play in a browser."""

import asyncio
import errno
import io
import logging
import os
import socket
import sys
from argparse import Namespace
from functools import partial
from ipaddress import ip_address

from tressette_tui.cli.common import CommandError, UsageError
from tressette_tui.storage.places import data_folder
from tressette_tui.web import addresses
from tressette_tui.web.http.server import Server
from tressette_tui.web.http.site import Site, origin_of
from tressette_tui.web.limits import Limits
from tressette_tui.web.log import BriefLog
from tressette_tui.web.process import serve_until_signalled


def run(args: Namespace) -> int:
    if args.proxy and not args.public_url:
        raise UsageError("--proxy belongs with --public-url")
    try:
        public_url = args.public_url and origin_of(args.public_url)
    except ValueError as error:
        raise UsageError(f"--public-url {args.public_url!r:.60}: {error}") from None
    site = Site(addresses.own_names(args.host), public_url, args.proxy)
    wanted = Limits(args.visitors) if args.visitors else Limits()
    limits = wanted.within_open_files()
    try:
        listener = addresses.listen(args.host, args.port)
    except (OSError, UnicodeError) as error:
        raise cannot_listen(args.host, args.port, error) from None
    with listener:
        if limits.visitors < wanted.visitors:
            print(
                f"tressette: the limit on open files leaves room for {limits.visitors} visitors, "
                f"not {wanted.visitors}; raise it with ulimit -n",
                file=sys.stderr,
            )
        logging.getLogger().addHandler(BriefLog())
        bound, port = listener.getsockname()[:2]
        on_start = partial(announce, bound, port, public_url)
        asyncio.run(serve_until_signalled(Server(data_folder(), site, limits), listener, on_start))
    return 0


def cannot_listen(host: str, port: int, error: BaseException | None) -> CommandError:
    cause = "that is not an address or a known name"
    if isinstance(error, OSError) and not isinstance(error, socket.gaierror):
        causes: dict[int | None, str] = {
            errno.EADDRINUSE: "the port is in use; choose another with --port",
            errno.EACCES: "the port is reserved; choose another with --port",
            errno.EADDRNOTAVAIL: "that is not an address of this machine; try --host 0.0.0.0",
        }
        cause = causes.get(error.errno) or os.strerror(error.errno or errno.EINVAL)
    return CommandError(f"cannot listen on {host!r:.60}, port {port}: {cause}")


def announce(bound: str, port: int, public_url: str | None = None) -> None:
    print(f"Tressette is at {addresses.url(addresses.from_here(bound), port)}")
    if public_url:
        print(f"Point your proxy there. Visitors come to {public_url}")
    elif ip_address(bound).is_loopback:
        print("Only this computer can reach it. For phones at home, add --host 0.0.0.0")
    else:
        print("It is open to your network: anyone on it can play, and nothing is encrypted.")
        _invite(addresses.for_phones(bound), port)
    print("Ctrl+C stops it.")
    sys.stdout.flush()


def _invite(ip_addresses: list[str], port: int) -> None:
    import segno
    from rich.console import Console

    if not ip_addresses:
        print("This computer is on no network just now, so there is no address for a phone.")
        return
    urls = [addresses.url(name, port) for name in (*ip_addresses, addresses.local_name())]
    print(f"On a phone, scan the code or open {' or '.join(urls)}")
    code = io.StringIO()
    segno.make_qr(urls[0]).terminal(code, compact=True)
    # The blocks are the light modules, so a light theme would turn the code into its negative.
    console = Console(highlight=False, soft_wrap=True)
    for line in code.getvalue().splitlines():
        console.print(line, style="#ffffff on #000000")
