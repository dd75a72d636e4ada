import pytest

from tressette_tui.ai.network import forecast
from tressette_tui.coach import review
from tressette_tui.coach.appraisal import appraise


@pytest.fixture
def rough(monkeypatch):
    """Fewer imagined hands and no second estimate, for tests that need no exact estimate."""
    monkeypatch.setattr(forecast, "WORLDS", 24)
    monkeypatch.setattr(forecast, "STORIES", 16)
    monkeypatch.setattr(review, "with_surer_odds", lambda view, comparison: comparison)
    appraise.cache_clear()
    yield
    appraise.cache_clear()
