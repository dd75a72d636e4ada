import sys

import pytest

from tests import fuzz
from tests.fuzz_screens import every_screen
from tests.pty_driver import needs_pty
from tressette_tui.text.catalogue import LANGUAGES


def test_the_screens_that_runs_head_for_exist():
    wanted = {screen for _start, way in fuzz.STARTS for screen in way}
    assert {fuzz.TABLE, fuzz.FRIENDS_TABLE, *wanted} <= every_screen().keys()


@needs_pty
@pytest.mark.slow
def test_random_use_breaks_nothing(tmp_path):
    run = fuzz.Fuzz(tmp_path, seed=1)
    for _ in range(6):
        run.one_run(150)
    print(run.report())
    assert set(run.sent) == {"key", "click", "paste", "resize"}
    assert {language for _screen, language in run.reached} == set(LANGUAGES)
    assert len({screen for screen, _language in run.reached}) >= 6
    assert run.turns_awaited[fuzz.FRIENDS_TABLE]
    assert run.hands_checked


@needs_pty
@pytest.mark.slow
@pytest.mark.parametrize(
    ("sabotage", "complaint"),
    [
        ("Deal.play = lambda *_: 1 / 0", "exit status 1"),
        ("Deal.play = lambda *_: time.sleep(600)", "it hangs, or draws at another size"),
        ("TressetteApp.think = lambda *_: asyncio.sleep(600)", "the opponent never plays"),
        ("Store.save = lambda *_, **__: None", "the hand shown is not stored"),
    ],
    ids=["crash", "hang", "idle opponent", "nothing saved"],
)
def test_the_fuzz_notices_a_fault(tmp_path, monkeypatch, sabotage, complaint):
    script = f"""
import asyncio, sys, time
from tests.fuzz_screens import main
from tressette_tui.engine import Deal
from tressette_tui.screens.app import TressetteApp
from tressette_tui.storage import Store
{sabotage}
sys.exit(main())
"""
    monkeypatch.setattr(fuzz, "GAME", (sys.executable, "-c", script))
    monkeypatch.setitem(fuzz.PATIENCE, complaint, 2)
    with pytest.raises(AssertionError, match=f"^{complaint}"):
        fuzz.Fuzz(tmp_path, seed=1).run(600, per_run=100)
