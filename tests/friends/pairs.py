"""Two players at a friend's table, without a screen."""

import asyncio
import random
import secrets
from contextlib import asynccontextmanager
from types import SimpleNamespace
from unittest.mock import patch

from tressette_tui.engine import TRADITIONAL
from tressette_tui.game.friends.hall import Hall
from tressette_tui.game.friends.lines import LocalLine
from tressette_tui.game.friends.link import Link, take_seat
from tressette_tui.game.friends.terms import Terms, new_token
from tressette_tui.game.friends.tickets import Ticket
from tressette_tui.storage import Store

DEAL, MATCH = Terms(), Terms(TRADITIONAL, 21)


def seeded_decks(seed):
    """The same decks and first leads at every run."""
    dice = random.Random(seed)
    source = SimpleNamespace(
        SystemRandom=lambda: dice, randbelow=dice.randrange, token_hex=secrets.token_hex
    )
    return patch("tressette_tui.game.friends.table.secrets", source)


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


def invite(line, store, terms=DEAL, name="Ada"):
    secret = new_token()
    return Link(store, line, Ticket(line.invite(terms, name, secret), hosting=True, secret=secret))


async def join(line, store, code, name="علي", **more):
    return Link(store, line, await take_seat(store, line, Ticket(code, **more), name))


@asynccontextmanager
async def pair(terms=DEAL, hall=None, stores=None, guest_line=LocalLine):
    """The host's link and the guest's, each with its `store`."""
    hall, stores = hall or Hall(None), stores or (Store.in_memory(), Store.in_memory())
    host = invite(LocalLine(hall), stores[0], terms)
    guest = await join(guest_line(hall), stores[1], host.ticket.code)
    host.store, guest.store = stores
    async with following(host), following(guest):
        await agreed(host, guest)
        yield host, guest


async def agreed(*links):
    """Until they have been answered, and stand at the same card."""

    def same():
        points = {link.report and link.report.progress[:3] for link in links}
        return len(points) == 1 and not any(link.request for link in links)

    await soon(lambda: same() or any(link.failure for link in links))


async def play(links, cards=40):
    """So many cards, or to the end of the deal: always the first that is legal."""
    for _ in range(cards):
        if mover := next((link for link in links if link.report.my_turn), None):
            mover.seat.play(mover.seat.view.legal[0])
            await agreed(*links)


async def next_deal(links):
    for link in links:
        link.ask_for_next_deal()
    await soon(lambda: not any(link.report.record for link in links))
