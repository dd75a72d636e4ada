"""Every screen in Chromium at five sizes. TRESSETTE_SCREENSHOTS names a folder for pictures."""

import asyncio
import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.screens.tours.friends import NAME
from tests.screens.walk import screens_to_walk
from tests.web.gallery import NOT_FOR_VISITORS, Sight, sights, text_of
from tests.web.serving import Visitor
from tests.web.sockets import descendants, small_server
from tests.web.tabs import photograph
from tressette_tui.screens.pages.page import Page
from tressette_tui.web.html.elements import element
from tressette_tui.web.visitors.devices import AcceptPage, OfferPage

pytestmark = pytest.mark.slow

FAULTS = Path(__file__).with_name("layout_faults.js").read_text("utf-8")
LAY_OUT = """async (trees) => {
  const { patch } = await import("/static/elements.js");
  return JSON.parse(trees).map((tree) => {
    patch(document.getElementById("screen"), [tree]);
    return (FAULTS)();
  });
}""".replace("FAULTS", FAULTS)
SIZES = [(320, 568), (390, 844), (844, 390), (1280, 800), (640, 400)]  # the last is 200% zoom
OF_EACH_SCREEN = 6
# A browser has its own ways for these.
ONLY_IN_A_TERMINAL = "Scorri, Scegli, Apri, Cambia, Invio, Esc, scrivilo qui"


async def device_sights(language):
    """No tour reaches these pages, since they need a server."""
    found = []

    def note(screen, page):
        found.append(Sight(screen, dict.fromkeys((False, True), page.tree), []))

    with TemporaryDirectory() as name:
        old = Visitor(Path(name)).returning(cards=2)
        new = Visitor(Path(name)).returning(cards=2, **{"player-name": NAME})
        async with small_server(Path(name)) as client:
            visit = partial(client.open, Accept_Language=language)
            link = await (page := await visit(old.cookie)).device_link()
            note(OfferPage, page)
            await (page := await visit(new.cookie, f"path={link}")).reads("Bring them here")
            note(AcceptPage, page)
            await page.press("Bring them here")
            await page.ending()
            await (page := await visit(new.cookie, f"path={link}")).reads("Continue")
            note(AcceptPage, page)
            await page.press("Continue", "Menu", "Settings", "Another device")
            await page.until(NAME)
            note(OfferPage, page)
    return found


@cache
def all_sights(language):
    with ThreadPoolExecutor() as thread:  # Playwright has an event loop in this one
        runs = [
            thread.submit(asyncio.run, see(language)).result() for see in (sights, device_sights)
        ]
    return [sight for run in runs for sight in run]


def chosen_trees(language, keys):
    """For each screen, the one with the most text and a few more from across its tours."""
    by_screen = {}
    for sight in all_sights(language):
        by_screen.setdefault(sight.screen.__name__, []).append(sight.trees[keys])
    return {
        name: [
            max(trees, key=lambda tree: len(text_of(tree))),
            *trees[:: -(-len(trees) // OF_EACH_SCREEN)],
        ]
        for name, trees in by_screen.items()
    }


class Easel:
    """The real page, with a socket that shows whatever tree it is given."""

    def __init__(self, device, url, language, width, height):
        self._language, self._numbers = language, count()
        screen = {"viewport": {"width": width, "height": height}, "has_touch": width < 1000}
        self.page = device(screen, language).new_page()
        self.page.route_web_socket("**/ws?*", self._connected)
        self.page.goto(url)
        self.page.wait_for_selector("#deck", state="attached")

    def _connected(self, socket):
        self._socket = socket
        socket.on_message(lambda _: socket.send('["pong"]'))

    def show(self, tree):
        number = next(self._numbers)
        facts = {
            "screen": number,
            "depth": 0,
            "path": "/",
            "language": self._language,
            "title": str(number),
        }
        message = json.dumps(
            ["screen", {**facts, "spoken": "", "still": True, "back": False}, tree]
        )
        for _ in range(100):  # on a busy machine, the page may be between two sockets
            self._socket.send(message)
            if self.page.title() == str(number):
                return
            self.page.wait_for_timeout(100)
        raise AssertionError("the page did not show it")

    def faults_of(self, trees):
        """Each is laid out and never painted, which would take far longer."""
        self.show(trees[0])
        return self.page.evaluate(LAY_OUT, json.dumps(trees))

    def serious_findings(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        found = self.page.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")
        serious = (each for each in found if each["impact"] in ("serious", "critical"))
        return [f"{each['id']}: {each['nodes'][0]['html'][:200]}" for each in serious]


@pytest.mark.parametrize(("width", "height"), SIZES)
@pytest.mark.parametrize("language", ["ar", "it"])
def test_nothing_is_clipped_overlapping_reversed_or_too_small_for_a_thumb(
    server, device, language, width, height
):
    screens = chosen_trees(language, keys=width > 1000 or height == 400)
    easel, faults = Easel(device, server.url, language, width, height), set()
    for name, trees in screens.items():
        for index, found in enumerate(easel.faults_of(trees)):
            faults.update(f"{name} {index}: {fault}" for fault in found)
            if (found or not index) and os.environ.get("TRESSETTE_SCREENSHOTS"):
                easel.show(trees[index])
                photograph(easel.page, f"{language}-{width}-{name}-{index}")
        if (language, width) in (("ar", 390), ("it", 1280)):
            easel.show(trees[0])
            faults.update(f"{name}: {finding}" for finding in easel.serious_findings())
    assert not faults, "\n".join(sorted(faults))


def test_the_checks_find_each_kind_of_fault(server, device):
    easel = Easel(device, server.url, "ar", 320, 568)
    mess = (
        element("p", "", "تحت"),
        element("p", "", "فوق", style="margin-top:-1.4em"),
        element("p", "", "ربح +4"),
        element("p", "", "x" * 99, style="white-space:pre"),
        element("button", style="min-width:0;width:9px"),
    )
    header = element("header", "", element("h1", "", "title"))
    easel.show(element("div", "screen", header, element("main", "page", element("div", "", *mess))))
    found = " ".join([*easel.page.evaluate(FAULTS), *easel.serious_findings()])
    kinds = ("overlaps", "wrong way round", "clipped", "9 by 44 px", "button-name")
    assert [kind for kind in kinds if kind not in found] == []


def test_every_screen_is_shown_and_a_page_loses_none_of_its_words():
    found = all_sights("it")
    unseen = screens_to_walk() - {sight.screen for sight in found}
    assert {kind.__name__ for kind in unseen} <= NOT_FOR_VISITORS
    lost = set()
    for sight in (sight for sight in found if issubclass(sight.screen, Page)):
        tree = sight.trees[True]
        labels = (part[1].get("aria-label", "") for part in descendants(tree))
        shown = " ".join([text_of(tree), *labels, ONLY_IN_A_TERMINAL])
        wanted = re.findall(r"\w{3,}", " ".join(sight.terminal_texts))
        lost.update((sight.screen.__name__, word) for word in wanted if word not in shown)
    assert not lost, sorted(lost)
