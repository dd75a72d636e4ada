"""The game in a real Chromium."""

import re
import signal
import time

import pytest

from tests.web.serving import POSIX, Visitor, serve
from tests.web.tabs import BETWEEN_TAPS, DESKTOP, PHONE, Tab, in_language, play_a_card, said
from tressette_tui.engine import Deal
from tressette_tui.storage.places import DATABASE
from tressette_tui.text.names import card_name
from tressette_tui.web import addresses

pytestmark = pytest.mark.slow

TRICK = "Trick {number} of {total}"
LOST = "The connection was lost. Trying again…"
NO_SOCKETS = "WebSocket = class { constructor() { setTimeout(() => this.onclose({})) } close() {} }"
LOADED = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def asked_only_its_own_server(tab, server):
    own = (f"{server.url}/", f"ws://127.0.0.1:{server.port}/")
    assert any(url.endswith("cards.svg") for url in tab.requests)
    assert [url for url in tab.requests if not url.startswith(own)] == []
    assert tab.errors == []


def test_a_whole_deal_by_taps_in_arabic(server, device, home):
    visitor = Visitor(home).returning()
    tab = Tab(device(PHONE, "ar-LY"), server.url, "ar", visitor)
    while not visitor.deal.finished:
        play_a_card(tab, visitor)
    tab.press("Next deal")
    tab.reads(TRICK, number=1, total=20)
    assert [deal.finished for deal in visitor.deals()] == [False, True]
    assert tab.page.title() == said("Tressette", "ar")
    assert 10_000 < tab.page.evaluate(LOADED) < 150_000
    asked_only_its_own_server(tab, server)


def test_a_whole_deal_by_keys_alone(server, device, home):
    visitor = Visitor(home).returning()
    tab = Tab(device(DESKTOP, "en-GB"), server.url, "en", visitor)
    keyboard = tab.page.keyboard
    tab.reads(TRICK, number=1, total=20)
    keyboard.press("?")
    tab.reads("The suits")
    keyboard.press("b")
    tab.reads("Cash a safe ace")
    keyboard.press("PageDown")
    tab.until(lambda: tab.page.locator("main").evaluate("page => page.scrollTop"))
    keyboard.press("Escape")
    tab.reads("The suits")
    tab.page.wait_for_timeout(2 * BETWEEN_TAPS)  # sooner, it could be a key that is held
    keyboard.press("Escape")
    tab.reads(TRICK, number=1, total=20)

    hand = visitor.deal.view(0).hand
    while not tab.card(hand[2]).evaluate("card => card === document.activeElement"):
        keyboard.press("Tab")
    keyboard.press("Enter")
    tab.reads(TRICK, number=2, total=20)
    assert visitor.deal.plays[0] == hand[2]

    while not visitor.deal.finished:
        play_a_card(tab, visitor, by_key=True)
    tab.reads("Next deal")
    keyboard.press("Enter")
    tab.reads(TRICK, number=1, total=20)
    asked_only_its_own_server(tab, server)


def test_a_whole_deal_through_the_accessibility_tree_alone(server, device, home):
    visitor = Visitor(home).returning()
    tab = Tab(device(PHONE, "it"), server.url, "it", visitor)
    tools = tab.page.context.new_cdp_session(tab.page)
    a_card = re.compile(r"\w+ di (denari|coppe|spade|bastoni)")

    def nodes(role):
        tree = tools.send("Accessibility.getFullAXTree")["nodes"]
        return [node for node in tree if not node["ignored"] and node["role"]["value"] == role]

    def usable(pattern):
        buttons = (node for node in nodes("button") if re.match(pattern, node["name"]["value"]))
        return [b for b in buttons if all(p["name"] != "disabled" for p in b["properties"])]

    def announced():
        (status,) = nodes("status")
        texts = (node for node in nodes("StaticText") if node["parentId"] == status["nodeId"])
        return "".join(node["name"]["value"] for node in texts)

    def activate(node):
        found = tools.send("DOM.resolveNode", {"backendNodeId": node["backendDOMNodeId"]})
        click = "function () { this.focus(); this.click(); }"
        call = {"objectId": found["object"]["objectId"], "functionDeclaration": click}
        tools.send("Runtime.callFunctionOn", call)

    chosen, heard = [], []
    for number in range(1, 21):
        heading = said(TRICK, "it", number=number, total=20)
        tab.until(lambda: heading in [h["name"]["value"] for h in nodes("heading")])  # noqa: B023
        card = tab.until(lambda: usable(a_card))[0]
        chosen.append(a_card.match(card["name"]["value"])[0])
        heard.append(announced())
        tab.page.wait_for_timeout(BETWEEN_TAPS)
        activate(card)
    tab.until(lambda: usable(said("Next deal", "it")))

    for trick, name, words in zip(visitor.deal.tricks, chosen, heard, strict=True):
        assert in_language("it", card_name, trick.card_of(0)) == name
        assert "Tocca a te" in words
        assert trick.leader == 0 or in_language("it", card_name, trick.lead) in words


def test_back_closes_each_page_after_a_reload_too(server, device, home):
    visitor = Visitor(home).returning(cards=38)
    tab = Tab(device(PHONE, "en"), server.url, "en", visitor)
    page = tab.page

    def reloads(text):
        tab.until(lambda: text in tab.text())
        heading = page.locator("h1").first.text_content()
        page.reload()
        tab.until(lambda: text in tab.text() and not tab.notice())
        assert page.locator("h1").first.text_content() == heading

    def back_to(text):
        page.evaluate("history.back()")
        tab.until(lambda: text in tab.text())

    tab.until(page.locator(".hand button").is_enabled)
    reloads("Trick 20")
    tab.press("Help")
    reloads("The suits")
    tab.press("Learn")
    reloads("Deal of the day")
    tab.press("Lessons")
    reloads("The maxims")
    for text in ("Deal of the day", "The suits", "Trick 20"):
        back_to(text)
    tab.press("Menu")
    reloads("Language")
    tab.press("New deal")
    reloads("Leave this deal?")
    back_to("Language")
    tab.press("History")
    reloads("newest first")
    tab.press("Back")
    tab.reads("Language")
    back_to("Trick 20")
    play_a_card(tab, visitor)
    reloads("Next deal")
    tab.press("Details")
    reloads("Thirds from")
    tab.press("Step through")
    reloads("Trick 1 of")
    back_to("Thirds from")
    back_to("Next deal")
    tab.press("Review")
    reloads("Try again")
    tab.press("Try again")
    reloads("Your hand")
    asked_only_its_own_server(tab, server)


@pytest.mark.parametrize(("preference", "moves"), [("no-preference", True), ("reduce", False)])
def test_cards_move_unless_the_device_asks_for_less_motion(server, device, home, preference, moves):
    visitor = Visitor(home).returning(speed="fast")
    tab = Tab(device(PHONE, "en", reduced_motion=preference), server.url, "en", visitor)
    tab.page.evaluate("window.moved = 0; addEventListener('animationstart', () => moved++)")
    play_a_card(tab, visitor)
    tab.reads(TRICK, number=2, total=20)
    assert bool(tab.page.evaluate("moved")) is moves


def test_two_new_visitors_are_kept_apart_from_each_other_and_the_host(server, device, home):
    tabs = [Tab(device(DESKTOP, locale), server.url, locale) for locale in ("it", "en")]
    one, other = (Visitor(home, tab.page.context.cookies()[0]["value"]) for tab in tabs)
    for tab in tabs:
        tab.reads("Your turn: lead any card.")
    assert one.deal.deck != other.deal.deck
    tabs[0].page.wait_for_timeout(BETWEEN_TAPS)
    play_a_card(tabs[0], one, by_key=True)
    assert (len(one.deals()), len(other.deals()), other.deal.plays) == (1, 1, ())
    assert not (home / DATABASE).exists()
    assert tabs[0].page.evaluate("document.cookie") == ""


def test_a_second_tab_takes_the_game_and_the_first_can_take_it_back(server, device, home):
    visitor, phone = Visitor(home).returning(), device(PHONE, "it")
    first = Tab(phone, server.url, "it", visitor)
    first.reads(TRICK, number=1, total=20)
    second = Tab(phone, server.url, "it")
    first.is_told("Your game is open in another tab or on another device.")
    first.photograph("notice-it")
    first.press("Back to the table")
    second.is_told("Your game is open in another tab or on another device.")
    first.reads(TRICK, number=1, total=20)


def test_an_invitation_survives_a_reload_and_opens_in_another_browser(server, device):
    laid = device(PHONE, "en").request.post(f"{server.url}/api/tables", data={"name": "Salem"})
    link = laid.json()["invitation"]
    first = Tab(device(PHONE, "en"), link, "en")
    first.reads("Sit down")
    first.page.reload()
    first.reads("Sit down")
    assert first.page.url == link
    second = Tab(device(PHONE, "it"), first.page.url, "it")
    second.press("Sit down")
    second.until(lambda: second.page.url == f"{server.url}/")


def test_the_page_sends_its_time_zone(server, device):
    tab = Tab(device(PHONE, "en", timezone_id="Africa/Tripoli"), server.url, "en")
    tab.until(tab.text)
    assert any("zone=Africa%2FTripoli" in url for url in tab.requests)


def test_a_browser_that_gets_no_socket_at_a_number_is_offered_the_computers_name(server, device):
    phone, named = device(PHONE, "ar"), f"{addresses.local_name()}:{server.port}"
    phone.add_init_script(NO_SOCKETS)
    phone.route(f"http://{named}/**", lambda route: route.fulfill(body="found"))
    tab = Tab(phone, f"{server.url}/j/abc", "ar")
    tab.is_told("This browser cannot connect to that address. Try this one:")
    tab.photograph("by-name-ar")
    tab.page.get_by_role("button", name=named).click()
    tab.page.wait_for_url(f"http://{named}/j/abc")


@POSIX
def test_a_silent_network_shows_within_five_seconds_and_its_taps_are_dropped(device, home):
    visitor = Visitor(home).returning()
    with serve() as server:
        tab = Tab(device(PHONE, "it"), server.url, "it", visitor)
        tab.press("Menu")
        tab.tap(tab.button("Language").locator(".value"))
        tab.language = "ar"
        tab.press("Back")
        tab.reads(TRICK, number=1, total=20)
        server.process.send_signal(signal.SIGSTOP)  # what is sent now is delivered much later
        try:
            stopped = time.monotonic()
            tab.tap(tab.card(Deal.numbered(7).hand(0)[0]))
            tab.is_told(LOST)
            print(f"shown after {time.monotonic() - stopped:.1f} s")
        finally:
            server.process.send_signal(signal.SIGCONT)
        tab.reads(TRICK, number=1, total=20)
        assert visitor.deal.plays == ()
        play_a_card(tab, visitor)
    tab.is_told("The server has been stopped. Your game will be here when it starts again.")
    tab.photograph("notice-ar")
    sockets = [url for url in tab.requests if url.startswith("ws")]
    tab.until(lambda: tab.requests[-1] == f"{server.url}/")
    assert [url for url in tab.requests if url.startswith("ws")] == sockets
    with serve(server.port):
        tab.reads(TRICK, number=2, total=20)
