import random
from functools import cache

import pytest

from tests.positions import ALL_RULES
from tressette_tui import ai
from tressette_tui.ai.network import forecast
from tressette_tui.coach import review
from tressette_tui.coach.appraisal import appraise
from tressette_tui.coach.hint import hint
from tressette_tui.coach.review import grade
from tressette_tui.engine import Deal
from tressette_tui.text.catalogue import FixedReader, read_as


@pytest.fixture
def rough(monkeypatch):
    """Fewer imagined hands and no second estimate, for tests that need no exact estimate."""
    monkeypatch.setattr(forecast, "WORLDS", 24)
    monkeypatch.setattr(forecast, "STORIES", 16)
    monkeypatch.setattr(review, "with_surer_odds", lambda view, comparison: comparison)
    appraise.cache_clear()
    yield
    appraise.cache_clear()


def positions(count):
    """Plausible play with some wild cards, under every rule set."""
    for number in range(count):
        deal, rng = Deal.numbered(number, ALL_RULES[number % 4 % 3]), random.Random(number)
        while not deal.finished:
            if len(deal.plays) not in range(20, 24):  # the slowest to solve
                yield deal
            sound = ai.opponent("heuristic")(deal.view(deal.turn)).card
            deal = deal.play(sound if rng.random() < 0.7 else rng.choice(deal.legal))


@cache
def advice(count):
    """Each position with its appraisal, its hint and the grade of each card."""
    found = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(forecast, "WORLDS", 16)
        patch.setattr(review, "with_surer_odds", lambda view, comparison: comparison)
        for deal in positions(count):
            view = deal.view(deal.turn)
            found.append((deal, appraise(view), hint(view), [grade(view, c) for c in view.legal]))
    appraise.cache_clear()
    return found


@pytest.fixture(params=[2, pytest.param(16, marks=pytest.mark.slow)])
def cases(request):
    return advice(request.param)


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    read_as(FixedReader())
