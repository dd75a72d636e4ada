import pytest

from tressette_tui.ai.network import forecast
from tressette_tui.coach.appraisal import appraise


@pytest.fixture
def rough(monkeypatch):
    """Fewer imagined hands, for tests that need no exact estimate."""
    monkeypatch.setattr(forecast, "WORLDS", 24)
    appraise.cache_clear()
    yield
    appraise.cache_clear()
