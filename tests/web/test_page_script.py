"""In Chromium: Back, reloading an invitation, passing a link on, and the keyboard on a page."""

from urllib.parse import urlsplit

import pytest

from tests.web.tabs import DESKTOP, PHONE, Tab

pytestmark = pytest.mark.slow

# Only the browser's own button skips entries, so this notes what would make it do so.
WATCH = """
window.untapped = 0;
let tapped = false;
addEventListener("click", () => (tapped = true), true);
addEventListener("popstate", () => (tapped = false), true);
const push = history.pushState.bind(history);
history.pushState = (...all) => { untapped += !tapped; push(...all); };
"""


def invited(server, device):
    phone = device(PHONE, "en")
    phone.add_init_script(WATCH)
    url = phone.request.post(f"{server.url}/api/tables", data={"name": "Ada"}).json()["invitation"]
    tab = Tab(phone, server.url + urlsplit(url).path, "en")
    tab.until(lambda: "Ada invites you" in tab.text())
    return tab


def test_an_invitation_keeps_its_address_until_the_guest_has_sat_down(server, device):
    tab = invited(server, device)
    tab.page.reload()
    tab.until(lambda: "Ada invites you" in tab.text())
    assert urlsplit(tab.page.url).path.startswith("/j/")
    tab.press("Sit down")
    tab.until(lambda: urlsplit(tab.page.url).path == "/")


def test_back_at_a_friends_table_never_adds_an_entry_that_chromium_would_skip(server, device):
    tab = invited(server, device)
    tab.press("Sit down")
    for text in ("Trick 1 of 20", "Leave it for later") * 2:
        tab.until(lambda: text in tab.text() and tab.page.evaluate("history.state"))  # noqa: B023
        tab.page.evaluate("history.back()")
    tab.until(lambda: "Trick 1 of 20" in tab.text())
    assert tab.page.evaluate("untapped") == 0


def test_without_https_a_link_can_be_copied_and_share_is_not_offered(server, device):
    phone = device(PHONE, "en")
    phone.add_init_script("delete Navigator.prototype.share; delete Navigator.prototype.clipboard")
    tab = Tab(phone, server.url, "en")
    for label in ("Menu", "Play a friend", "Invite a friend", "Copy"):
        tab.press(label)
    assert tab.page.locator("[data-share]").is_hidden()
    link = tab.page.locator(".url").text_content()
    tab.page.evaluate("document.body.append(document.createElement('textarea'))")
    tab.page.focus("textarea")
    tab.page.keyboard.press("Control+V")
    assert "/j/" in link and tab.page.input_value("textarea") == link


def test_tab_and_the_arrows_move_one_selection(server, device):
    tab = Tab(device(DESKTOP, "en"), server.url, "en")
    tab.reads("Your hand")
    tab.page.keyboard.press("m")
    tab.reads("History")
    both = tab.page.locator(".selected:focus")
    steps = [("Tab", "New deal"), ("Tab", "Play a friend"), ("ArrowDown", "Learn")]
    for key, label in [*steps, ("Tab", "The book"), ("ArrowUp", "Learn")]:
        tab.page.keyboard.press(key)
        tab.until(lambda: both.all_text_contents() == [label])  # noqa: B023
