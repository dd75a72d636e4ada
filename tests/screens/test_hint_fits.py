"""A hint with the longest names in its longest sentence is seen whole."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.screens.harness import playing
from tests.web.conftest import browser, device, server  # noqa: F401
from tressette_tui.coach import hint as hints
from tressette_tui.coach.reasons import Account, Cause, Comparison, Odds, Why
from tressette_tui.engine import Card, Suit
from tressette_tui.text.hints import hint_line
from tressette_tui.web.html.screen import show

READERS = [("en", "italian"), ("it", "italian"), ("ar", "arabic"), ("ar", "italian")]


def wordiest(view):
    card, worse, prize = Card("Qb"), Card("4d"), Card("Qd")
    cause = Cause(Account("suit", Suit.DENARI), 1, Odds(prize, 0.9, 0.1))
    return hints.Hint(view, card, (), 18, None, Comparison(card, worse, Why.LETS_HOME, 1, cause))


async def hinted(language, names, monkeypatch):
    """The hint's sentence, the text of the terminal, and the page's elements."""
    monkeypatch.setattr(hints, "hint", wordiest)
    async with playing(seat=0, language=language, names=names) as player:
        await player.press("h")
        screen = player.app.screen
        return hint_line(wordiest(screen.picture().view)), player.text, show(screen, False).tree


@pytest.mark.parametrize(("language", "names"), READERS)
async def test_in_a_terminal_of_80_by_24(language, names, monkeypatch):
    line, text, _ = await hinted(language, names, monkeypatch)
    assert all(word in text for word in line.split())


@pytest.mark.slow
@pytest.mark.parametrize(("language", "names"), READERS)
def test_on_a_small_phone(language, names, monkeypatch, server, device):  # noqa: F811
    from tests.web.test_layout import Easel

    with ThreadPoolExecutor() as thread:  # Playwright has an event loop in this one
        line, _, tree = thread.submit(asyncio.run, hinted(language, names, monkeypatch)).result()
    easel = Easel(device, server.url, language, 320, 568)
    assert easel.faults_of([tree]) == [[]]
    speech = easel.page.locator(".speech")
    assert line.split()[-1] in speech.inner_text()
    assert speech.evaluate("each => each.scrollHeight <= each.clientHeight + 1")
