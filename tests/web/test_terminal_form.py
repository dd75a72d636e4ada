"""`/ws` as the first release spoke it: a terminal's bytes."""

import json
import secrets

from tests.web.serving import Visitor
from tests.web.sockets import ending, painted, small_server, until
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


async def test_keys_clicks_and_a_lone_escape_work_and_the_language_is_told(home, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")  # the host's taste is not the visitor's
    visitor = Visitor(home).returning()
    async with small_server(home) as client:
        socket = await client.connect(visitor.cookie, Accept_Language="it")
        assert "\x1b[?1006h" in (await socket.receive()).data.decode()
        assert json.loads((await socket.receive()).data) == ["language", "it"]
        await socket.send_json(["stdin", "?"])
        assert "\x1b[38;2;" in await painted(socket, "Come si gioca")
        await socket.send_json(["stdin", "\x1b"])
        await painted(socket, "Presa 1")
        await socket.send_json(["stdin", "\x1b[<0;5;19M\x1b[<0;5;19m"])
        await painted(socket, "Presa 2")
    assert visitor.deal.plays[0] == visitor.deal.rewound().hand(0)[0]


async def test_an_oversized_message_ends_the_visit_and_loses_nothing(home):
    visitor, most = Visitor(home).returning(), Limits().message_bytes
    async with small_server(home) as client:
        socket = await client.connect(visitor.cookie)
        await painted(socket)
        await socket.send_json(["stdin", "1"])
        await until(lambda: visitor.deal.plays)
        assert await answers(socket, message_of(most))
        await socket.send_str(message_of(most + 1))
        assert await ending(socket) == TOO_LARGE
        await until(lambda: not client.server.lobby.visits)
    assert visitor.deal.plays


async def test_odd_messages_are_ignored_and_no_message_gets_past_the_size_limit(home, caplog):
    odd = [[], {}, 3, ["stdin"], ["stdin", 1], ["stdin", "\ud800"], ["resize", {"width": "9"}]]
    clicks = [["stdin", f"\x1b[<0;{n};{n}M\x1b[<0;{n};{n}m"] for n in (0, 99999)]
    sizes = [["resize", {"width": 10**9, "height": 10**9}], ["stdin", "\x1b[48;200;200;1;1t?"]]
    async with small_server(home, columns=90, rows=30) as client:
        socket = await client.connect(secrets.token_hex(16), "width=99999&height=-x")
        for message in (*odd, *clicks, *sizes):
            await socket.send_json(message)
        await painted(socket, "How to play")
        (visit,) = client.server.lobby.visits.values()
        assert visit.app.size == (90, 30)
        await socket.send_str("[" * 1000)
        assert await ending(socket) == "failed"
    assert caplog.text == ""


async def test_more_keys_than_a_person_could_press_are_refused(home):
    async with small_server(home, event_burst=20, events_per_second=1) as client:
        socket = await client.connect(secrets.token_hex(16))
        await socket.send_json(["stdin", "\x1b[<35;10;10M" * 15])
        assert await answers(socket)
        await socket.send_json(["stdin", "t" * 15])
        assert await ending(socket) == "too-much"


async def test_either_form_takes_the_game_over_from_the_other(home):
    visitor = Visitor(home).returning(cards=8)
    async with small_server(home, visitors=1) as client:
        page, socket = await client.sit(visitor.cookie), await client.connect(visitor.cookie)
        await painted(socket, "Trick 5 of 20")
        assert "Trick 5 of 20" in (await client.sit(visitor.cookie)).text
        assert [await page.ending(), await ending(socket)] == ["elsewhere"] * 2
    assert len(visitor.deals()) == 1
