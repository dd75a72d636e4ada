import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.positions import played
from tests.sittings import OpenSitting, play, window
from tressette_tui.engine import TRADITIONAL, Deal, Result
from tressette_tui.storage import Standing, Store, StoredDeal
from tressette_tui.storage.places import data_folder

SAMPLE = Path(__file__).parents[1] / "samples" / "games-1.db"


def finished(ended, mine, opponent="heuristic", declared=None, **more):
    """A deal in which the person took so many thirds, from alternate seats."""
    seat, deal = ended % 2, StoredDeal.of(played(1), 0, opponent)
    order = -1 if seat else 1
    result = Result(deal.rules, (mine, 35 - mine)[::order])
    if declared:
        result = Result(TRADITIONAL, result.thirds, declared[::order])
    return replace(deal, result=result, seat=seat, ended=ended, **more)


@pytest.fixture
def sample(home):
    home.mkdir()
    return Path(shutil.copy(SAMPLE, home / "games.db"))


def query(path, statement):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(statement).fetchone()[0]


def test_a_choice_is_remembered_as_text(tmp_path):
    folder, value = tmp_path / "ألعاب #%41", "'; --"
    with closing(Store.open(folder)) as store:
        store.remember("bidi:\udcff", "words")
        store.remember("lang", value)
    with closing(Store.open(folder)) as store:
        assert (store.setting("lang"), store.setting("speed")) == (value, None)
    assert query(folder / "games.db", "PRAGMA journal_mode") == "wal"


def test_the_folder_is_the_platforms_unless_one_is_named(monkeypatch, home):
    assert data_folder() == home
    monkeypatch.setenv("TRESSETTE_HOME", "~/cards")
    assert data_folder() == Path.home() / "cards"
    monkeypatch.setenv("TRESSETTE_HOME", "")
    assert data_folder().name == "tressette"


def test_starting_a_game_imports_nothing_heavy():
    code = (
        "import sys; from tressette_tui.game import *; from tressette_tui.storage import *;"
        "Sitting(Store.open(), StartOptions('master'));"
        "print({'platformdirs', 'numpy', 'textual', 'tressette_tui.ai.master'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_deals_are_listed_newest_first_by_the_page():
    store = Store.in_memory()
    store.save(*(StoredDeal.of(played(n, n), 1, "expert", n) for n in range(5)))
    assert (store.count(), [deal.number for deal in store.deals(1, 3)]) == (5, [3, 2, 1])
    deal = store.deal(4)
    assert (deal.deal, deal.played, deal.outcome) == (played(3, 3), 3, None)
    assert abs(datetime.now(UTC) - deal.started) < timedelta(hours=1)
    assert (deal.record.number, deal.record.seat, deal.record.opponent) == (3, 1, "expert")
    assert deal.deck not in repr(deal) and store.deal(9) is None


def test_standings_follow_the_order_in_which_deals_were_finished():
    store = Store.in_memory()
    deals = [finished(n, mine) for n, mine in enumerate([18, 35, 20, 0, 30, 17, 6], 1)]
    store.save(
        *(deals[n] for n in (0, 3, 1, 5, 2, 6, 4)), StoredDeal.of(played(1, 30), 0, "heuristic")
    )
    store.save(finished(8, 35, assisted=True), finished(9, 19, "beginner"))
    assert store.standings() == [
        Standing("beginner", 1, 0, 0, 1, 19, 0, 0, 0, 0),
        Standing("heuristic", 4, 3, 0, 3, 18, 1, 0, 0, 0),
    ]


def test_a_level_deal_ends_a_streak():
    store = Store.in_memory()
    store.save(finished(1, 20), finished(2, 12, declared=(3, 0)), finished(3, 20))
    [standing] = store.standings()
    assert (standing.wins, standing.level, standing.best_streak) == (2, 1, 1)


def check_sample(store):
    first, *_, last = reversed(store.deals())
    assert (first.number, first.deal.deck, first.outcome) == (7, Deal.numbered(7).deck, -1)
    assert (store.count(), store.setting("lang"), last.played) == (4, "ar", 9)
    assert [(s.opponent, s.counted, s.assisted) for s in store.standings()] == [
        ("heuristic", 1, 1),
        ("expert", 1, 0),
    ]
    assert store.match(last.match_id).match.target == 31
    assert store.take_notices() == [] and store.read_error is None


def test_a_database_of_version_1_opens_and_resumes(sample):
    with window() as sitting:
        check_sample(sitting.store)
        assert (len(sitting.deal.plays), len(sitting.match.results)) == (9, 1)


def test_starting_reads_no_more_of_a_long_history():
    def steps(deals):
        store, counted = Store.in_memory(), []
        store.save(*(replace(one, key=n + 1, ended=n) for n in range(deals)))
        store._db.read(lambda db: db.set_progress_handler(lambda: counted.append(1), 1))
        play(OpenSitting(store), 2)
        return len(counted)

    one = finished(1, 20)
    assert 0 < steps(500) < steps(1) + 50


def test_the_history_leaves_out_a_deal_that_was_only_dealt():
    dealt, begun = (StoredDeal.of(played(n, 1), 1, "expert", n) for n in (1, 2))
    with closing(Store.open()) as store:
        store.save(finished(1, 20), replace(begun, player_moved=True), dealt)
        assert ([deal.id for deal in store.history()], store.history_count()) == ([2, 1], 2)
        assert ([deal.id for deal in store.history(1, 5)], store.count()) == ([1], 3)
