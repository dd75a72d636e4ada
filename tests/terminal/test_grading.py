"""Grading beside the real game, in a process of its own."""

from contextlib import closing

import psutil
import pytest

from tests.learners import add_deal
from tests.pty_driver import TRESSETTE, Session, needs_pty
from tests.web.serving import is_alive
from tressette_tui.learning.level import Progress
from tressette_tui.storage import Store

pytestmark = [needs_pty, pytest.mark.slow]


@pytest.fixture
def game():
    with closing(Store.open()) as store:
        for number in range(8):
            add_deal(store, number)
    with Session([*TRESSETTE, "--seed", "20", "--seat", "0"]) as session:
        session.wait_for("Your turn")
        yield session


def worker_of(game):
    return game.wait_for(psutil.Process(game.process.pid).children)[0]


def graded():
    with closing(Store.snapshot()) as store:
        return len(Progress.of(store).grades)


def test_quitting_while_a_deal_is_graded_ends_the_worker_and_prints_nothing(game):
    worker = worker_of(game)
    game.wait_for(graded)
    game.press("q")
    assert (game.wait(), is_alive(worker)) == (0, False)
    assert game.raw.endswith(b"\x1b[?25h")


def test_play_and_grading_go_on_when_the_worker_is_killed(game):
    worker_of(game).kill()
    game.wait_for(graded)
    game.press("1")
    game.wait_for("Trick 2")
