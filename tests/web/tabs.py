"""A tab of a real browser, used as a person uses it."""

import os
import shutil
import time
from pathlib import Path

from tests.web.screens import find, find_card, said
from tressette_tui.web.visitors import COOKIE

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PATIENCE = 30

_LOOK = """async () => {
  const { terminal, screen } = await import("/static/terminal.js");
  const { buffer, cols } = terminal;
  const line = (_, y) => buffer.active.getLine(y).translateToString(false, 0, cols);
  return [Array.from({ length: terminal.rows }, line), screen.getBoundingClientRect().toJSON()];
}"""


def chromium():
    """How to launch the system's Chromium, or None if there is none."""
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    path = os.environ.get("TRESSETTE_CHROMIUM") or next(filter(None, found), None)
    # It looks up no name, so not even the browser's own services are called.
    flags = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu"]
    return path and {"executable_path": path, "args": flags}


class Tab:
    def __init__(self, context, url, language, visitor=None):
        if visitor:
            context.add_cookies([{"name": COOKIE, "value": visitor.cookie, "url": url}])
        self.language = language
        self.naming = "arabic" if language == "ar" else "italian"
        self.page = context.new_page()
        self.requests, self.errors = [], []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", lambda socket: self.requests.append(socket.url))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda log: log.type == "error" and self.errors.append(log.text))
        self.page.goto(url)

    def lines(self):
        return self.page.evaluate(_LOOK)[0]

    def cell(self):
        """Its width and height in CSS pixels."""
        lines, box = self.page.evaluate(_LOOK)
        return box["width"] / len(lines[0]), box["height"] / len(lines)

    def notice(self):
        text = self.page.locator("#notice p")
        return text.inner_text() if text.is_visible() else None

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert time.monotonic() < deadline, "\n".join([*self.lines(), str(self.notice())])
            self.page.wait_for_timeout(20)
        return result

    def reads(self, message, **places):
        """Waits for the message, in the tab's language, and gives its lowest place."""
        text = said(message, self.language, **places)
        return self.until(lambda: not self.notice() and find(self.lines(), text))[-1]

    def is_told(self, message):
        self.until(lambda: self.notice() == said(message, self.language))

    def shows(self, cards):
        """Waits until they are all face up, and gives their places."""

        def places():
            lines = self.lines()
            found = [find_card(lines, card, self.naming) for card in cards]
            return all(found) and not self.notice() and found

        return self.until(places)

    def point(self, place):
        lines, box = self.page.evaluate(_LOOK)
        x = box["x"] + (place[0] + 0.5) * box["width"] / len(lines[0])
        return x, box["y"] + (place[1] + 0.5) * box["height"] / len(lines)

    def tap(self, place):
        self.page.touchscreen.tap(*self.point(place))

    def press(self, label):
        self.tap(self.reads(label))

    def swipe_up(self, pixels):
        device = self.page.context.new_cdp_session(self.page)
        x, y = (length // 2 for length in self.page.viewport_size.values())
        steps = [("touchStart", y), ("touchMove", y - pixels // 2), ("touchMove", y - pixels)]
        for kind, at in steps:
            points = [{"x": x, "y": at}]
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def photograph(self, name):
        if folder := os.environ.get("TRESSETTE_SCREENSHOTS"):
            self.page.wait_for_timeout(300)
            self.page.screenshot(path=Path(folder, f"{name}.png"))


def play_a_card(tab, visitor, by_key=False):
    """Plays the last legal card, and waits for the opponent."""
    before = visitor.deal
    seat = before.turn
    view = before.view(seat)
    card = view.legal[-1]
    tab.reads("Trick {number} of {total}", number=len(before.tricks) + 1, total=20)
    place = tab.shows(view.hand)[view.hand.index(card)]
    if by_key:
        tab.page.keyboard.press("1234567890"[view.hand.index(card)])
    else:
        tab.tap(place)

    def answered():
        deal = visitor.deal
        return len(deal.plays) > len(before.plays) and (deal.finished or deal.turn == seat)

    tab.until(answered)
    assert visitor.deal.plays[len(before.plays)] == card
