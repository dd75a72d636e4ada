"""The limits, and the life of a visitor's process."""

import asyncio
import json
import os
import time

from tests.web.serving import Visitor
from tests.web.sockets import awaited, ending, games, painted, small_server, until
from tressette_tui.web import visitors
from tressette_tui.web.limits import Limits

TOO_LARGE = 1009


def message_of(size):
    return json.dumps(["ping", "x" * (size - len('["ping", ""]'))])


async def answers(socket, ping='["ping"]'):
    await socket.send_str(ping)
    async for message in socket:
        if message.data == '["pong"]':
            return True
    return False


@awaited
async def test_one_visitor_too_many_is_refused_until_a_tab_closes(home):
    first, second = Visitor(home), Visitor(home)
    async with small_server(home, visitors=1) as client:
        socket = await client.sit(first)
        assert await ending(await client.connect(second.cookie)) == "busy"
        assert (len(games()), second.folder.exists()) == (1, False)
        await socket.close()
        await until(lambda: not games())
        while not await answers(await client.connect(second.cookie)):
            await asyncio.sleep(0.05)
        assert len(games()) == 1
    assert games() == []


@awaited
async def test_the_last_of_many_tabs_gets_the_same_deal_even_in_a_full_house(home):
    visitor = Visitor(home).returning(cards=8)
    async with small_server(home, visitors=1) as client:
        earlier = [await client.sit(visitor), await client.connect(visitor.cookie)]
        await painted(await client.connect(visitor.cookie), "Trick 5 of 20")
        assert [await ending(socket) for socket in earlier] == ["elsewhere"] * 2
        assert (len(games()), len(visitor.deals())) == (1, 1)


@awaited
async def test_an_oversized_message_ends_the_visit_and_loses_nothing(home):
    visitor, most = Visitor(home).returning(), Limits().message_bytes
    async with small_server(home) as client:
        socket = await client.sit(visitor)
        await socket.send_json(["stdin", "1"])
        await painted(socket, "Trick 2")
        assert await answers(socket, message_of(most))
        await socket.send_str(message_of(most + 1))
        assert await ending(socket) == TOO_LARGE
        await until(lambda: not games())
    assert len(visitor.deal.plays) >= 2


@awaited
async def test_odd_messages_are_ignored_and_sizes_are_bounded(home, capsys, caplog):
    odd = [[], {}, 3, ["stdin"], ["stdin", 1], ["stdin", "\ud800"], ["resize", {"width": "9"}]]
    clicks = [["stdin", f"\x1b[<0;{n};{n}M\x1b[<0;{n};{n}m"] for n in (0, 99999)]
    async with small_server(home, columns=90, rows=30) as client:
        socket = await client.connect(Visitor(home).cookie, "width=99999&height=-x")
        for message in (*odd, *clicks, ["resize", {"width": 10**9, "height": 10**9}]):
            await socket.send_json(message)
        picture = await painted(socket)
        assert "\x1b[30;1H" in picture or picture.count("\n") == 29
        assert "\x1b[31;1H" not in picture
        await socket.send_str("[" * 1000)
        assert await ending(socket) == "failed"
    assert (capsys.readouterr(), caplog.text) == (("", ""), "")


@awaited
async def test_more_keys_than_a_person_could_press_are_refused(home):
    async with small_server(home, event_burst=20, events_per_second=1) as client:
        socket = await client.sit(Visitor(home))
        await socket.send_json(["stdin", "\x1b[<35;10;10M" * 15])
        assert await answers(socket)
        await socket.send_json(["stdin", "t" * 15])
        assert await ending(socket) == "too-much"


@awaited
async def test_keys_put_off_the_idle_limit_and_pings_do_not(home):
    async with small_server(home, idle_seconds=1.5) as client:
        socket = await client.connect(Visitor(home).cookie)
        for _ in range(10):
            await socket.send_json(["stdin", "t"])
            await asyncio.sleep(0.2)
        assert await answers(socket)
        while await answers(socket):
            await asyncio.sleep(0.2)
        assert games() == []


@awaited
async def test_an_idle_visitor_is_told_so(home):
    async with small_server(home, idle_seconds=0.1) as client:
        assert await ending(await client.connect(Visitor(home).cookie)) == "idle"


@awaited
async def test_a_game_that_dies_is_reported_and_frees_its_seat(home, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")  # the host's taste is not the visitor's
    async with small_server(home, visitors=1) as client:
        socket = await client.connect(Visitor(home).cookie)
        assert "\x1b[38;2;" in await painted(socket)
        games()[0].kill()
        assert await ending(socket) == "failed"
        await client.sit(Visitor(home))


@awaited
async def test_newcomers_are_refused_rather_than_push_out_stored_games(home):
    regular = Visitor(home).returning(cards=4)
    async with small_server(home, stored_visitors=1) as client:
        for _ in range(3):
            assert await ending(await client.connect(visitors.new_cookie())) == "full"
        await painted(await client.connect(regular.cookie), "Trick 3 of 20")
    assert [*regular.folder.parent.iterdir()] == [regular.folder]


@awaited
async def test_a_home_that_cannot_be_written_is_reported_to_both(home, capsys):
    home.write_text("")
    async with small_server(home) as client:
        assert await ending(await client.connect(visitors.new_cookie())) == "failed"
    assert capsys.readouterr().err.startswith("tressette: cannot seat a visitor: ")


def test_room_is_made_only_from_those_who_never_played_or_whose_cookie_has_expired(home):
    regular, lapsed = (Visitor(home).returning(cards=2) for _ in range(2))
    looker, watching, damaged = (Visitor(home).returning() for _ in range(3))
    (damaged.folder / "games.db").write_bytes(b"not a database" * 100)
    os.utime(lapsed.folder, (0, time.time() - visitors.COOKIE_SECONDS - 60))
    folders = visitors.Folders(home / visitors.FOLDER, most=5)
    names = [visitors.name_of(visitors.new_cookie()) for _ in range(3)]
    admitted = [folders.admit(name, {watching.folder.name, *names}) for name in names]
    assert [folder is not None for folder in admitted] == [True, True, False]
    kept = [one.folder.exists() for one in (regular, watching, damaged, lapsed, looker)]
    assert kept == [True, True, True, False, False]
