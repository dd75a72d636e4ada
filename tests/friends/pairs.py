"""Two players at a friend's table, without a screen."""

import asyncio
import random
import secrets
from contextlib import asynccontextmanager, contextmanager
from types import SimpleNamespace
from unittest.mock import patch

from tressette_tui.engine import TRADITIONAL
from tressette_tui.game.actions import Play, Ready
from tressette_tui.game.friends.client import TableClient, take_seat
from tressette_tui.game.friends.server import TableServer
from tressette_tui.game.friends.tickets import Ticket
from tressette_tui.game.friends.transport import LocalTransport
from tressette_tui.game.game import Terms
from tressette_tui.storage import Store

DEAL, MATCH = Terms(), Terms(TRADITIONAL, 21)


@contextmanager
def seeded_decks(seed):
    """The same decks and first leads at every run."""
    dice = random.Random(seed)
    lots = SimpleNamespace(choice=dice.choice, token_hex=secrets.token_hex)
    with (
        patch("tressette_tui.game.table.SystemRandom", lambda: dice),
        patch("tressette_tui.game.friends.hosted.secrets", lots),
    ):
        yield


async def soon(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.002)


@asynccontextmanager
async def following(link):
    task = asyncio.create_task(link.run())
    try:
        await soon(lambda: link.online or task.done())
        yield link
    finally:
        task.cancel()
        await asyncio.wait([task])
        assert task.cancelled() or task.result() is None


async def invite(transport, store, terms=DEAL, name="Ada"):
    code, secret = await transport.invite(terms, name)
    return TableClient(store, transport, Ticket(code, hosting=True, secret=secret))


async def join(transport, store, code, name="علي", **more):
    return TableClient(
        store, transport, await take_seat(store, transport, Ticket(code, **more), name)
    )


@asynccontextmanager
async def pair(terms=DEAL, server=None, stores=None, guest_transport=LocalTransport):
    """The host's client and the guest's."""
    server, stores = server or TableServer(None), stores or (Store.in_memory(), Store.in_memory())
    host = await invite(LocalTransport(server), stores[0], terms)
    guest = await join(guest_transport(server), stores[1], host.ticket.code)
    async with following(host), following(guest):
        await agreed(host, guest)
        yield host, guest


async def agreed(*clients):
    """Until they have been answered, and stand at the same card."""

    def same():
        points = {link.report and link.report.progress[:3] for link in clients}
        return len(points) == 1 and not any(link.request for link in clients)

    await soon(lambda: same() or any(link.failure for link in clients))


async def play(clients, cards=40):
    """So many cards, or to the end of the deal: always the first that is legal."""
    for _ in range(cards):
        if mover := next((link for link in clients if link.report.my_turn), None):
            mover.seat.act(Play(mover.seat.view.legal[0]))
            await agreed(*clients)


async def next_deal(clients):
    for link in clients:
        link.seat.act(Ready())
    await soon(lambda: not any(link.report.record for link in clients))
