"""Another device: a link that lets a second browser open a visitor's folder.

Nothing is copied or moved, so nothing can be overwritten, or lost on the way.
"""

import re
from functools import partial
from time import monotonic

from tressette_tui.game.friends.invitations import Invitation, new_code
from tressette_tui.screens.base_app import BaseApp
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.pages.blocks import (
    Block,
    Button,
    Heading,
    Link,
    Paragraph,
    QrCode,
    Share,
    Title,
)
from tressette_tui.screens.pages.menu import MenuPage, SettingsPage
from tressette_tui.screens.pages.page import Page
from tressette_tui.text.catalogue import _
from tressette_tui.web.limits import Limits
from tressette_tui.web.notices import Ending
from tressette_tui.web.visitors.app import VisitorApp
from tressette_tui.web.visitors.page_socket import DEVICE_PATH, Browser
from tressette_tui.web.visitors.sessions import Sessions


class Devices:
    """The links that are waiting to be used. A restart forgets them."""

    def __init__(self, sessions: Sessions, limits: Limits) -> None:
        self._sessions, self.limits = sessions, limits
        self._links: dict[str, tuple[str, float]] = {}  # by code: the folder, and when it ends

    def welcome(self, app: VisitorApp, browser: Browser) -> None:
        app.device_page = partial(OfferPage, self)
        if isinstance(page := app.screen, OfferPage) and page.made_in != browser.device:
            _back_to_the_game(app)
        if isinstance(app.screen, AcceptPage):
            app.pop_screen()
        if browser.path.startswith(DEVICE_PATH):
            app.open(AcceptPage(self, re.split(r"\W", browser.path[len(DEVICE_PATH) :].lower())[0]))

    def whose(self, app: object) -> tuple[str, str]:
        """The names of the folder that an app has open, and of the browser that last showed it."""
        running = self._sessions.running.items()
        return next(((name, s.device) for name, s in running if s.app is app), ("", ""))

    def offer(self, folder: str) -> str:
        """A new code, which cancels the visitor's last."""
        kept = (code for code in self._links if self.folder_for(code) not in (None, folder))
        self._links = {code: self._links[code] for code in kept}
        self._links[code := new_code()] = folder, monotonic() + self.limits.device_link_seconds
        return code

    def folder_for(self, code: str) -> str | None:
        folder, end = self._links.get(code, (None, 0))
        return folder if monotonic() < end else None

    def others(self, app: object) -> dict[str, tuple[str, int]]:
        """The browser's other folders that hold something: the player's name, and their deals."""
        (own, device), folders = self.whose(app), self._sessions.folders
        found = {name: folders.summary(name) for name in folders.opened_by(device) if name != own}
        return {name: summary for name, summary in found.items() if summary}

    def turn_to(self, page: Page, folder: str, code: str = "") -> None:
        """The page's browser opens this folder from now on. That uses the code up."""
        (own, device), folders = self.whose(page.app), self._sessions.folders
        names = [*dict.fromkeys([folder, *folders.opened_by(device)])]
        if len(names) > self.limits.players_in_browser:
            page.app.tell(_("This browser cannot hold more players. Please use another."))
            return
        try:
            folders.let_open(device, names)
        except OSError:
            page.app.tell(_("The server could not save that. Nothing has changed."))
            return
        self._links.pop(code, None)
        if socket := self._sessions.running[own].socket:
            socket.end(Ending.MOVED)
        _back_to_the_game(page.app)


def _back_to_the_game(app: BaseApp) -> None:
    while isinstance(app.screen, AcceptPage | OfferPage | SettingsPage | MenuPage):
        app.pop_screen()


class OfferPage(Page):
    """On the first device."""

    WIDTH = 52

    def __init__(self, devices: Devices) -> None:
        super().__init__()
        self._devices, self._others, self._code = devices, devices.others(self.app), ""
        self._folder, self.made_in = devices.whose(self.app)

    def heading(self) -> str:
        return _("Another device")

    def blocks(self) -> list[Block]:
        if self._devices.folder_for(self._code):
            url = (origin := self.app.own_server.open()) + DEVICE_PATH + self._code
            scan = _("Scan this with your other device, or open the link there.")
            once = _("It works once, within 5 minutes. Keep it to yourself: it opens your cards.")
            words = [Paragraph(scan, Ink.GOLD, bold=True), Paragraph(once)]
            if Invitation(origin, "").is_for_this_computer:
                words.append(Paragraph(_("This link works only on this computer."), Ink.ALERT))
            return [QrCode(url, words), Share(url)]
        what = _("Take your history, level, friends and games to another phone or browser.")
        blocks: list[Block] = [
            Paragraph(what, centred=True),
            Paragraph(_("They stay here too. You play on one device at a time."), Ink.SOFT, True),
            Button(_("Make a link"), self._make_link, main=True),
        ]
        if self._devices.whose(self.app)[1] != self.made_in:
            return blocks  # the other players of one browser are not for the next to see
        if self._others:
            blocks.append(Heading(_("Also in this browser")))
        for folder, (name, deals) in self._others.items():
            turn = partial(self._devices.turn_to, self, folder)
            blocks.append(Link(name or _("Your other games"), turn, value=_("Deals: {n}", n=deals)))
        return blocks

    def _make_link(self) -> None:
        self._code = self._devices.offer(self._folder)
        self.set_timer(self._devices.limits.device_link_seconds + 1, self.redraw)


class AcceptPage(Page):
    """On the second device. It tells nothing of the visitor, and looking uses nothing up."""

    WIDTH = 52

    def __init__(self, devices: Devices, code: str) -> None:
        super().__init__()
        self._devices, self._code = devices, code
        self.path = DEVICE_PATH + code

    def heading(self) -> str:
        return _("Another device")

    def blocks(self) -> list[Block]:
        folder, way_on = self._devices.folder_for(self._code), Button(_("Continue"), self.close)
        if not folder:
            how = _("Make a new one on your first device: Menu, Settings, Another device.")
            return [Title(_("This link no longer works.")), Paragraph(how, centred=True), way_on]
        if folder == self._devices.whose(self.app)[0]:
            here = _("Your games are here already. Open this link on your other device.")
            return [Paragraph(here, centred=True), way_on]
        warning = _("Only if you made this link yourself: its maker can see what you play.")
        blocks: list[Block] = [Title(_("Bring your games here?")), Paragraph(warning, centred=True)]
        if self.app.settings.store.has_progress():
            kept = _("What you have played here is kept, under Settings, Another device.")
            blocks.append(Paragraph(kept, Ink.SOFT, centred=True))
        accept = Button(_("Bring them here"), self._accept, main=True)
        return [*blocks, accept, Button(_("Not now"), self.close)]

    def _accept(self) -> None:
        if folder := self._devices.folder_for(self._code):
            self._devices.turn_to(self, folder, self._code)
