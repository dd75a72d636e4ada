"""Two windows at once, and windows that are killed."""

import random
import signal
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path
from sqlite3 import connect

import pytest

from tests.positions import played
from tests.sittings import new_game, play, window
from tressette_tui.engine import Record
from tressette_tui.storage import Store

# Says where it stands after each card, as a screen would show it.
PLAYER = """
import os, sys
from tests.sittings import play, window
with window(target=21) as sitting:
    for _ in range(int(sys.argv[1])):
        if sitting.deal.finished:
            sitting.next_deal()
        play(sitting, 1)
        os.write(1, f"{sitting.id} {' '.join(sitting.deal.plays)}\\n".encode())
    sys.stdin.read()
    sys.exit(len(sitting.store.take_notices()))
"""


@contextmanager
def other_process(cards):
    command, root = [sys.executable, "-c", PLAYER, str(cards)], Path(__file__).parents[2]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=root, stdin=pipe, stdout=pipe, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def test_a_second_window_gets_a_deal_of_its_own():
    with window() as first, window() as second:
        for _ in range(3):
            play(first, 2), play(second, 3)
        assert first.id != second.id
        assert [deal.deal for deal in first.store.deals()] == [second.deal, first.deal]
    with window() as one, window() as other:
        assert (one.deal, other.deal) == (second.deal, first.deal)


def test_new_in_a_second_window_leaves_the_first_ones_deal_alone():
    with window() as first, window(new=True) as second:
        assert second.store.deal(first.id).resumable_since


def test_a_game_can_be_taken_up_only_once_its_window_has_left_it():
    with window(target=51) as first, window() as second:
        id = play(first).id
        first.next_deal()
        first.play_again(Record(played(1)))
        assert not second.take_up(id)
        first.next_deal()
        deal = play(first, 4).deal
        assert not second.take_up(id)
        new_game(first, rules="standard")
        assert second.take_up(id) and second.deal == deal
        assert not first.take_up(id)


def test_the_same_deck_in_two_windows_counts_once():
    with window(number=7) as first, window(number=7) as second:
        play(first), play(second)
        assert (first.assisted, second.assisted) == (False, True)


def test_windows_leave_no_locks_behind(home):
    with window() as sitting:
        play(sitting).next_deal()
        new_game(play(sitting, 2), rules="standard")
    left = [] if sys.platform == "win32" else ["opening"]  # there, filelock removes its file
    assert [path.name for path in (home / "locks").iterdir()] == left


def test_another_process_holds_its_deal_until_it_dies():
    with other_process(3) as process:
        id, *plays = [process.stdout.readline() for _ in range(3)][-1].split()
        with window() as sitting:
            assert not sitting.deal.plays and not sitting.take_up(int(id))
            process.kill()
            process.wait()
            assert sitting.take_up(int(id)) and list(sitting.deal.plays) == plays


def test_processes_that_start_together_lose_no_card():
    with other_process(150) as one, other_process(150) as two, other_process(150) as three:
        for process in (one, two, three):
            assert all(process.stdout.readline() for _ in range(150))
        for process in (one, two, three):
            process.stdin.close()
            assert process.wait() == 0
    assert sum(deal.played for deal in Store.snapshot().deals()) == 450


@pytest.mark.parametrize(
    "name",
    [
        "SIGKILL",
        pytest.param("SIGTERM", marks=pytest.mark.slow),
        pytest.param("SIGHUP", marks=pytest.mark.slow),
    ],
)
def test_every_card_shown_before_a_kill_is_there_on_return(name, home):
    if not hasattr(signal, name):
        pytest.skip(f"this system has no {name}")
    rng = random.Random(name)
    for _ in range(4):
        with other_process(10**6) as process:
            lines = [process.stdout.readline() for _ in range(rng.randint(1, 60))]
            time.sleep(rng.random() / 200)
            process.send_signal(getattr(signal, name))
            lines += process.stdout.readlines()
        shown = {int(id): plays for id, *plays in map(str.split, lines)}
        with window() as sitting:
            assert sitting.store.take_notices() == []
            for id, plays in shown.items():
                assert sitting.store.deal(id).plays.split()[: len(plays)] == plays
            assert sitting.id == sitting.store.deals(0, 1)[0].id >= max(shown)
            assert all(deal.finished for deal in sitting.store.deals(1))
        with closing(connect(home / "games.db")) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
