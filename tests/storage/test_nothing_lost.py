"""Mistakes in our own code, windows without a lock, deals that end twice, and time zones."""

import shutil
import sqlite3
import sys
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
import time_machine

from tests.positions import played
from tests.sittings import files_in, play, window
from tressette_tui.engine import Deal, Record, Rules, write_record
from tressette_tui.storage import Store, StoredDeal

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.fixture
def four_deals(home):
    home.mkdir()
    shutil.copy(SAMPLES / "games-1.db", home / "games.db")
    Store.open().close()
    return files_in(home)


@pytest.fixture
def no_locks(home):
    home.mkdir()
    (home / "locks").write_text("a file in the folder's place")


def stored(deal, **changes):
    return replace(StoredDeal.of(deal, 0, "heuristic"), **changes)


def kinds(store):
    return [notice.kind for notice in store.take_notices()]


@dataclass(frozen=True)
class NewRules(Rules):
    doubled: bool = True


def test_a_rule_without_a_column_or_a_key_is_reported_as_our_mistake(home, four_deals):
    deal = Deal.numbered(1, NewRules())
    with closing(Store.open()) as store, pytest.raises(Exception, match="mistake in the game's"):
        store.save(stored(deal))
    assert files_in(home) == four_deals
    with pytest.raises(ValueError, match="no keys"):
        write_record(Record(deal))


@pytest.mark.parametrize(
    "mistake",
    [
        lambda store: store.save_row("tickets", {"key": 1, "changed": 0, "seat": "", "new": 1}),
        lambda store: store.save_row("tickets", {"key": 1, "changed": 0, "seat": None}),
        lambda store: store.save_row("tickets", {"key": 1, "changed": 0, "seat": object()}),
        lambda store: store.read_rows("tickets", "WHERE new = 1"),
    ],
    ids=["no such column", "a broken constraint", "a wrong type", "a wrong query"],
)
def test_a_mistake_in_our_sql_is_reported_and_leaves_the_file_alone(home, four_deals, mistake):
    with closing(Store.open()) as store, pytest.raises(Exception, match="mistake in the game's"):
        mistake(store)
    assert files_in(home) == four_deals


def test_a_value_that_sqlite_stores_as_another_type_is_no_damage():
    with closing(Store.open()) as store:
        store.save(stored(played(1), strength=6))
        assert (store.deals()[0].strength, kinds(store)) == (6.0, [])


def test_a_window_without_a_lock_does_not_put_the_deal_back_on_leaving(no_locks):
    with window() as first:
        play(first, 4)
        with window() as second:
            assert second.deal == first.deal
            play(first, 6)
            second.new_game()
    assert Store.snapshot().deal(1).deal == first.deal


def test_two_windows_that_play_one_deal_apart_both_keep_their_cards(no_locks):
    with window() as first:
        play(first, 4)
        with window() as second:
            play(first, 6)
            second.play(second.deal.legal[-1])
            play(second, 8)
            assert (kinds(first.store), kinds(second.store)) == ([], ["overtaken"])
    copy, original = Store.snapshot().deals()
    assert (original.deal, original.assisted) == (first.deal, False)
    assert (copy.deal, copy.assisted, copy.resumable_since) == (second.deal, True, None)


def test_a_stale_window_neither_deletes_a_deal_nor_adds_to_its_match(no_locks):
    with window(target=51) as first:
        with window() as idle, window() as behind:
            play(first).next_deal()
            idle.new_game()
            play(behind).next_deal()
            play(behind, 3)
        match = Store.snapshot().match(Store.snapshot().deal(1).match_id)
        assert [deal.played for deal in match.deals] == [40, 0]
        assert match.deals[1].deal == first.deal


@pytest.mark.skipif(sys.platform == "win32", reason="Windows removes no lock that is held")
def test_a_window_whose_lock_was_removed_does_not_replace_newer_cards(home):
    with window() as first:
        play(first, 4)
        shutil.rmtree(home / "locks", ignore_errors=True)
        with window() as second:
            play(second, 6)
        play(first, 1)
    assert Store.snapshot().deal(1).deal == second.deal


def grades(home):
    with closing(sqlite3.connect(home / "games.db")) as db:
        return [key for (key,) in db.execute("SELECT key FROM grades")]


@pytest.mark.parametrize("ending", [{"plays": " ".join(played(1, 9).plays)}, {"conceded": 1}])
def test_a_deal_that_ends_another_way_loses_its_grade(home, ending):
    deal = stored(played(1, 20), conceded=0, ended=1)
    grade = {"ended": 1, "version": 1, "given_up": 0.0, "share": 1.0, "errors": "[]"}
    with closing(Store.open()) as store:
        store.save(deal)
        store.save_row("grades", {"key": deal.key, **grade})
        store.save(replace(deal, assisted=True))
        assert grades(home) == [deal.key]
        store.save(replace(deal, **ending))
        assert grades(home) == []


@pytest.mark.parametrize(
    "do",
    [
        lambda sitting: play(sitting, 2),
        lambda sitting: sitting.store.remember("lesson:counting", "done"),
        lambda sitting: sitting.store.save_row("tickets", {"key": 1, "changed": 0, "seat": ""}),
    ],
    ids=["a card", "a lesson", "a row"],
)
def test_anything_but_looking_is_progress(do):
    with window() as sitting:
        sitting.store.remember("seen:help", "yes")
        assert not Store.snapshot().has_progress()
        do(sitting)
    assert Store.snapshot().has_progress()


@time_machine.travel(datetime(2026, 12, 25, 22, 30, tzinfo=UTC))
def test_today_and_the_historys_dates_are_the_players_own():
    with closing(Store.open()) as store:
        store.save(stored(played(1)))
        for zone, day in (("America/Lima", 25), ("Africa/Tripoli", 26)):
            store.use_zone(zone)
            assert store.today() == store.deals()[0].started.date() == date(2026, 12, day)
        for nonsense in ("", "Mars/Olympus", "Africa", "../x", "zone.tab", "a\0", "x" * 999):
            store.use_zone(nonsense)
            assert store.clock().isoformat()[:16] == "2026-12-26T00:30"
