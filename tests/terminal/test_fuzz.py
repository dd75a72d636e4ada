import sys

import pytest

from tests import fuzz
from tests.fuzz_screens import SCREENS, words_of
from tests.pty_driver import needs_pty
from tressette_tui.text.catalogue import LANGUAGES


def test_each_screen_is_known_by_a_message_that_still_exists():
    assert all(words_of(message, "ar") for message, _place in SCREENS.values())


@needs_pty
@pytest.mark.slow
def test_random_use_breaks_nothing(tmp_path):
    run = fuzz.Fuzz(tmp_path, seed=1)
    run.run(900, per_run=150)
    print(run.report())
    assert set(run.sent) == {"key", "click", "paste", "resize"}
    assert all(run.reached["table", language] for language in LANGUAGES)
    assert len({screen for screen, _language in run.reached}) >= 6


@needs_pty
@pytest.mark.slow
@pytest.mark.parametrize(
    ("sabotage", "complaint"),
    [
        ("Deal.play = lambda *_: 1 / 0", "exit status 1"),
        ("Deal.play = lambda *_: time.sleep(600)", "it hangs"),
        ("Store.save = lambda *_, **__: None", "settled"),
    ],
)
def test_the_fuzz_notices_a_fault(tmp_path, monkeypatch, sabotage, complaint):
    script = f"""
import sys, time
from tressette_tui.cli import main
from tressette_tui.engine import Deal
from tressette_tui.storage import Store
{sabotage}
sys.exit(main())
"""
    monkeypatch.setattr(fuzz, "TRESSETTE", (sys.executable, "-c", script))
    monkeypatch.setattr(fuzz, "PATIENCE", 8)
    with pytest.raises(AssertionError, match=complaint):
        fuzz.Fuzz(tmp_path, seed=1).run(1600)
