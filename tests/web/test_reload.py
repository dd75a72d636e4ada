"""A reload in Chromium on every screen, while the terminal's tours lead a visitor through them."""

from unittest.mock import patch

import pytest
from textual.geometry import Size

from tests.screens.harness import Player
from tests.screens.test_walk import add_history
from tests.screens.walk import Walk, screens_to_walk, tours
from tests.sittings import OpenSitting
from tests.web.gallery import NOT_FOR_VISITORS, text_of
from tests.web.serving import Visitor
from tests.web.sockets import small_server, until
from tests.web.tabs import PHONE, chromium
from tressette_tui.screens.base_app import BaseApp
from tressette_tui.text.catalogue import read_as
from tressette_tui.web.visitors.app import VisitorApp
from tressette_tui.web.visitors.cookies import COOKIE, folder_name

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not chromium(), reason="no Chromium on PATH")]

SHOWN = "[document.getElementById('screen').textContent, Boolean(history.state?.extra)]"


class Reloading(Player):
    """Reloads the tab whenever it has come to a kind of screen for the first time."""

    def __init__(self, app, page, reloaded):
        super().__init__(app, None)
        self._page, self._reloaded = page, reloaded

    @property
    def canvas(self):
        """A browser has none, so the tours read what a terminal would show."""
        return self.app.screen.drawn(Size(80, 24))

    async def until(self, wanted):
        await super().until(wanted)
        app, screen = self.app, self.app.screen
        if type(screen) not in self._reloaded and app.shown:
            self._reloaded.add(type(screen))
            own = app.find_own_server  # a tour may have put its own in place of the server's
            await self._shows_what_the_app_does()
            await self._page.reload()
            await super().until(lambda: app.connected)
            await self._shows_what_the_app_does()
            assert app.screen is screen
            app.find_own_server = own

    async def _shows_what_the_app_does(self):
        """And has moved in its history to match, which would cut a reload short."""
        await self._page.evaluate("dispatchEvent(new Event('click'))")
        for _ in range(600):
            shown = await self._page.evaluate(SHOWN)
            if self.app.shown and shown == [text_of(self.app.shown.tree), self.app.facts["back"]]:
                assert await self._page.locator("#notice p").is_hidden()
                return
            await self._page.wait_for_timeout(50)
        raise AssertionError(f"{self.screen} is shown as {shown!r}")


class Unchecked(Walk):
    def check(self):
        """The browser lays these screens out, and test_layout.py looks at that."""


async def test_a_reload_comes_back_to_every_screen(home):
    from playwright.async_api import async_playwright

    reloaded, errors = set(), []
    with (
        patch("tressette_tui.web.visitors.session.Sitting", OpenSitting),
        patch.object(VisitorApp, "think", BaseApp.think),  # in this process, under a tour's patches
    ):
        async with async_playwright() as driver, small_server(home, patience=600) as client:
            browser = await driver.chromium.launch(**chromium())
            for tour in tours():
                visitor = Visitor(home).with_store(add_history).returning()
                phone = await browser.new_context(**PHONE, locale="en")
                cookie = {"name": COOKIE, "value": visitor.cookie, "url": client.url}
                await phone.add_cookies([cookie])
                page = await phone.new_page()
                page.on("pageerror", errors.append)
                await page.goto(client.url)
                player = Reloading(await app_of(client.server, visitor), page, reloaded)
                read_as(player.app.settings)
                with player.app._context():  # so that screens opened from here know their app
                    await player.settle()
                    await tour(Unchecked(player))
                await phone.close()
    assert errors == []
    assert {kind.__name__ for kind in screens_to_walk() - reloaded} <= NOT_FOR_VISITORS


async def app_of(server, visitor):
    visits, name = server.sessions.running, folder_name(visitor.cookie)
    await until(lambda: name in visits and visits[name].app and visits[name].app.shown)
    return visits[name].app
