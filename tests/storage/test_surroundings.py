"""A clock that goes back, a folder that goes away, a network share, and Apple's SQLite."""

import os
import shutil
import sqlite3
import sys
import time
from contextlib import closing
from dataclasses import replace

import pytest

from tests.positions import played
from tressette_tui.cli import main
from tressette_tui.engine import read_records
from tressette_tui.storage import Store, StoredDeal, connections, places

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot do this")


def stored(number, plays=40, **changes):
    return replace(StoredDeal.of(played(number, plays), 0, "heuristic", number), **changes)


def test_a_clock_put_back_changes_no_order(monkeypatch, capsys):
    for number, hour in ((1, 500_000), (2, 499_999)):
        monkeypatch.setattr(time, "time_ns", lambda hour=hour: hour * 3600 * 10**9)
        with closing(Store.open()) as store:
            store.save(stored(number, ended=store.now()))
            store.save(stored(number, 3, resumable_since=store.now()))
    store = Store.snapshot()
    assert [deal.number for deal in store.resumable()] == [2, 1]
    assert store.last_finished().number == 2
    assert main(["export"]) == 0
    assert read_records(capsys.readouterr().out)[0].number == 2


@posix
def test_a_game_is_still_held_after_its_folder_was_removed(home):
    deal = stored(1, 3, resumable_since=1)
    with closing(Store.open()) as first:
        first.hold(deal)
        first.save(deal)
        shutil.rmtree(home)
        first.save(deal.at(played(1, 4)))
        with closing(Store.open()) as second:
            [again] = second.resumable()
            assert second.hold(again) is None
            first.close()
            assert second.hold(again)[0].played == 4


@pytest.mark.parametrize("lost", [4096, 100])
def test_a_file_cut_short_is_salvaged_in_defensive_mode(home, monkeypatch, lost):
    def ignore_writable_schema(action, name, *_):
        is_it = action == sqlite3.SQLITE_PRAGMA and name == "writable_schema"
        return sqlite3.SQLITE_IGNORE if is_it else sqlite3.SQLITE_OK

    def defensive(*args, connect=sqlite3.connect, **options):
        db = connect(*args, **options)
        if hasattr(db, "setconfig"):
            db.setconfig(sqlite3.SQLITE_DBCONFIG_DEFENSIVE, True)
        else:  # Python 3.11 cannot turn the mode on, so this stands in for it
            db.set_authorizer(ignore_writable_schema)
        return db

    with closing(Store.open()) as store:
        deal = stored(1, ended=1)
        store.save(*(replace(deal, key=key) for key in range(1, 201)))
    os.truncate(home / "games.db", (home / "games.db").stat().st_size - lost)
    monkeypatch.setattr(sqlite3, "connect", defensive)
    with closing(Store.open()) as store:
        assert len(store.deals()) >= 190


def pragmas(path, *names):
    with closing(connections.for_writing(path, 0)) as db:
        return [db.execute(f"PRAGMA {name}").fetchone()[0] for name in names]


def test_a_checkpoint_reaches_the_drive_on_macos(tmp_path):
    assert pragmas(tmp_path / "games.db", "journal_mode", "checkpoint_fullfsync") == ["wal", 1]


@posix
def test_a_network_folder_gets_no_log_and_survives_a_kill_in_a_write(tmp_path, monkeypatch):
    share, mounts = tmp_path.resolve() / "my share", tmp_path / "mounts"
    with closing(Store.open(share)) as store:
        store.save(stored(1))
    point = str(share).replace(" ", r"\040")
    mounts.write_text(f"/dev/a / ext4 rw 0 0\nnas:/x {point} nfs4 rw 0 0\n")
    monkeypatch.setattr(places, "_MOUNTS", mounts)
    assert not places.is_on_network(tmp_path / "my share 2" / "games.db")
    assert pragmas(share / "games.db", "journal_mode", "synchronous") == ["delete", 3]
    with closing(sqlite3.connect(share / "games.db")) as db:
        db.execute("PRAGMA cache_size = 1")  # so that the unfinished write reaches the file
        db.execute("UPDATE deals SET plays = zeroblob(100000)")
        shutil.copytree(share, share / ".." / "killed")
    shutil.copytree(tmp_path / "killed", share, dirs_exist_ok=True)
    with closing(Store.open(share)) as store:
        assert ([deal.played for deal in store.deals()], store.take_notices()) == ([40], [])
