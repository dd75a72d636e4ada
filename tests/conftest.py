import signal
from functools import partial
from random import Random

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

# A run in the background or under nohup ignores these, and so would the programs that tests start
# and then signal. A handler that does nothing shields the run just as well, and is not inherited.
for name in ("SIGHUP", "SIGINT", "SIGQUIT"):
    if (number := getattr(signal, name, None)) and signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the games, or takes the language, of whoever runs it."""
    folder = tmp_path / "home"
    monkeypatch.setenv("TRESSETTE_HOME", str(folder))
    monkeypatch.setenv("TRESSETTE_HOST", "127.0.0.1")  # nor opens a port to their network
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("NO_COLOR", raising=False)
    return folder


@pytest.fixture(autouse=True)
def same_deals_each_run(monkeypatch):
    numbers = partial(Random(0).randrange, 10**12)
    monkeypatch.setattr("tressette_tui.game.sitting._new_number", numbers)
