"""The table in a real Chromium: taps at bad moments, zoom, forced colours, keys and sound."""

import random

import pytest

from tests.web.serving import Visitor
from tests.web.tabs import DESKTOP, PHONE, Tab, play_a_card

pytestmark = pytest.mark.slow

PLAYABLE = ".hand button:not([aria-disabled])"
NOTE_AIMS = """
    window.aims = [];
    addEventListener("pointerdown", ({ target }) => aims.push(target.closest("[data-tap]")?.dataset.tap), true);
"""  # noqa: E501
BOXES = "all => [...document.querySelectorAll(all)].map(e => e.getBoundingClientRect().toJSON())"


def at_the_table(server, context, visitor, language="en"):
    tab = Tab(context, server.url, language, visitor)
    tab.until(tab.page.locator(PLAYABLE).count)
    return tab


def boxes(tab, selector):
    return tab.page.evaluate(BOXES, selector)


@pytest.mark.parametrize("seed", [1, 2])
def test_double_taps_at_random_moments_play_only_cards_that_were_under_the_finger(
    server, device, home, seed
):
    chance, visitor = random.Random(seed), Visitor(home).returning(number=seed, speed="fast")
    tab = at_the_table(server, device(PHONE, "en"), visitor)
    page, places = tab.page, boxes(tab, ".hand .place")
    page.evaluate(NOTE_AIMS)
    tools = page.context.new_cdp_session(page)

    def touch(x, y):
        tools.send(
            "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
        )
        page.wait_for_timeout(chance.choice([10, 60, 250]))
        tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def own_cards():
        deal = visitor.deals()[-1].deal
        led = [deal.led] if deal.led and deal.leader == 0 else []
        return [*(trick.card_of(0) for trick in deal.tricks), *led]

    aimed = set()
    for _ in range(600):
        before = own_cards()
        if len(before) == 20:
            break
        assert boxes(tab, ".hand .place") == places
        # Mostly at a card that is bright now, though it may have gone by the time of the tap.
        box = chance.choice((chance.random() < 0.8 and boxes(tab, PLAYABLE)) or places)
        page.wait_for_timeout(chance.uniform(0, 500))
        touch(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(chance.uniform(20, 150))
        touch(box["x"] + box["width"] / 2 + 3, box["y"] + box["height"] / 2 - 2)
        earlier, aimed = aimed, {*page.evaluate("aims.splice(0)")}
        # The card of the double tap before may have been saved only now.
        assert {*own_cards()[len(before) :]} <= aimed | earlier
    assert len(own_cards()) == 20


def test_a_card_that_comes_under_a_resting_finger_is_not_played(server, device, home):
    visitor = Visitor(home).returning()
    tab = at_the_table(server, device(DESKTOP, "en"), visitor)
    tab.page.locator(".hand button").last.hover()
    tab.page.mouse.down()
    play_a_card(tab, visitor, by_key=True)
    tab.until(tab.page.locator(PLAYABLE).count)
    played = visitor.deal.plays
    tab.page.wait_for_timeout(600)
    tab.page.mouse.up()
    tab.page.wait_for_timeout(600)
    assert visitor.deal.plays == played


@pytest.mark.parametrize("size", [(195, 375), (640, 360), (160, 284)], ids=str)
def test_every_card_is_in_reach_at_twice_the_zoom(server, device, home, size):
    screen = PHONE | {"viewport": {"width": size[0], "height": size[1]}}
    visitor = Visitor(home).returning()
    tab = at_the_table(server, device(screen, "it"), visitor, "it")
    for card in tab.page.locator(".hand button").all():
        card.click(trial=True, timeout=5000)  # it scrolls there, and fails if the card is covered
    places = boxes(tab, ".hand button")
    assert len(places) == 10
    assert all(box["left"] >= 0 and box["right"] <= size[0] for box in places)
    assert all(box["width"] >= 24 for box in places)


def test_the_score_has_its_bars_in_forced_colours(server, device, home):
    visitor = Visitor(home).returning(cards=12)
    tab = at_the_table(server, device(PHONE, "en", forced_colors="active"), visitor)
    colours = tab.page.locator(".way").first.evaluate(
        "way => [getComputedStyle(way, '::before'), getComputedStyle(way.closest('main'))]"
        ".map(style => style.backgroundColor.match(/\\d+/g).slice(0, 3).join())"
    )
    assert colours[0] != colours[1]


def test_tab_and_the_arrows_move_one_selection(server, device, home):
    visitor = Visitor(home).returning()
    tab = at_the_table(server, device(DESKTOP, "en"), visitor)
    hand, keyboard = visitor.deal.hand(0), tab.page.keyboard

    def selects(card):
        tab.until(tab.page.locator(f'.lifted:focus[data-tap="{card}"]').count)

    while not tab.card(hand[2]).evaluate("card => card === document.activeElement"):
        keyboard.press("Tab")
    selects(hand[2])
    keyboard.press("ArrowRight")
    selects(hand[3])
    keyboard.press("Tab")
    selects(hand[4])
    keyboard.press("Enter")
    assert tab.until(lambda: visitor.deal.plays)[0] == hand[4]


@pytest.mark.parametrize("sound", ["on", "off"])
def test_a_card_is_heard_and_felt_unless_that_is_switched_off(server, device, home, sound):
    visitor = Visitor(home).returning(speed="fast", sound=sound)
    tab = at_the_table(server, device(PHONE, "en"), visitor)
    tab.page.evaluate("""() => {
        window.noticed = new Set();
        navigator.vibrate = () => noticed.add("vibration");
        AudioBufferSourceNode.prototype.start = () => noticed.add("sound");
    }""")
    play_a_card(tab, visitor)
    tab.reads("Trick {number} of {total}", number=2, total=20)
    noticed = tab.page.evaluate("[...noticed].sort()")
    assert noticed == (["sound", "vibration"] if sound == "on" else [])
    assert tab.errors == []
