"""In Chromium: moving to another phone, being called to the table, and sharing the day's deal."""

from urllib.parse import urlsplit

import pytest

from tests.sittings import OpenSitting
from tests.web.serving import Visitor, serve
from tests.web.tabs import PHONE, Tab
from tressette_tui.game import StartOptions

pytestmark = pytest.mark.slow

# A headless browser has no screen to keep on, no tray, and no tab in the background.
WATCH = """
window.seen = { notified: [], locks: 0, vibrated: [] };
window.away = false;
Object.defineProperty(document, "hidden", { get: () => away });
document.hasFocus = () => !away;
Object.defineProperty(Notification, "permission", { get: () => "granted" });
ServiceWorkerRegistration.prototype.showNotification = async (title) => seen.notified.push(title);
navigator.wakeLock.request = async () => (seen.locks++, { release: () => seen.locks-- });
navigator.vibrate = (pattern) => seen.vibrated.push(pattern);
window.hide = (hidden) => { away = hidden; document.dispatchEvent(new Event("visibilitychange")); };
"""


def hand(tab):
    cards = tab.page.locator(".hand [data-card]")
    return cards.evaluate_all("cards => cards.map((card) => card.dataset.card)")


@pytest.mark.parametrize("language", ["ar", "it"])
def test_a_player_changes_phones_and_a_kill_loses_neither_ones_games(home, device, language):
    first, second = Visitor(home).returning(cards=2), Visitor(home).returning(number=8, cards=2)
    with serve() as server:
        old = Tab(device(PHONE, language), server.url, language, first)
        cards = old.until(lambda: hand(old))
        for label in ("Menu", "Settings", "Another device", "Make a link"):
            old.press(label)
        link = old.page.locator(".url").text_content()
        old.photograph(f"device-link-{language}")
        new = Tab(device(PHONE, language), link, language, second)
        new.reads("Bring your games here?")
        new.photograph(f"device-accept-{language}")
        new.press("Bring them here")
        old.is_told("Your game is open in another tab or on another device.")
        server.process.kill()
    with serve(server.port):
        new.page.goto(link)
        new.reads("This link no longer works.")
        new.photograph(f"device-used-{language}")
        new.press("Continue")
        new.until(lambda: hand(new) == cards)
        for label in ("Menu", "Settings", "Another device"):
            new.press(label)
        new.reads("Also in this browser")
        new.photograph(f"device-others-{language}")
        with new.page.expect_event("load"):
            new.press("Your other games")
        assert new.until(lambda: hand(new)) != cards


def test_a_host_in_a_hidden_tab_is_called_and_then_keeps_the_screen_on(server, device):
    phone = device(PHONE, "en")
    phone.add_init_script(WATCH)
    host = Tab(phone, server.url, "en")
    for label in ("Menu", "Play a friend", "Invite a friend"):
        host.press(label)
    link = host.page.locator(".url").text_content()
    icon = host.page.locator("link[rel=icon]")
    assert (host.page.title(), icon.get_attribute("href")) == ("Tressette", "/static/icon.svg")
    host.page.evaluate("hide(true)")
    Tab(device(PHONE, "en"), server.url + urlsplit(link).path, "en").press("Sit down")
    seen = host.until(lambda: host.page.evaluate("seen.notified.length && seen"))
    assert seen["vibrated"] and not seen["locks"] and host.page.title().startswith("●")
    assert icon.get_attribute("href") == "/static/icon-turn.svg"
    host.page.evaluate("hide(false)")
    host.until(lambda: host.page.evaluate("seen.locks") == 1)
    assert host.errors == []


def test_the_deal_of_the_day_is_shared_as_a_line_and_a_link(home, server, device):
    def play_it(store):
        sitting = OpenSitting(store, StartOptions("heuristic", number=7))
        sitting.play_daily(store.today())
        for _ in range(40):
            sitting.play(sitting.deal.view(sitting.deal.turn).legal[0])

    phone = device(PHONE, "ar")
    phone.add_init_script("navigator.share = async (shared) => (window.shared = shared)")
    tab = Tab(phone, f"{server.url}/daily", "ar", Visitor(home).with_store(play_it))
    tab.press("Share")
    tab.photograph("daily-ar")
    line, link = tab.until(lambda: tab.page.evaluate("window.shared"))["text"].splitlines()
    assert ("○" in line or "●" in line) and link == f"{server.url}/daily"
