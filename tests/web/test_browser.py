"""The game in a real Chromium. TRESSETTE_SCREENSHOTS names a folder to photograph it into."""

import signal

import pytest

from tests.web.screens import find, said
from tests.web.serving import POSIX, Visitor, serve
from tests.web.tabs import DESKTOP, PHONE, Tab, play_a_card
from tressette_tui.engine import Deal
from tressette_tui.storage.places import DATABASE

THUMB = 44  # CSS pixels
WAKE = "document.dispatchEvent(new Event('visibilitychange'))"
ON_ITS_SIDE = {"width": 844, "height": 390}


def asked_only_its_own_server(tab, server):
    own = (f"{server.url}/", f"ws://127.0.0.1:{server.port}/")
    assert any(url.endswith(".woff2") for url in tab.requests)
    assert [url for url in tab.requests if not url.startswith(own)] == []
    assert tab.errors == []


def test_a_whole_deal_by_taps_in_arabic(server, device, home):
    visitor = Visitor(home).returning()
    tab = Tab(device(PHONE, "ar-LY"), server.url, "ar", visitor)
    while not visitor.deal.finished:
        play_a_card(tab, visitor)
    tab.reads("Result of deal number {number}", number=7)
    tab.press("Next deal")
    tab.reads("Trick {number} of {total}", number=1, total=20)
    assert [deal.finished for deal in visitor.deals()] == [False, True]
    assert tab.page.title() == said("Tressette", "ar")
    # These are what keep a phone's keyboard down.
    fields = "all => all.map(field => [field.readOnly, field.inputMode])"
    assert tab.page.locator("textarea, input").evaluate_all(fields) == [[True, "none"]]
    asked_only_its_own_server(tab, server)


def test_a_whole_deal_by_keys_with_a_reload_in_the_middle(server, device, home):
    visitor = Visitor(home).returning()
    tab = Tab(device(DESKTOP, "en-GB"), server.url, "en", visitor)
    for _ in range(8):
        play_a_card(tab, visitor, by_key=True)
    tab.photograph("desktop")
    before = visitor.deal
    tab.page.reload()
    tab.reads("Trick {number} of {total}", number=9, total=20)
    assert visitor.deal == before
    while not visitor.deal.finished:
        play_a_card(tab, visitor, by_key=True)
    tab.reads("Result of deal number {number}", number=7)
    assert len(visitor.deals()) == 1
    asked_only_its_own_server(tab, server)


@pytest.mark.parametrize(("language", "held"), [("ar", "sideways"), ("it", "upright")])
def test_everything_works_by_touch(server, device, home, language, held):
    visitor = Visitor(home).returning(cards=34)
    tab = Tab(device(PHONE, language, device_scale_factor=2), server.url, language, visitor)
    name = f"{language}-{held}"
    if held == "sideways":
        tab.reads("Menu")
        tab.page.set_viewport_size(ON_ITS_SIDE)
        tab.reads("Opponent: {name}", name=said("Heuristic", language))  # only a wide table's
    tab.until(lambda: visitor.deal.turn == 0)
    before = visitor.deal
    hand = before.view(0).hand
    tab.shows(hand)
    # The canvas has the screen's own pixels, neither fewer nor more.
    scales = "all => all.map(canvas => canvas.width / canvas.clientWidth)"
    assert {round(n) for n in tab.page.locator("canvas").evaluate_all(scales)} == {2}
    width, height = tab.cell()
    assert min(7 * width, 3 * height) >= THUMB  # a card is 7 cells wide, a button 3 tall
    tab.photograph(f"{name}-1-table")

    tab.press("Hint")
    hint = said("Hint: {card}.", language, card="|").split("|")[0].strip()
    tab.until(lambda: find(tab.lines(), hint))
    tab.photograph(f"{name}-2-hint")

    play_a_card(tab, visitor)
    tab.press("Undo")
    tab.until(lambda: visitor.deal == before)
    tab.shows(hand)
    tab.photograph(f"{name}-3-undo")

    tab.press("Names")
    tab.naming = "italian" if tab.naming == "arabic" else "arabic"
    tab.shows(hand)
    tab.photograph(f"{name}-4-names")

    tab.press("Menu")
    tab.reads("Language")
    tab.photograph(f"{name}-5-menu")
    tab.press("Back")

    while not visitor.deal.finished:
        play_a_card(tab, visitor)
    tab.reads("Result of deal number {number}", number=7)
    tab.photograph(f"{name}-6-result")

    tab.press("Review")
    tab.reads("Luck or play?")
    tab.reads("Your chance of winning")
    tab.photograph(f"{name}-7-review")
    tab.swipe_up(170)
    tab.until(lambda: not find(tab.lines(), said("Your chance of winning", language)))
    asked_only_its_own_server(tab, server)


def test_two_new_visitors_are_kept_apart_from_each_other_and_the_host(server, device, home):
    tabs = [Tab(device(DESKTOP, locale), server.url, locale) for locale in ("it", "en")]
    one, other = (Visitor(home, tab.page.context.cookies()[0]["value"]) for tab in tabs)
    for tab in tabs:
        tab.reads("Your turn: lead any card.")
    assert one.deal.deck != other.deal.deck
    tabs[0].until(lambda: tabs[0].page.keyboard.press("1") or one.deal.plays)
    tabs[1].shows(other.deal.view(0).hand)
    assert (len(one.deals()), len(other.deals()), other.deal.plays) == (1, 1, ())
    assert not (home / DATABASE).exists()
    assert tabs[0].page.evaluate("document.cookie") == ""

    tabs[0].page.close()
    tabs[1].until(lambda: len(server.games()) == 1)


def test_a_second_tab_takes_the_game_and_the_first_can_take_it_back(server, device, home):
    visitor, phone = Visitor(home).returning(), device(PHONE, "it")
    hand = Deal.numbered(7).view(0).hand
    first = Tab(phone, server.url, "it", visitor)
    first.shows(hand)
    second = Tab(phone, server.url, "it")
    first.is_told("Your game is open in another tab.")
    first.photograph("notice-it")
    second.shows(hand)
    first.page.get_by_role("button").tap()
    second.is_told("Your game is open in another tab.")
    first.shows(hand)


@POSIX
def test_a_waking_phone_finds_its_game_and_waits_in_the_language_chosen_in_the_menu(device, home):
    visitor = Visitor(home).returning()
    with serve() as server:
        tab = Tab(device(PHONE, "it"), server.url, "it", visitor)
        play_a_card(tab, visitor)
        tab.press("Menu")
        tab.press("Language")
        tab.language = "ar"
        tab.reads("Language")
        # A server that says nothing is what a socket looks like after a long sleep.
        server.process.send_signal(signal.SIGSTOP)
        try:
            tab.page.evaluate(WAKE)
            tab.is_told("The connection was lost. Trying again…")
        finally:
            server.process.send_signal(signal.SIGCONT)
        tab.page.evaluate(WAKE)
        tab.reads("Trick {number} of {total}", number=2, total=20)
    tab.is_told("The server has been stopped. Your game will be here when it starts again.")
    tab.photograph("notice-ar")
