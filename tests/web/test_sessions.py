"""Many visitors in one process."""

import asyncio
import gc
import sys
import weakref
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests.web.serving import Visitor
from tests.web.sockets import small_server, until
from tressette_tui.screens.pages.blocks import Field, QrCode, Share
from tressette_tui.screens.pages.help import HelpPage
from tressette_tui.screens.pages.page import Page


async def test_each_reads_their_own_language_and_a_fault_ends_only_one_game(
    home, monkeypatch, caplog
):
    streams = sys.stdout, sys.stderr
    one, other = Visitor(home).returning(), Visitor(home).returning()
    monkeypatch.setattr(HelpPage, "blocks", lambda *_: 1 / 0)
    async with small_server(home) as client:
        arabic = await client.sit(one.cookie, Accept_Language="ar")
        italian = await client.sit(other.cookie, Accept_Language="it")
        await arabic.tap("?")
        assert await arabic.ending() == "failed"
        await italian.tap(italian.playable[0])
        await italian.until("Presa 2 di 20")
        assert "الدخرة 1 من 20" in (await client.sit(one.cookie, Accept_Language="ar")).text
    assert [type(record.exc_info[1]) for record in caplog.records] == [ZeroDivisionError]
    assert (len(one.deal.plays), (sys.stdout, sys.stderr)) == (0, streams)


async def test_no_python_starts_a_visitors_tasks_eagerly(home, monkeypatch):
    eager = []

    def factory(loop, work, **options):
        eager.append(work)
        return asyncio.Task(work, loop=loop, **options)

    monkeypatch.setattr(asyncio, "eager_task_factory", factory, raising=False)
    async with small_server(home) as client:
        await client.sit(Visitor(home).returning().cookie)
    assert eager == []


async def test_a_new_tab_finds_the_same_screen_until_the_app_has_waited_too_long(home):
    visitor = Visitor(home).returning()
    async with small_server(home, absent_seconds=0.2) as client:
        first = await client.sit(visitor.cookie)
        await first.tap("?")
        await first.until("strongest first")
        second = await client.sit(visitor.cookie)
        assert (second.tree, second.facts["depth"]) == (first.tree, 1)
        assert await first.ending() == "elsewhere"
        apps = [weakref.ref(each.app) for each in client.server.sessions.running.values()]
        await second.socket.close()
        await until(lambda: not client.server.sessions.running)
        assert "Trick 1 of 20" in (await client.sit(visitor.cookie)).text
        gc.collect()
        assert [app() for app in apps] == [None]


async def test_only_the_latest_to_leave_keep_their_apps(home):
    visitors = [Visitor(home).returning() for _ in range(5)]
    async with small_server(home, absent_visitors=2) as client:
        running = client.server.sessions.running
        for visitor in visitors:
            await (await client.sit(visitor.cookie)).socket.close()
            await until(lambda: not any(session.socket for session in running.values()))
        await until(lambda: len(running) == 2)
        assert [*running] == [visitor.folder.name for visitor in visitors[-2:]]


async def test_dates_and_the_deal_of_the_day_are_the_visitors_own(home):
    """It is never the same day in these two zones."""
    async with small_server(home) as client:
        for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):
            visitor, before = Visitor(home, await client.cookie()), today_in(zone)
            await (await client.open(visitor.cookie, f"zone={zone}")).next()
            store = client.server.sessions.running[visitor.folder.name].app.settings.store
            dates = {store.today(), store.deals()[0].started.date()}
            assert dates <= {before, today_in(zone)}


def today_in(zone):
    return datetime.now(ZoneInfo(zone)).date()


async def test_a_tap_that_was_held_up_or_meant_for_another_screen_does_nothing(home):
    visitor = Visitor(home).returning()
    async with small_server(home) as client:
        page = await client.sit(visitor.cookie)
        card, table = page.playable[0], page.facts["screen"]
        await page.send("tap", table + 1, card, 0, 0)
        await page.send("back", table + 1)
        assert await page.answers()
        await page.tap(card, seconds_ago=3)
        await page.tap(card)
        assert await page.ending() == "lost"
        assert card in (await client.sit(visitor.cookie)).playable
    assert visitor.deal.plays == ()


async def test_odd_messages_are_ignored(home, caplog):
    odd = [[], {}, 3, ["tap"], ["key", 10**400, "1"], ["key", None, "1"], [[], 1], ["ping", 1e999]]
    async with small_server(home) as client:
        page = await client.sit(await client.cookie())
        for message in odd:
            await page.socket.send_json(message)
        screen = page.facts["screen"]
        for message in (
            *(["key", key] for key in ("", "\x1b", "\ud800", "x" * 99, 7, "q", "ctrl+c")),
            *([kind, screen, id, "a"] for kind in ("tap", "type") for id in ("\ud800", "m")),
            ["tap", screen, "", 10**400, -1],
            ["key", "?"],
        ):
            await page.send(*message)
        await page.until("strongest first")
    assert caplog.text == ""


@pytest.mark.slow
async def test_keys_put_off_the_idle_limit_and_pings_do_not(home):
    async with small_server(home, idle_seconds=5) as client:
        page = await client.sit(await client.cookie())
        for _ in range(60):
            await page.send("key", "x")
            await asyncio.sleep(0.1)
        assert await page.answers()
        ending = asyncio.create_task(page.ending())
        while not page.socket.closed:
            await page.send("ping")
            await asyncio.sleep(0.1)
        assert await ending == "idle"
        await until(lambda: not client.server.sessions.running)


class Invitation(Page):
    typed = "<b>x</b>"

    def heading(self):
        return self.typed

    def blocks(self):
        change, url = lambda text: setattr(self, "typed", text), self.app.site_url
        return [Field("Name", self.typed, change, 5), QrCode(url), Share(url)]


async def test_a_path_can_open_a_screen_with_a_field_a_code_and_a_link(home):
    async with small_server(home) as client:
        client.server.sessions.on_arrival = lambda app, browser: (
            browser.path == "/a" and app.open(Invitation())
        )
        page = await client.open(await client.cookie(), "path=/a")
        await page.until("<b>x</b>")
        await page.send("type", page.facts["screen"], "سا\x1bلم123")
        await page.until("سالم1")
        assert "سالم12" not in page.text
        assert client.url in page.text
        assert page.find("qr")


async def test_a_home_that_cannot_be_written_is_reported_to_both(home, caplog):
    home.write_text("")
    async with small_server(home) as client:
        assert await (await client.open(await client.cookie())).ending() == "failed"
    assert isinstance(caplog.records[0].exc_info[1], OSError)
