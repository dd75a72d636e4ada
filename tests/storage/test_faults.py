"""Each fault is made for real: a limit on file size, a user without rights, overwritten bytes."""

import os
import shutil
import sqlite3
import sys
import tempfile
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from tests.positions import played
from tests.sittings import files_in, play, window
from tressette_tui.storage import Notice, NoticeKind, Store, StoredDeal, file

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot make this fault")
PAGE = 4096


def kinds(sitting):
    return [notice.kind for notice in sitting.store.take_notices()]


def sql(home, statement):
    with closing(sqlite3.connect(home / "games.db", isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def fill(deals):
    """So many finished deals, and one that is unfinished."""
    with closing(Store.open()) as store:
        store.remember("lang", "ar")
        for number in range(deals):
            deal = StoredDeal.of(played(number), number % 2, "heuristic", number)
            store.save(replace(deal, player_moved=True, ended=store.now()))
    with window() as sitting:
        return play(sitting, 5).deal


def overwrite(home, start, length):
    with (home / "games.db").open("r+b") as opened:
        opened.seek(start)
        opened.write(b"\xa5" * length)


@contextmanager
def full_disk():
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.fixture
def open_home(monkeypatch):
    """A data folder that another user can reach, which pytest's own are not."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        monkeypatch.setenv("TRESSETTE_HOME", folder)
        yield Path(folder)


@contextmanager
def read_only(folder):
    """Modes mean nothing to root, who becomes nobody for the while."""
    modes = {path: path.stat().st_mode for path in (folder, *folder.rglob("*"))}
    for path in modes:
        path.chmod(0o555 if path.is_dir() else 0o444)
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)
        for path, mode in modes.items():
            path.chmod(mode)


@posix
def test_a_disk_that_fills_in_play_is_told_once_and_caught_up_with(home):
    fill(1)
    with window() as sitting:
        with full_disk():
            play(sitting).next_deal()
            sitting.store.remember("speed", "fast")
            play(sitting, 3)
            assert sitting.store.take_notices() == [
                Notice(NoticeKind.CANNOT_SAVE, home / "games.db")
            ]
            assert sitting.store.unsaved and not sitting.store.retry()
            assert [deal.played for deal in sitting.store.deals()] == [3, 40, 40]
        play(sitting, 1)
        assert not sitting.store.unsaved and kinds(sitting) == []
        assert [deal.played for deal in Store.snapshot().deals()] == [4, 40, 40]
        assert Store.snapshot().setting("speed") == "fast"


@posix
@pytest.mark.parametrize("before", [False, True])
def test_a_disk_that_is_full_from_the_start_is_tried_again_on_closing(before):
    deal = fill(1) if before else None
    with ExitStack() as stack, full_disk():
        sitting = stack.enter_context(window())
        assert not before or sitting.deal == deal
        assert kinds(play(sitting, 4)) == [NoticeKind.CANNOT_SAVE]
    with window() as again:
        assert (again.deal, kinds(again)) == (sitting.deal, [])


@posix
def test_a_disk_that_fails_after_a_friend_is_renamed_does_not_bring_the_old_name_back():
    deal = StoredDeal.of(played(1), 0, "friend:Ali")
    with closing(Store.open()) as store:
        store.save(deal)
        store.save_together("tickets", [], [replace(deal, opponent="friend:Zio")])
        with full_disk():
            store.remember("speed", "fast")
            assert store.unsaved and store.deal(1).opponent == "friend:Zio"
        assert store.retry()
    assert Store.snapshot().deal(1).opponent == "friend:Zio"


@posix
def test_what_another_window_saved_meanwhile_is_not_overwritten():
    with window() as first:
        with full_disk():
            play(first).next_deal()
            play(first, 2)
        with window() as second:
            assert first.id == second.id == 2
            play(second, 5)
        assert first.store.retry() and first.id == 3
    assert [deal.played for deal in Store.snapshot().deals()] == [2, 5, 40]


@posix
def test_a_read_only_folder_still_gives_its_history_and_its_unfinished_deal(open_home):
    deal = fill(2)
    before = files_in(open_home)
    with read_only(open_home), window() as sitting:
        assert (sitting.deal, sitting.store.setting("lang")) == (deal, "ar")
        assert play(sitting).store.standings()[0].counted == 3
        assert kinds(sitting) == [NoticeKind.CANNOT_SAVE] and sitting.store.unsaved
    assert files_in(open_home) == before


@posix
@pytest.mark.parametrize("index_lost", [False, True])
@pytest.mark.parametrize("full", [False, True])
def test_cards_that_a_kill_left_in_the_log_are_read_where_nothing_can_be_written(
    open_home, tmp_path, full, index_lost
):
    with window() as left:
        play(left, 9)
        shutil.copytree(open_home, tmp_path / "killed")
    shutil.copytree(tmp_path / "killed", open_home, dirs_exist_ok=True)
    if index_lost:
        (open_home / "games.db-shm").unlink()
    with full_disk() if full else read_only(open_home), window() as sitting:
        assert sitting.deal == left.deal
    with window() as sitting:
        assert (sitting.deal, kinds(sitting)) == (left.deal, [])


@posix
def test_a_read_only_folder_that_is_empty_does_not_stop_play(open_home):
    with read_only(open_home), window() as sitting:
        assert play(sitting).deal.finished and kinds(sitting) == [NoticeKind.CANNOT_SAVE]


@posix
def test_a_damaged_database_that_cannot_be_moved_is_left_as_it_is(open_home):
    (open_home / "games.db").write_bytes(b"not a database" * 99)
    before = files_in(open_home)
    with read_only(open_home), window() as sitting:
        assert play(sitting).store.count() == 1 and kinds(sitting) == [NoticeKind.CANNOT_SAVE]
    assert files_in(open_home) == before


def test_a_file_in_the_folders_place_does_not_stop_play(home):
    home.write_text("mine")
    with window() as sitting:
        assert play(sitting).store.count() == 1 and kinds(sitting) == [NoticeKind.CANNOT_SAVE]
    assert home.read_text() == "mine"


def test_a_program_that_keeps_the_database_locked_does_not_stop_play(home, monkeypatch):
    monkeypatch.setattr(file, "_WAIT", 0.02)
    with window() as sitting:
        with closing(sqlite3.connect(home / "games.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            assert kinds(play(sitting, 3)) == [NoticeKind.CANNOT_SAVE]
        play(sitting, 1)
        assert Store.snapshot().deals()[0].played == 4


@pytest.mark.parametrize(
    "damage",
    [
        lambda home: overwrite(home, 0, 100),
        lambda home: overwrite(home, 100, PAGE - 100),
        lambda home: os.truncate(home / "games.db", PAGE + 7),
        lambda home: sql(home, "DROP TABLE deals"),
        lambda home: sql(home, "PRAGMA user_version = 0"),
    ],
    ids=["header", "schema", "cut short", "a table gone", "another program's"],
)
def test_a_damaged_database_is_set_aside_unchanged_and_never_overwritten(home, damage):
    asides = {}
    for _ in range(2):
        fill(1)
        damage(home)
        damaged = (home / "games.db").read_bytes()
        with window() as sitting:
            [notice] = play(sitting, 2).store.take_notices()
            assert notice.kind is NoticeKind.SET_ASIDE and not sitting.store.unsaved
            asides[notice.path] = damaged
        with window() as again:
            assert (again.deal, kinds(again)) == (sitting.deal, [])
    assert len(asides) == 2 and all(path.read_bytes() == data for path, data in asides.items())


def test_a_bad_page_costs_only_the_deals_on_it(home):
    deal = fill(30)
    before = Store.snapshot().deals()
    place = (home / "games.db").read_bytes().rindex(before[15].deck.encode())
    overwrite(home, place // PAGE * PAGE, PAGE)
    with window() as sitting:
        assert kinds(sitting) == []
        after = sitting.store.deals()
        assert kinds(sitting) == [NoticeKind.SET_ASIDE]
        assert (sitting.deal, after[0].deal) == (deal, deal)
        assert 15 < len(after) < 31 and set(after[1:]) < set(before)
    assert Store.snapshot().setting("lang") == "ar"


@pytest.mark.parametrize(
    "change",
    ["plays = '3c 3c'", "deck = x'ff00'", "seat = 7", "opponent = CAST(x'ff' AS TEXT)"],
)
@pytest.mark.parametrize("id", [1, 3])
def test_a_damaged_row_costs_only_its_deal(home, change, id):
    fill(2)
    sql(home, f"UPDATE deals SET {change} WHERE id = {id}")
    with window() as sitting:
        sitting.store.standings()
        assert len([deal for deal in sitting.store.deals() if deal.player_moved]) == 2
        assert kinds(sitting) == [NoticeKind.SET_ASIDE]
        assert bool(sitting.deal.plays) == (id == 1)


def test_a_match_that_loses_a_deal_keeps_the_others_points_with_their_owners(home):
    with window(target=51, declarations="off") as sitting:
        points = []
        for _ in range(3):
            points.append(play(sitting).deal.result.points[sitting.view.seat])
            sitting.next_deal()
    sql(home, "UPDATE deals SET plays = '' WHERE id = 2")
    with window() as sitting:
        assert sitting.match.points[sitting.player] == points[0] + points[2]


@posix
@pytest.mark.parametrize("length", [100, 9 * PAGE])
def test_damage_in_mid_play_does_not_cost_the_match(home, length):
    with window(target=51) as sitting:
        play(sitting).next_deal()
    with window() as sitting:
        play(sitting, 4)
        overwrite(home, 0, length)
        os.utime(home / "games.db", ns=(0, 0))  # a test is quicker than the file system's clock
        [notice] = play(sitting, 1).store.take_notices()
        assert notice.path.read_bytes()[:length] == b"\xa5" * length
    with window() as again:
        assert (again.deal, again.match, kinds(again)) == (sitting.deal, sitting.match, [])


@posix
def test_a_folder_removed_in_mid_play_is_made_again(home):
    with window() as sitting:
        play(sitting, 4)
        shutil.rmtree(home)
        assert kinds(play(sitting, 1)) == []
    with window() as again:
        assert again.deal == sitting.deal


@posix
def test_a_window_follows_when_another_sets_the_database_aside(home):
    fill(1)
    sql(home, "UPDATE deals SET plays = '' WHERE id = 1")
    with window() as first, window() as second:
        play(second, 2).store.deals()
        play(first, 1), play(second, 1)
        assert (kinds(first), kinds(second)) == ([], [NoticeKind.SET_ASIDE])
    assert [deal.deal for deal in Store.snapshot().deals()] == [second.deal, first.deal]


@pytest.mark.parametrize("killed", [False, True])
def test_a_newer_database_is_left_byte_for_byte(home, tmp_path, killed):
    fill(1)
    with closing(sqlite3.connect(home / "games.db", isolation_level=None)) as db:
        db.executescript("ALTER TABLE deals RENAME TO rounds; PRAGMA user_version = 99")
        for name in ("games.db", "games.db-wal") * killed:
            shutil.copy(home / name, tmp_path)
    for name in ("games.db", "games.db-wal") * killed:
        shutil.copy(tmp_path / name, home)
    before = files_in(home)
    with window() as sitting:
        play(sitting).store.remember("lang", "it")
        assert sitting.store.take_notices() == [Notice(NoticeKind.NEWER, home / "games.db")]
        assert sitting.store.count() == 1 and sitting.store.unsaved
    after = files_in(home)
    if killed:
        del after["games.db-shm"]  # SQLite's index of the log, which holds no data
    assert after == before


def test_a_newer_release_in_another_window_stops_the_saving(home):
    with window() as sitting:
        play(sitting, 2)
        sql(home, "PRAGMA user_version = 99")
        assert kinds(play(sitting)) == [NoticeKind.NEWER]
        assert sitting.store.deals()[0].finished
    assert sql(home, "SELECT length(plays) FROM deals") == [(5,)]
