"""The limits on visitors, addresses, cookies, connections and the log."""

import asyncio
import errno
import logging
import os
import secrets
import socket
import time

import aiohttp
import pytest

from tests.web.serving import Visitor
from tests.web.sockets import small_server, until
from tressette_tui.storage.learning import StoredExercise
from tressette_tui.web.limits import Limits
from tressette_tui.web.log import BriefLog
from tressette_tui.web.visitors.cookies import COOKIE_SECONDS
from tressette_tui.web.visitors.folders import FOLDER, Folders

CADDY_IDLE_SECONDS = 120
PUBLIC = "https://cards.example"
HOUSE, NEXT_DOOR = ({"X_Forwarded_For": f"198.51.100.{n}"} for n in (1, 2))


async def newcomer(client, **headers):
    return await client.open(await client.cookie(), **headers)


async def test_one_visitor_too_many_is_refused_until_a_tab_closes(home):
    async with small_server(home, visitors=1) as client:
        first = await client.sit(await client.cookie())
        assert await (await newcomer(client)).ending() == "busy"
        assert len([*(home / FOLDER).iterdir()]) == 1
        await first.socket.close()
        await until(lambda: not any(s.socket for s in client.server.sessions.running.values()))
        await client.sit(await client.cookie())


async def test_the_last_of_many_tabs_gets_the_same_deal_even_in_a_full_house(home):
    visitor = Visitor(home).returning(cards=8)
    async with small_server(home, visitors=1) as client:
        earlier = [await client.open(visitor.cookie) for _ in range(3)]
        assert "Trick 5 of 20" in (await client.sit(visitor.cookie)).text
        assert [await page.ending() for page in earlier] == ["elsewhere"] * 3
    assert len(visitor.deals()) == 1


@pytest.mark.parametrize(
    ("limit", "refusal"),
    [("visitors_at_address", "busy"), ("newcomers_a_day_at_address", "crowded")],
)
async def test_one_address_has_only_its_share_and_cannot_claim_another(home, limit, refusal):
    async with small_server(home, PUBLIC, **{limit: 1}) as client:
        seated = await client.sit(await client.cookie(), **HOUSE)
        claim = {"X_Forwarded_For": "203.0.113.9, 198.51.100.1"}
        assert await (await newcomer(client, **claim)).ending() == refusal
        await client.sit(await client.cookie(), **NEXT_DOOR)
        assert await seated.answers()


async def test_one_address_holds_only_so_many_sockets(home):
    async with small_server(home, PUBLIC, sockets_at_address=1) as client:
        seated = await client.sit(await client.cookie(), **HOUSE)
        with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
            await newcomer(client, **HOUSE)
        assert await seated.answers()


async def test_a_made_up_cookie_opens_no_game(home):
    async with small_server(home) as client:
        assert await (await client.open(Visitor(home).cookie)).ending() == "cookie"
    assert not home.exists()


async def test_an_oversized_message_ends_the_socket(home):
    visitor, too_large = Visitor(home).returning(), 1009
    async with small_server(home) as client:
        page = await client.sit(visitor.cookie)
        await page.send("ping", "x" * 900)
        assert await page.answers()
        await page.send("ping", "x" * 1024)
        assert await page.ending() == too_large


async def test_newcomers_are_refused_rather_than_push_out_stored_games(home):
    regular = Visitor(home).returning(cards=4)
    async with small_server(home, stored_visitors=1) as client:
        for _ in range(3):
            assert await (await newcomer(client)).ending() == "full"
        assert "Trick 3 of 20" in (await client.sit(regular.cookie)).text
    assert [*regular.folder.parent.iterdir()] == [regular.folder]


async def test_room_is_made_only_from_those_who_did_nothing_or_whose_cookie_has_expired(home):
    async with small_server(home) as client:
        looker, watching = [Visitor(home, await client.cookie()) for _ in range(2)]
        for visitor in (looker, watching):
            await client.sit(visitor.cookie)
    regular, lapsed, damaged = (Visitor(home).returning(cards=2) for _ in range(3))
    (damaged.folder / "games.db").write_bytes(b"not a database" * 100)
    os.utime(lapsed.folder, (0, time.time() - COOKIE_SECONDS - 60))
    pupil = Visitor(home).with_store(lambda store: store.remember("lesson:tricks", "done"))
    exercise = StoredExercise("first", day=1, tries=1, passes=1, due=None)
    practiser = Visitor(home).with_store(lambda store: store.learning.save_exercise(exercise))
    everyone = [regular, watching, damaged, pupil, practiser, lapsed, looker]
    folders, names = Folders(home / FOLDER, most=7), [secrets.token_hex(16) for _ in range(3)]
    admitted = [folders.admit(name, {watching.folder.name, *names}) for name in names]
    assert [folder is not None for folder in admitted] == [True, True, False]
    assert [one for one in everyone if not one.folder.exists()] == [lapsed, looker]


async def is_hung_up_on(reader, within):
    """Whether the server closes the connection in so many seconds, after whatever it sends."""
    try:
        async with asyncio.timeout(within):
            await reader.read()
    except TimeoutError:
        return False
    except ConnectionError:
        pass
    return True


@pytest.mark.slow
async def test_silent_and_unfinished_requests_time_out_and_a_socket_does_not(home):
    async with small_server(home, silent_seconds=4) as client:
        page = await client.sit(Visitor(home).returning().cookie)
        lines = [await asyncio.open_connection("127.0.0.1", client.port) for _ in range(3)]
        lines[1][1].write(b"GET / HTTP/1.1\r\nHo")
        lines[2][1].write(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        for reader, writer in lines:
            assert await is_hung_up_on(reader, within=30)
            writer.close()
        assert await page.answers()


async def test_silent_connections_make_way_for_a_visitor(home):
    async with small_server(home, waiting_connections=5, silent_seconds=600) as client:
        lines = [await asyncio.open_connection("127.0.0.1", client.port) for _ in range(20)]
        assert (await client.get()).status == 200
        assert all([await is_hung_up_on(reader, within=30) for reader, _ in lines[:15]])
        assert not await is_hung_up_on(lines[-1][0], within=0.1)
        for _, writer in lines:
            writer.close()


async def test_an_idle_connection_is_kept_for_a_proxy_to_use_again(home):
    async with small_server(home, PUBLIC, silent_seconds=0.01) as client:
        reader, writer = await asyncio.open_connection("127.0.0.1", client.port)
        writer.write(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert not await is_hung_up_on(reader, within=0.3)
        writer.close()
    assert Limits().proxy_silent_seconds > CADDY_IDLE_SECONDS


async def test_a_client_that_drops_while_it_is_accepted_is_no_fault(home, monkeypatch, caplog):
    acceptor = getattr(asyncio, "IocpProactor", socket.socket)  # the first is Windows's
    accept, failures = acceptor.accept, [OSError(errno.EINVAL, "WinError 64")]

    def failing_once(*arguments):
        if failures:
            raise failures.pop()
        return accept(*arguments)

    monkeypatch.setattr(acceptor, "accept", failing_once)
    async with small_server(home) as client:
        assert (await client.get()).status == 200
    assert (failures, caplog.text) == ([], "")


def test_the_log_takes_one_line_for_a_fault_and_cannot_be_flooded(capsys):
    log = logging.Logger("flood")
    log.addHandler(BriefLog())
    for _ in range(1000):
        log.error("failed", exc_info=ValueError("\x1b[2J\n" * 1000))
    lines = capsys.readouterr().err.splitlines()
    assert len(lines) == 20
    assert all(line.isprintable() and len(line) < 320 for line in lines)


async def test_a_flood_of_keys_waits_its_turn_until_it_is_too_late(home):
    async with small_server(home, late_seconds=1) as client:
        other = await client.sit(Visitor(home).returning().cookie)
        hammer = await client.sit(await client.cookie())
        for _ in range(900):
            await hammer.send("key", "t")
        pong = asyncio.create_task(hammer.answers())
        await other.tap("?")
        await other.until("strongest first")
        with pytest.raises(ConnectionError, match="lost"):
            await pong
