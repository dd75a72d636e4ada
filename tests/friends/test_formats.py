"""Waiting games in each stored format. The samples are never made again.

Each has six tables: an open invitation, a deal at its 23rd card, a match in its second deal, a
conceded deal with one player ready, a match between deals, and a closed table. `states` holds what
the release that wrote them sent to each seat.
"""

import json
import shutil
import time
from contextlib import AsyncExitStack, ExitStack, closing
from pathlib import Path

import pytest

from tests.friends.pairs import agreed, following, next_deal, play
from tressette_tui.game.friends.client import TableClient
from tressette_tui.game.friends.invitations import LASTS, WEEK, digest
from tressette_tui.game.friends.server import FOLDER, TableServer
from tressette_tui.game.friends.tickets import tickets, waiting_tickets
from tressette_tui.game.friends.transport import LocalTransport
from tressette_tui.storage import Store

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture(params=[1, 2], ids="format {}".format)
def sample(request, tmp_path, monkeypatch):
    """The server, the hosts' store and the guests', and the states by their seats' secrets."""
    for name in (FOLDER, "hosts", "guests"):
        (tmp_path / name).mkdir()
        shutil.copy(SAMPLES / f"format-{request.param}-{name}.db", tmp_path / name / "games.db")
    states = json.loads((SAMPLES / f"format-{request.param}-states.json").read_text())
    then = max(state["expires"] for state in states.values()) - 7 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: then + 60)
    with ExitStack() as stack:
        server = stack.enter_context(closing(TableServer(tmp_path, clock=time.time)))
        stores = [
            stack.enter_context(closing(Store.open(tmp_path / n))) for n in ("hosts", "guests")
        ]
        yield server, stores, states


def test_each_seat_is_sent_what_it_was_sent_then(sample):
    server, _, states = sample
    assert len(states) == 11
    for secret, then in states.items():
        with server.connect(secret) as connection:
            now = json.loads(connection.unread.get_nowait())
        if not then["deal"]:  # until the first deal, a seat means nothing
            then["seat"], then["match"]["player"] = now["seat"], now["match"]["player"]
        else:
            then["expires"] += LASTS - WEEK
        assert {key: now[key] for key in then} == then


async def test_each_game_plays_on_to_the_end_of_its_next_deal(sample):
    server, stores, _ = sample
    hosts, guests = ({t.code: t for t in waiting_tickets(store)} for store in stores)
    assert (len(hosts), len(guests)) == (5, 4)
    for code in guests:
        async with AsyncExitStack() as stack:
            pair = [
                TableClient(store, LocalTransport(server), side[code])
                for store, side in zip(stores, (hosts, guests), strict=True)
            ]
            for client in pair:
                await stack.enter_async_context(following(client))
            await agreed(*pair)
            if pair[0].report.record:
                await next_deal(pair)
            await play(pair)
            assert all(client.report.record and not client.ticket.surprise for client in pair)
    assert [len(store.history()) for store in stores] == [8, 8]


def test_only_a_host_of_format_1_has_a_key_that_serves_as_a_token(sample, request):
    server, (hosts, guests), _ = sample
    for ticket in (*tickets(hosts), *tickets(guests)):
        as_token = ticket.hosting and "format 1" in request.node.name
        assert server.key_for(ticket.secret) == (
            ticket.secret if as_token else digest(ticket.secret)
        )
