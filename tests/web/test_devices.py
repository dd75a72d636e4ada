"""A second device, a visitor who waits for a friend, and what a link says in a chat."""

import asyncio
import re
from html import unescape
from pathlib import Path

import pytest

from tests.friends.programs import Program, post
from tests.web.serving import Visitor
from tests.web.sockets import small_server, until


async def accept(client, cookie, link):
    page = await client.open(cookie, f"path={link}")
    await page.press("Bring them here")
    assert await page.ending() == "moved"


async def hand(client, cookie):
    page = await client.open(cookie)
    await page.until(lambda: page.tree and page.cards("hand"))
    return page.cards("hand")


async def seated(client, cookie):
    _, table = await post(client, "tables", {"name": "Ada"})
    page = await client.open(cookie, "path=" + table["invitation"].removeprefix(client.url))
    await page.press("Sit down")
    await page.until(lambda: "Ada" in page.text and page.cards("hand"))
    return page, table


async def test_a_second_browser_gets_the_seat_and_can_go_back_to_its_own_games(home):
    first, second = Visitor(home).returning(), Visitor(home).returning(number=8, cards=2)
    async with small_server(home) as client:
        own = await hand(client, second.cookie)
        page, _ = await seated(client, first.cookie)
        cards = page.cards("hand")
        await accept(client, second.cookie, await page.device_link())
        assert await hand(client, second.cookie) == cards != own
        assert await page.ending() == "elsewhere"
        assert await hand(client, first.cookie) == cards
    async with small_server(home) as client:
        page = await client.sit(second.cookie)
        await page.until(lambda: "Ada" in page.text and page.cards("hand") == cards)
        await page.press("Menu", "Settings", "Another device", "Your other games")
        assert await page.ending() == "moved"
        assert await hand(client, second.cookie) == own
        page = await client.sit(first.cookie)
        await page.until(lambda: "Ada" in page.text and page.cards("hand") == cards)
        await page.press("Menu", "Settings", "Another device")
        await page.until("Make a link")
        assert "Also in this browser" not in page.text


@pytest.mark.parametrize("fate", ["used", "late", "replaced"])
async def test_a_link_shows_nothing_to_a_preview_and_works_only_once_and_in_time(home, fate):
    owner = Visitor(home).returning(cards=2, **{"player-name": "Zenobia"})
    stranger = Visitor(home).returning(number=9)
    async with small_server(home) as client:
        devices, own = client.server.devices, await hand(client, stranger.cookie)
        link = await (await client.sit(owner.cookie)).device_link()
        assert "Zenobia" not in (await client.get(link)).page
        await (await client.open(owner.cookie, f"path={link}")).until("here already")
        page = await client.open(stranger.cookie, f"path={link}")
        await page.until("Bring your games here?")
        assert "Zenobia" not in str(page.tree) and "data-card" not in str(page.tree)
        if fate == "used":
            await accept(client, await client.cookie(), link)
        elif fate == "late":
            devices._links = {c: (who, end - 300) for c, (who, end) in devices._links.items()}
        else:
            devices.offer(owner.folder.name)
        await page.press("Bring them here")
        await page.until("no longer works")
        await page.press("Continue")
        await page.until(lambda: page.cards("hand"))
        assert page.cards("hand") == own == await hand(client, stranger.cookie)


async def test_a_transfer_cut_off_before_its_one_write_ends_changes_nothing(home, monkeypatch):
    first, second = Visitor(home).returning(cards=2), Visitor(home).returning(number=8, cards=2)

    def cut_off(*_):
        raise OSError

    async with small_server(home) as client:
        hands = [await hand(client, visitor.cookie) for visitor in (first, second)]
        link = await (await client.sit(first.cookie)).device_link()
        page = await client.open(second.cookie, f"path={link}")
        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", cut_off)
            await page.press("Bring them here")
            await page.until("Nothing has changed")
    async with small_server(home) as client:
        assert [await hand(client, visitor.cookie) for visitor in (first, second)] == hands


async def test_a_full_browser_is_refused_and_a_linked_one_is_never_cleared_away(home):
    first, other = Visitor(home).returning(cards=2), Visitor(home).returning(number=8, cards=2)
    async with small_server(home, players_in_browser=2, stored_visitors=3) as client:
        cookie = await client.cookie()
        await accept(client, cookie, await (await client.sit(first.cookie)).device_link())
        link = await (await client.sit(other.cookie)).device_link()
        page = await client.open(cookie, f"path={link}")
        await page.press("Bring them here")
        await page.until("cannot hold more players")
    async with small_server(home, stored_visitors=3) as client:
        assert await (await client.open(await client.cookie())).ending() == "full"
        assert await hand(client, cookie) == await hand(client, first.cookie)


async def test_a_hidden_tab_does_not_take_the_game_from_the_one_in_use(home):
    cookie = Visitor(home).returning().cookie
    async with small_server(home) as client:
        page = await client.sit(cookie)
        assert await (await client.open(cookie, "hidden=1")).ending() == "busy"
        assert await page.answers()


@pytest.mark.slow
@pytest.mark.parametrize("leaves", [False, True])
async def test_a_host_who_waits_past_the_idle_limit_learns_that_the_friend_has_come(home, leaves):
    async with small_server(home, idle_seconds=3) as client:
        page = await client.sit(Visitor(home).returning().cookie)
        await page.press("Menu", "Play a friend", "Invite a friend")
        link = await page.link()
        if leaves:
            await page.press("Later")
        await asyncio.sleep(4)
        _, guest = await post(client, "join", {"invitation": client.url + link})
        await Program.sit(client, guest["token"])
        await page.until(lambda: page.facts["wanted"] or page.facts["friend"] == "playing")


async def test_a_page_that_has_gone_silent_is_away(home):
    async with small_server(home, heartbeat_seconds=1) as client:
        await client.sit(Visitor(home).returning().cookie)  # and then it answers no ping
        (session,) = client.server.sessions.running.values()
        await until(lambda: not session.app.connected)


async def test_an_invitation_says_who_invites_and_to_what_and_takes_no_seat(home):
    async with small_server(home) as client:
        _, table = await post(client, "tables", {"name": '"><b>$Ada'})
        path = table["invitation"].removeprefix(client.url)
        page = (await client.get(path)).page
        tags = dict(re.findall(r'<meta property="og:(\w+)" content="([^"<>]*)">', page))
        assert '"><b>$Ada' in unescape(tags["title"]) and "<b>" not in page
        assert tags["description"].startswith("Rules: ")
        assert (
            await client.get(tags["image"].removeprefix(client.url))
        ).content_type == "image/png"
        assert "Regole: " in (await client.get(path, Accept_Language="it")).page
        assert (await post(client, "join", {"invitation": table["invitation"]}))[0] == 200
        assert "Ada" not in (await client.get(path)).page


async def test_the_daily_link_opens_the_deal_but_asks_before_leaving_a_friend(home):
    one, other = Visitor(home).returning(), Visitor(home).returning(number=8)
    async with small_server(home) as client:
        assert "Deal of the day" in (await client.get("/daily")).page
        page = await client.open(one.cookie, "path=/daily")
        await page.until(lambda: "Deal of the day" in page.text and page.cards("hand"))
        await seated(client, other.cookie)
        page = await client.open(other.cookie, "path=/daily")
        await page.press("Leave the table")
        await page.until(lambda: "Deal of the day" in page.text and page.cards("hand"))
