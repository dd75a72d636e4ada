"""The routes under /api on a server on loopback, and the remote line against a made-up server."""

import asyncio
import json
from contextlib import asynccontextmanager

import aiohttp
import pytest
from aiohttp import web

from tests.friends.pairs import MATCH, agreed, following, join, play
from tests.friends.programs import Program, post
from tests.web.sockets import small_server
from tressette_tui.game.friends.client import TableClient
from tressette_tui.game.friends.http import HttpTransport
from tressette_tui.game.friends.invitations import Invitation, digest
from tressette_tui.game.friends.tickets import Ticket
from tressette_tui.storage import Store
from tressette_tui.wire.friends import Reason, Refused

ELSEWHERE = {"X-Forwarded-For": "198.51.100.7"}  # only a header: nothing is sent there
PUBLIC = "https://cards.example"


async def lay_table(client, **body):
    status, answer = await post(client, "tables", {"rules": "standard", **body})
    assert (status, answer.keys()) == (200, {"invitation", "token"})
    return answer["invitation"], answer["token"]


async def test_a_link_may_be_fetched_and_previewed_and_is_used_once(home):
    async with small_server(home) as client:
        link, token = await lay_table(client, rules="traditional", target=31, name="<i>\x1b[2Jآدم")
        for method in ("GET", "HEAD"):
            async with client.session.request(method, link) as page:
                assert (page.status, page.content_type) == (200, "text/html")
                assert ("&lt;i&gt;[2Jآدم invites" in await page.text()) == (method == "GET")
        preview = {"name": "<i>[2Jآدم", "rules": "traditional", "declarations": True, "target": 31}
        assert await post(client, "invitation", {"invitation": link}) == (200, preview)
        both = await asyncio.gather(*(post(client, "join", {"invitation": link}) for _ in "ab"))
        (_, seated), (status, refused) = sorted(both, key=lambda answer: answer[0])
        assert (status, refused["code"]) == (409, "used") and "has been used" in refused["error"]
        guest = await Program.sit(client, seated["token"])
        assert guest.state["friend"] == {"name": "<i>[2Jآدم", "connected": False, "ready": False}
        assert not client.server.sessions.running
        stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert digest(token).encode() in stored
    assert not any(secret.encode() in stored for secret in (token, seated["token"], link[-16:]))


@pytest.mark.parametrize("first", [{"token": "0" * 64}, {"token": 5}, {"card": "3c"}, [], "{"])
async def test_a_wrong_first_message_gets_an_error_and_the_socket_closes(home, first):
    async with small_server(home) as client:
        socket = await client.session.ws_connect(f"{client.url}/api/seat")
        await socket.send_str(first if isinstance(first, str) else json.dumps(first))
        assert (await socket.receive_json()).keys() == {"error", "code"}
        assert (await socket.receive()).type is aiohttp.WSMsgType.CLOSE


@pytest.mark.slow
async def test_neither_a_stored_hash_nor_silence_takes_a_seat(home):
    async with small_server(home) as client:
        _, token = await lay_table(client)
        assert (await Program.sit(client, digest(token))).last["code"] == "unknown-token"
    async with small_server(home, silent_seconds=4) as client:
        silent = await client.session.ws_connect(f"{client.url}/api/seat")
        assert (await silent.receive_json())["code"] == "malformed"


async def test_odd_requests_get_an_error_in_json_and_lay_no_table(home):
    async with small_server(home) as client:
        link, _ = await lay_table(client)
        as_json = {"Content-Type": "application/json"}
        for route, data, headers, status in (
            ("tables", "{}", {"Content-Type": "text/plain"}, 415),
            ("tables", "{}", {**as_json, "Origin": "https://other.example"}, 403),
            ("tables", "{}", {**as_json, "Origin": "null"}, 403),
            ("tables", "[" * 3000, as_json, 400),
            ("tables", b"\xff", as_json, 400),
            ("tables", json.dumps({"name": "x" * 5000}), as_json, 413),
            ("tables", json.dumps({"name": "x" * 21}), as_json, 400),
            ("tables", json.dumps({"rules": "poker"}), as_json, 400),
            ("join", json.dumps({"invitation": link[:-3] + "111"}), as_json, 404),
            ("join", json.dumps({"invitation": None}), as_json, 400),
            ("join", json.dumps({"invitation": link, "token": "short"}), as_json, 400),
            ("join", json.dumps({"invitation": link, "name": ["x"]}), as_json, 400),
            ("seat", "{}", as_json, 405),
            ("nothing", "{}", as_json, 404),
        ):
            url = f"{client.url}/api/{route}"
            async with client.session.post(url, data=data, headers=headers) as response:
                assert (response.status, "error" in await response.json()) == (status, True), data
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await client.session.ws_connect(f"{client.url}/api/seat", origin="https://o.example")
        assert len(client.server.tables.server._store.read_rows("friend_tables")) == 1
        assert (await post(client, "join", {"invitation": link}, Origin=client.url))[0] == 200


async def test_a_socket_survives_refusals_but_not_a_flood_of_them(home):
    async with small_server(home, useless_messages=4, useless_messages_per_second=0) as client:
        mover, other = await Program.pair(client)
        card = mover.state["legal"][0]
        assert (await other.ask(card=other.state["hand"][0], index=0))["code"] == "not-your-turn"
        await mover.socket.send_str("not JSON")
        assert (await mover.next())["code"] == "malformed"
        assert (await mover.ask(card=card, index=0))["plays"] == [card]
        codes = [(await mover.ask(card=card, index=0))["code"] for _ in range(4)]
        assert codes == ["stale", "stale", "stale", "too-many"]
        await other.until(lambda state: not state["friend"]["connected"])
        assert other.state["plays"] == [card]


async def test_a_program_that_reads_nothing_is_shown_as_away_and_keeps_its_socket(home):
    async with small_server(home, seat_ping_seconds=0.05) as client:
        thinker, other = await Program.pair(client)
        await other.until(lambda state: not state["friend"]["connected"])
        await thinker.socket.send_json({"card": thinker.state["legal"][0], "index": 0})
        await other.until(lambda state: state["plays"] and state["friend"]["connected"])


async def test_an_address_has_only_so_many_tables_and_guesses(home):
    limits = {"tables_a_day_at_address": 1, "guesses_at_address": 2, "tables": 2}
    async with small_server(home, PUBLIC, **limits) as client:
        answers = [await post(client, "tables", {}, **ELSEWHERE) for _ in range(2)]
        answers += [await post(client, "tables", {}) for _ in range(2)]
        assert [answer.get("code") for _, answer in answers] == [None, "too-many", None, "full"]
        link = answers[0][1]["invitation"]
        assert link.startswith(f"{PUBLIC}/j/")
        tries = (link, link, link, link[:-1] + "1", link[:-1] + "1", link)
        statuses = [await post(client, "invitation", {"invitation": t}, **ELSEWHERE) for t in tries]
        assert [status for status, _ in statuses] == [200, 200, 200, 404, 404, 429]
        assert (await post(client, "join", {"invitation": link}))[0] == 200


async def test_links_over_the_network_play_a_deal(home):
    async with small_server(home) as client:
        link, token = await lay_table(client, rules="traditional", name="Ada")
        line, code = HttpTransport(client.url), Invitation.read(link).code
        assert await line.preview(code) == ("Ada", MATCH)
        guest = await join(line, store := Store.in_memory(), code, origin=client.url)
        host = TableClient(Store.in_memory(), line, Ticket(code, secret=token))
        async with following(host), following(guest):
            await agreed(host, guest)
            await play((host, guest))
    assert (guest.failure, store.history()[0].opponent) == (None, "friend:Ada")
    with pytest.raises(Refused, match="does not answer"):
        await line.preview(code)


@asynccontextmanager
async def made_up_server(handler):
    app = web.Application()
    app.router.add_route("*", "/{path:.*}", handler)
    runner = web.AppRunner(app, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield HttpTransport(f"http://127.0.0.1:{runner.addresses[0][1]}")
    finally:
        await runner.cleanup()


@pytest.mark.parametrize(
    ("response", "reason"),
    [
        ({"text": "<html>"}, Reason.GARBLED),
        ({"text": "<html>", "status": 502}, Reason.UNREACHABLE),
        ({"text": json.dumps({"rules": "standard", "name": "x" * 10**6})}, Reason.GARBLED),
        ({"text": json.dumps({"error": "\x1b[2J", "code": "used"}), "status": 409}, Reason.USED),
        ({"text": json.dumps({"error": "\x1b[2J", "code": [1]}), "status": 400}, Reason.GARBLED),
        ({"status": 307, "headers": {"Location": "/elsewhere"}}, Reason.GARBLED),
    ],
)
async def test_a_servers_words_are_never_repeated_nor_its_redirects_followed(response, reason):
    asked = []

    async def handler(request):
        asked.append(request.path)
        return web.Response(**response)

    async with made_up_server(handler) as line:
        with pytest.raises(Refused) as refusal:
            await line.preview("a" * 16)
    assert (refusal.value.reason, asked) == (reason, ["/api/invitation"])
    assert str(refusal.value).isprintable()


@pytest.mark.parametrize("sent", ["[" * 9999, "7", '{"friend": 1}', '{"error": "\\u001b]0;x"}'])
async def test_a_link_gives_up_on_a_socket_that_talks_nonsense(sent):
    async def handler(request):
        await (socket := web.WebSocketResponse()).prepare(request)
        await socket.send_str(sent)
        async for _ in socket:
            pass
        return socket

    async with made_up_server(handler) as line:
        link = TableClient(Store.in_memory(), line, Ticket("code"))
        await asyncio.wait_for(link.run(), 30)
    assert (link.failure, link.seat) == (Reason.GARBLED, None)
