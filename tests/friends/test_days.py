"""Two people meet, close everything, and find each other a month later.

With TRESSETTE_SCREENSHOTS set to a folder, each of the phones' pages is photographed.
"""

import os
from contextlib import ExitStack, closing
from unittest.mock import patch

import pytest

from tests.friends.kills import Served
from tests.friends.players import LINK, AtTerminal, watch
from tests.pty_driver import needs_pty
from tests.web.conftest import browser, device  # noqa: F401
from tests.web.tabs import PHONE, Tab

pytestmark = [pytest.mark.slow, needs_pty]

SCORE = "Deals: {won} won, {lost} lost."
MOVED_CLOCK = """
import time
real, real_ns, later = time.time, time.time_ns, 30 * 24 * 3600
time.time, time.time_ns = lambda: real() + later, lambda: real_ns() + later * 10**9
"""


@pytest.fixture
def month_later(tmp_path):
    """The environment in which a process's clock is 30 days on."""
    (tmp_path / "sitecustomize.py").write_text(MOVED_CLOCK)
    return {"PYTHONPATH": os.pathsep.join((str(tmp_path), os.environ.get("PYTHONPATH", "")))}


def tap(tab, *labels):
    for label in labels:
        tab.press(label)


def tap_name(tab, name):
    tab.tap(tab.page.get_by_role("button", name=name).first)


def at_table(tab):
    tab.until(lambda: tab.page.locator(".hand button").count() == 10)


def sit_down(tab, name):
    tab.page.get_by_role("textbox").fill(name)
    tap(tab, "Sit down")
    at_table(tab)


def concede(tab, won=0):
    tap(tab, "Menu", "Concede")
    tab.reads("Concede this deal?")
    tap(tab, "Concede")
    tab.reads(SCORE, won=won, lost=1)


def test_two_phones(home, device, month_later):  # noqa: F811
    phones = device(PHONE, "it"), device(PHONE, "ar")
    with closing(Served(home)) as server:
        url = server.running.url
        ada = Tab(phones[0], url, "it")
        ada.reads("Trick {number} of {total}", number=1, total=20)
        tap(ada, "Menu", "Play a friend")
        ada.page.get_by_role("textbox").fill("Ada")
        tap(ada, "Invite a friend")
        link = ada.until(lambda: LINK.search(ada.text()))[0]
        ali = Tab(phones[1], link, "ar")
        sit_down(ali, "علي")
        at_table(ada)
        concede(ali)
        ada.reads(SCORE, won=1, lost=0)
        ada.photograph("friends-1-result-it")
        ada.page.close()
        ali.page.close()
        server.close()

        with patch.dict("os.environ", month_later):
            server.start()
        ali = Tab(phones[1], url, "ar")
        tap(ali, "Menu", "Play a friend")
        ali.reads(SCORE, won=0, lost=1)
        ali.photograph("friends-2-list-ar")
        tap_name(ali, "Ada")
        ali.reads("{name} has yet to answer. Your offer waits, even if you leave.", name="Ada")
        ali.photograph("friends-3-offered-ar")
        ada = Tab(phones[0], url, "it")
        ada.reads("{name} is waiting.", name="علي")
        ada.photograph("friends-4-offer-it")
        tap(ada, "Sit down")
        at_table(ada)
        at_table(ali)

        # Ali's phone is lost, and Ada finds him the link.
        ali.page.close()
        tap(ada, "Menu", "Leave it for later")
        ada.until(lambda: "علي" not in ada.text())
        tap(ada, "Menu", "Play a friend")
        ada.reads(SCORE, won=1, lost=0)
        ada.photograph("friends-5-list-it")
        tap(ada, "Rename or remove")
        ada.until(lambda: link in ada.text())
        ada.photograph("friends-6-friend-it")
        ada.page.get_by_role("textbox").press("Enter")  # a phone keyboard's Done renames
        ada.reads("Invite a friend")
        ali = Tab(device(PHONE, "ar"), link, "ar")
        ali.reads("I was invited")
        ali.photograph("friends-7-used-ar")
        tap(ali, "I was invited")
        ada.reads("Asks for their seat")
        ali.photograph("friends-8-number-ar")
        tap_name(ada, "علي")
        ada.reads("{name} is on a new device?", name="علي")
        ada.photograph("friends-9-question-it")
        ada.page.wait_for_timeout(1000)
        tap(ada, "Agree")
        at_table(ali)
        ada.reads("The cards were dealt again, for the new device.")
        ali.photograph("friends-10-table-ar")
        concede(ada, won=1)
        ali.reads(SCORE, won=1, lost=1)
        ali.photograph("friends-11-result-ar")
        assert ada.errors == ali.errors == []


def test_a_terminal_and_a_phone(home, device, month_later):  # noqa: F811
    phone, command = device(PHONE, "en"), ("host", "--host", "127.0.0.1", "--port", "0")
    with ExitStack() as stack:
        ada = stack.enter_context(closing(AtTerminal(home, *command, "--name", "Ada")))
        watch([ada], lambda: LINK.search(ada.text))
        link = LINK.search(ada.text)[0]
        with ada.kept_reading():
            ali = Tab(phone, link, "en")
            sit_down(ali, "Ali")
            concede(ali)
            ali.page.close()
        watch([ada], lambda: "Deals: 1 won, 0 lost." in ada.text)
        ada.game.press("q")
        assert ada.game.wait() == 0

        ada = stack.enter_context(closing(AtTerminal(home, *command, **month_later)))
        watch([ada], lambda: "Play again" in ada.text and "Deals: 1 won, 0 lost." in ada.text)
        with ada.kept_reading():
            ali = Tab(phone, link.partition("/j/")[0], "en")
            tap(ali, "Menu", "Play a friend")
            ali.reads(SCORE, won=0, lost=1)
            tap_name(ali, "Ada")
        watch([ada], lambda: "Wants to play" in ada.text)
        ada.go_on()
        watch([ada], lambda: "Trick 1 " in ada.text)
        with ada.kept_reading():
            at_table(ali)
