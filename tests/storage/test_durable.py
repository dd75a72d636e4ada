"""A server's storage: each write is on the disk, or it raises and nothing has changed."""

import sqlite3
from contextlib import closing

import pytest

from tests.storage.test_faults import full_disk, open_home, posix, read_only  # noqa: F401
from tressette_tui.storage import CannotSave, DurableStore


def row(key, seat):
    return {"key": key, "changed": 0, "seat": seat}


def seats(store):
    return [found["seat"] for found in store.read_rows("tickets", "ORDER BY key")]


def started_with(folder, *texts):
    with closing(DurableStore(folder)) as store:
        for key, text in enumerate(texts, 1):
            store.save_row("tickets", row(key, text))


def test_each_write_is_synced_to_the_drive(tmp_path):
    with closing(DurableStore(tmp_path)) as store:
        ask = "SELECT synchronous >= 2, fullfsync FROM pragma_synchronous, pragma_fullfsync"
        assert store._read(lambda db: db.execute(ask).fetchall()) == [(1, 1)]


@posix
@pytest.mark.parametrize("from_the_start", [False, True])
def test_a_full_disk_raises_and_nothing_waits_in_memory(home, from_the_start):
    started_with(home, "old")
    with closing(DurableStore(home)) as store:
        assert from_the_start or seats(store) == ["old"]
        with full_disk():
            with pytest.raises(CannotSave):
                store.save_row("tickets", row(1, "lost"))
            assert seats(store) == ["old"]
        store.save_row("tickets", row(2, "new"))
        assert seats(store) == ["old", "new"]


@posix
def test_a_read_only_folder_is_read_and_refuses_writes(open_home):  # noqa: F811
    started_with(open_home, "old")
    with read_only(open_home), closing(DurableStore(open_home)) as store:
        with pytest.raises(CannotSave):
            store.delete_row("tickets", 1)
        assert seats(store) == ["old"]


def test_damage_is_still_known_after_a_restart(home):
    started_with(home, "whole", "changed")
    with closing(sqlite3.connect(home / "games.db")) as db, db:
        db.execute("UPDATE tickets SET seat = 'other' WHERE key = 2")
    for _ in range(2):
        with closing(DurableStore(home)) as store:
            assert seats(store) == ["whole"]


@posix
def test_a_damaged_file_that_cannot_be_moved_is_not_taken_for_an_empty_one(open_home):  # noqa: F811
    (open_home / "games.db").write_bytes(b"not a database" * 99)
    with read_only(open_home), closing(DurableStore(open_home)) as store, pytest.raises(CannotSave):
        seats(store)


def test_without_a_folder_rows_are_kept_in_memory():
    with closing(DurableStore(None)) as store:
        store.save_row("tickets", row(1, "here"))
        assert seats(store) == ["here"]
