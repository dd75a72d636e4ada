"""A server whose disk fails, and players whose folders are copied. Each fault is made for real."""

import asyncio
import os
import shutil
import ssl
import subprocess
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, closing

import pytest

from tests.friends.pairs import MATCH, agreed, following, invite, next_deal, pair, play, soon
from tests.storage.test_faults import full_disk, open_home, posix, read_only  # noqa: F401
from tressette_tui.game.actions import Concede, Play, Ready
from tressette_tui.game.friends import client as client_module
from tressette_tui.game.friends.client import TableClient
from tressette_tui.game.friends.http import HttpTransport
from tressette_tui.game.friends.server import FOLDER, TableServer
from tressette_tui.game.friends.tickets import Surprise, waiting_tickets
from tressette_tui.game.friends.transport import LocalTransport
from tressette_tui.storage import Store
from tressette_tui.text import friends as says
from tressette_tui.wire.friends import Reason, Refused

CANNOT_SAVE = "The server cannot save. Play waits until it can."


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(client_module, "_SLOWEST_RETRY", 0.02)


@asynccontextmanager
async def started(home, stores):
    """A new server on the folder, with the players of these stores back at their table."""
    async with AsyncExitStack() as stack:
        transport = LocalTransport(stack.enter_context(closing(TableServer(home))))
        clients = [TableClient(store, transport, *waiting_tickets(store)) for store in stores]
        for client in clients:
            await stack.enter_async_context(following(client))
        yield clients


async def left_at(home, cards, stores=None):
    """Returns the stores of two players who have played so many cards of a match."""
    with closing(TableServer(home)) as server:
        async with pair(MATCH, server, stores) as clients:
            await play(clients, cards)
    return [client.store for client in clients]


async def both_are_told_and_no_card_is_shown(clients):
    before = clients[0].seat.view.plays
    mover = next(client for client in clients if client.report.my_turn)
    mover.seat.act(Play(mover.seat.view.legal[0]))
    await soon(lambda: all(says.trouble(client) == CANNOT_SAVE for client in clients))
    assert [client.seat.view.plays for client in clients] == [before] * 2


async def plays_on_from(home, stores, cards, surprise=None):
    async with started(home, stores) as clients:
        for client in clients:
            assert (len(client.seat.view.plays), client.ticket.surprise) == (cards, surprise)
        await play(clients)
        assert all(client.report.record and not client.ticket.surprise for client in clients)


@posix
async def test_a_full_disk_stops_play_which_goes_on_by_itself_when_there_is_room(home):
    stores = await left_at(home, 5)
    async with started(home, stores) as clients:
        with full_disk():
            await both_are_told_and_no_card_is_shown(clients)
        await agreed(*clients)
        assert [(len(c.seat.view.plays), says.trouble(c)) for c in clients] == [(6, "")] * 2
    await plays_on_from(home, stores, 6)


@posix
@pytest.mark.parametrize("fault", ["full disk", "read-only folder"])
async def test_a_server_that_is_restarted_while_it_cannot_save_has_lost_nothing(open_home, fault):  # noqa: F811
    stores = await left_at(open_home, 5)
    with full_disk() if fault == "full disk" else read_only(open_home):
        async with started(open_home, stores) as clients:
            await both_are_told_and_no_card_is_shown(clients)
            with pytest.raises(Refused, match="cannot save"):
                await invite(clients[0]._transport, stores[0])
    await plays_on_from(open_home, stores, 5)


@posix
async def test_no_hash_is_sent_of_a_shuffle_that_is_not_on_the_disk(home):
    stores = await left_at(home, 40)
    async with started(home, stores) as clients:
        sealed = clients[0].report.sent.deck_hash
        clients[0].seat.act(Ready())
        await agreed(*clients)
        with full_disk():
            clients[1].seat.act(Ready())
            await soon(lambda: all(says.trouble(client) == CANNOT_SAVE for client in clients))
        assert [client.report.sent.deck_hash for client in clients] == [sealed] * 2


def test_the_server_waits_for_the_disk_and_not_only_for_the_system(home):
    with closing(TableServer(home)) as server:
        server.invite(MATCH, "", "host")
        setting = server._store._read(lambda db: db.execute("PRAGMA synchronous").fetchone())
    assert setting[0] >= 2  # FULL or EXTRA


def damage(home):
    for path in (home / FOLDER).glob("games.db*"):
        path.write_bytes(b"\xa5" * path.stat().st_size)


@posix
async def test_a_table_in_play_outlives_damage_to_its_file(home):
    stores = await left_at(home, 5)
    async with started(home, stores) as clients:
        damage(home)
        await play(clients, 2)
    await plays_on_from(home, stores, 7)


async def test_a_table_that_is_lost_with_its_file_is_said_to_be_gone(home):
    stores = await left_at(home, 5)
    damage(home)
    async with started(home, stores) as clients:
        told = [says.trouble(client) for client in clients]
        assert told == ["Your seat has gone to another device, or the server has lost it."] * 2
        assert not any(client.ticket.void for client in clients)


@pytest.mark.parametrize("deals", [0, 1])
async def test_a_server_put_back_to_a_copy_tells_both_and_nobody_is_accused(home, tmp_path, deals):
    stores = await left_at(home, 5)
    shutil.copytree(home, tmp_path / "copy")
    async with started(home, stores) as clients:
        for _ in range(deals):
            await play(clients)
            await next_deal(clients)
        await play(clients, 4)
    await plays_on_from(tmp_path / "copy", stores, 5, Surprise.WENT_BACK)


@pytest.mark.parametrize("both_open", [False, True])
async def test_a_copied_data_folder_plays_the_same_game_with_no_charge(home, tmp_path, both_open):
    with ExitStack() as stack:
        host, guest = Store.in_memory(), Store.open(tmp_path / "guest")
        await left_at(home, 5, (host, guest))
        guest.close()
        shutil.copytree(tmp_path / "guest", tmp_path / "copy")
        guest, copy = (
            stack.enter_context(closing(Store.open(tmp_path / name))) for name in ("guest", "copy")
        )
        async with started(home, [host, guest, *[copy] * both_open]) as clients:
            clients[0].seat.act(Concede())
            await agreed(*clients)
            await next_deal(clients[:2])
            await play(clients, 3)
        await plays_on_from(home, [host, guest], 3)
        async with started(home, [copy]) as (client,):
            assert client.ticket.surprise is (None if both_open else Surprise.MOVED_ON)
            assert len(copy.history()) == 1 + both_open
        client.leave()
        assert len(waiting_tickets(copy)) == 1


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
async def test_a_certificate_that_cannot_be_verified_has_its_own_message(tmp_path):
    pem = tmp_path / "self-signed.pem"
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    files = ["-config", os.devnull, "-keyout", pem, "-out", pem]
    subprocess.run([*make.split(), *files], check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(pem)
    async with await asyncio.start_server(print, "127.0.0.1", 0, ssl=context) as server:
        transport = HttpTransport(f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}")
        with pytest.raises(Refused, match="certificate cannot be verified") as refusal:
            await transport.preview("a" * 16)
    assert says.refusal(refusal.value.reason) != says.refusal(Reason.UNREACHABLE)
