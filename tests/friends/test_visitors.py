"""A visitor at a friend's table, through the page's socket."""

from tests.friends.programs import Program, post
from tests.web.serving import Visitor
from tests.web.sockets import small_server
from tressette_tui.web import addresses


async def test_a_closed_tab_is_away_and_comes_back_to_its_hand_after_a_restart(home):
    cookie = Visitor(home).returning().cookie
    async with small_server(home) as client:
        _, table = await post(client, "tables", {"name": "<b>Ada</b>"})
        path = "path=" + table["invitation"].removeprefix(client.url)
        host, page = await Program.sit(client, table["token"]), await client.open(cookie, path)
        await page.until("<b>Ada</b> invites you")
        assert (await post(client, "invitation", table))[0] == 200
        await page.send("key", "enter")
        await page.until(lambda: page.cards("hand"))
        await page.socket.close()
        for connected in (True, False):
            await host.until(lambda state, on=connected: state["friend"]["connected"] == on)
        again = await client.open(cookie, path)
        await host.until(lambda state: state["friend"]["connected"])
        await again.until(lambda: "<b>Ada</b>" in again.text and again.cards("hand"))
    async with small_server(home) as client:
        later = await client.open(cookie)
        await later.until("<b>Ada</b> is not connected")
        assert later.cards("hand") == page.cards("hand") != []
        stranger = await client.open(await client.cookie(), path)
        await stranger.until("already been used")


async def test_a_link_made_at_the_server_itself_has_its_address_on_the_network(home, monkeypatch):
    monkeypatch.setattr(addresses, "for_phones", lambda bound: ["192.0.2.5"])
    async with small_server(home) as client:
        _, table = await post(client, "tables", {})
    assert table["invitation"].startswith(f"http://192.0.2.5:{client.port}/j/")


async def test_an_old_result_does_not_keep_a_visitor_from_their_friend_after_a_restart(home):
    cookie = Visitor(home).returning(cards=40).cookie
    async with small_server(home) as client:
        _, table = await post(client, "tables", {"name": "Ada"})
        page = await client.open(cookie, "path=" + table["invitation"].removeprefix(client.url))
        await page.until("Ada invites you")
        await page.send("key", "enter")
        await page.until("Ada is not connected")
    async with small_server(home) as client:
        page = await client.open(cookie)
        await page.until("Ada is not connected")
        assert len(page.cards("hand")) == 10
