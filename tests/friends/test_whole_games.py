"""Whole matches between real terminals and real browsers, on loopback."""

from contextlib import ExitStack, closing
from time import monotonic
from urllib.parse import urljoin

import pytest
import segno

from tests.friends.players import LINK, AtTerminal, Person, check_histories, play_match, watch
from tests.pty_driver import needs_pty
from tests.web.conftest import browser, device, server  # noqa: F401
from tests.web.serving import Visitor
from tests.web.tabs import BETWEEN_TAPS, DESKTOP, PHONE, Tab
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.web.visitors.cookies import COOKIE

pytestmark = [pytest.mark.slow, needs_pty]

HOST = ("host", "--host", "127.0.0.1", "--port", "0", "--rules", "traditional", "--name", "Ada")
MIDDLE_OF = """wanted => {
    const box = document.querySelector(wanted)?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


class InChromium(Person):
    """On a phone it taps, and otherwise it clicks."""

    _tapped = 0

    def __init__(self, context, home, url, touch, visitor=None):
        visitor = visitor or Visitor(home).returning()
        super().__init__(visitor.folder)
        context.add_cookies([{"name": COOKIE, "value": visitor.cookie, "url": urljoin(url, "/")}])
        self.tab, self.text, self._touch = Tab(context, url, "en"), "", touch

    def look(self):
        self.text = self.tab.text()

    def go_on(self):
        card = ".hand button:not([aria-disabled])"
        wanted = card if self.has_turn else ".command.first"
        self.tab.page.wait_for_timeout(max(0, BETWEEN_TAPS - 1000 * (monotonic() - self._tapped)))
        if place := self.tab.page.evaluate(MIDDLE_OF, wanted):
            page = self.tab.page
            (page.touchscreen.tap if self._touch else page.mouse.click)(*place)
            self._tapped = monotonic()

    def click(self, label):
        self.tab.page.wait_for_timeout(BETWEEN_TAPS)
        self.tab.button(label).click(force=True)  # the arrows of a choice lie over it


def check_match(one, other, names):
    deals = check_histories(one, other)
    assert len(deals) >= 2 and deals[-1].match_outcome
    assert all(deal.played == 40 and deal.match_id == deals[0].match_id for deal in deals)
    assert [person.history()[0].opponent for person in (other, one)] == names


def hosting(stack, home):
    host = stack.enter_context(closing(AtTerminal(home, *HOST)))
    watch([host], lambda: LINK.search(host.text))
    return host, LINK.search(host.text)[0]


def test_terminal_and_terminal(tmp_path):
    with ExitStack() as stack:
        host, link = hosting(stack, tmp_path / "host")
        command = ("join", link, "--name", "[b]\x1b[2J<i>")
        guest = stack.enter_context(closing(AtTerminal(tmp_path / "guest", *command)))
        play_match([host, guest])
        assert "[b][2J<i>" in host.text and b"\x1b[2J<i>" not in host.game.raw
        guest.game.press("r")
        watch([host, guest], lambda: "Review" in guest.game.lines[0])
        host.game.press("q")
        assert (host.game.wait(), host.game.leftovers()) == (0, [])
    check_match(host, guest, ["friend:Ada", "friend:[b][2J<i>"])


def test_terminal_and_phone(home, device):  # noqa: F811
    with ExitStack() as stack:
        host, link = hosting(stack, home)
        with host.kept_reading():
            guest = InChromium(device(PHONE, "en"), home, link, touch=True)
            guest.tab.reads("{name} invites you to play Tressette.", name="Ada")
            guest.tab.page.get_by_role("textbox").fill("علي")
        play_match([host, guest])
        with host.kept_reading():
            host.go_on()
            guest.tab.reads("{name} asks for a rematch.", name="Ada")
            assert "Your turn" in guest.tab.page.title()
            guest.click("Review")
        watch([host, guest], lambda: "Result of the deal" not in guest.text)
        assert guest.tab.errors == []
    check_match(host, guest, ["friend:Ada", "friend:علي"])


def test_browser_and_browser(home, server, device):  # noqa: F811
    context = device(DESKTOP, "en", permissions=["clipboard-read", "clipboard-write"])
    host = InChromium(context, home, server.url, touch=False)
    for label in ("Menu", "Play a friend", "Rules"):
        host.click(label)
    host.tab.page.get_by_role("textbox").fill("<img src=x>")
    for label in ("Invite a friend", "Copy"):
        host.click(label)
    link = host.tab.until(lambda: host.tab.page.evaluate("navigator.clipboard.readText()"))
    guest = InChromium(device(PHONE, "en"), home, link, touch=True)
    guest.tab.reads("{name} invites you to play Tressette.", name="<img src=x>")
    play_match([host, guest])
    assert host.tab.errors == guest.tab.errors == []
    check_match(host, guest, ["friend:<img src=x>", "friend:"])
    late = Tab(device(PHONE, "it"), link, "it")
    late.reads("This invitation has already been used. Ask for a new one.")


def test_the_squares_on_an_80_by_24_terminal_are_the_links_code_and_no_gap_splits_two(home):
    with ExitStack() as stack:
        host, link = hosting(stack, home)
        watch([host], lambda: "Quit" in host.text)
    marks = {Ink.PAPER.value[0][1:]: 0, Ink.PRINT.value[0][1:]: 1}
    rows = [[host.game.screen.buffer[y][x] for x in range(80)] for y in range(24)]
    rows = [cells for row in rows if (cells := [cell for cell in row if cell.bg in marks])]
    shown = [[marks[c.fg if c.data == h else c.bg] for c in row] for row in rows for h in "▀▄"]
    code = [[*row] for row in segno.make_qr(link).matrix_iter(border=4)]
    assert shown[: len(code)] == code
    # In a font whose half blocks stop short of the cell's edge, the background shows there.
    for y, row in enumerate(rows[1:-1], 1):
        for x, cell in enumerate(row):
            above, top, low, below = (shown[2 * y + step][x] for step in (-1, 0, 1, 2))
            stripes = {"▀": above == top, "▄": below == low}
            assert not stripes.get(cell.data) or all(stripes.values())
