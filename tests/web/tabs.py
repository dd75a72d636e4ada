"""A tab of a real browser, used as a person uses it."""

import os
import re
import shutil
import time
from contextvars import Context
from pathlib import Path

from tressette_tui.text.catalogue import FixedReader, _, read_as
from tressette_tui.text.names import card_name
from tressette_tui.web.visitors.cookies import COOKIE

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PATIENCE = 30
BETWEEN_TAPS = 520  # milliseconds: sooner, a tap on the same spot is half of a double tap


def chromium():
    """How to launch the system's Chromium, or None if there is none."""
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    path = os.environ.get("TRESSETTE_CHROMIUM") or next(filter(None, found), None)
    # It looks up no name, so not even the browser's own services are called.
    flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu"]
    return path and {"executable_path": path, "args": flags}


def in_language(language, function, *arguments, **places):
    context = Context()
    context.run(read_as, FixedReader(language, "arabic" if language == "ar" else "italian"))
    return context.run(function, *arguments, **places)


def said(message, language, **places):
    return in_language(language, _, message, **places)


def photograph(page, name):
    if folder := os.environ.get("TRESSETTE_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"), animations="disabled")


class Tab:
    def __init__(self, context, url, language, visitor=None):
        if visitor:
            context.add_cookies([{"name": COOKIE, "value": visitor.cookie, "url": url}])
        self.language = language
        self.page = context.new_page()
        self.requests, self.errors = [], []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", lambda socket: self.requests.append(socket.url))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda log: log.type == "error" and self.errors.append(log.text))
        self.page.goto(url)

    def text(self):
        return self.page.locator("#screen").text_content()

    def notice(self):
        text = self.page.locator("#notice p")
        return text.text_content() if text.is_visible() else None

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert time.monotonic() < deadline, (self.text(), self.notice(), self.errors)
            self.page.wait_for_timeout(20)
        return result

    def reads(self, message, **places):
        """Waits for the message, in the tab's language."""
        text = said(message, self.language, **places)
        self.until(lambda: text in self.text() and not self.notice())

    def is_told(self, message):
        self.until(lambda: self.notice() == said(message, self.language))

    def button(self, label):
        name = re.compile(f"^{said(label, self.language)}")
        return self.page.get_by_role("button", name=name).first

    def card(self, card):
        name = in_language(self.language, card_name, card)
        return self.page.get_by_role("button", name=name)

    def tap(self, target):
        """Where it is, as a finger does, even if it cannot be used just now."""
        target.scroll_into_view_if_needed()
        self.page.wait_for_timeout(BETWEEN_TAPS)
        box = target.bounding_box()
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def press(self, label):
        self.tap(self.button(label))

    def photograph(self, name):
        photograph(self.page, name)


def play_a_card(tab, visitor, by_key=False):
    """Plays the last legal card, and waits for the opponent."""
    before = visitor.deal
    seat = before.turn
    view = before.view(seat)
    card = view.legal[-1]
    tab.reads("Trick {number} of {total}", number=len(before.tricks) + 1, total=20)
    tab.until(tab.card(card).is_enabled)
    if by_key:
        tab.page.keyboard.press("1234567890"[view.hand.index(card)])
    else:
        tab.tap(tab.card(card))

    def answered():
        deal = visitor.deal
        return len(deal.plays) > len(before.plays) and (deal.finished or deal.turn == seat)

    tab.until(answered)
    assert visitor.deal.plays[len(before.plays)] == card
