"""`replay`, `history` and `export`."""

import io
import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from tests.positions import played
from tests.sittings import files_in, play, window
from tressette_tui.cli import main
from tressette_tui.engine import TRADITIONAL, Record, read_records, write_record
from tressette_tui.engine.records.text import MAX_BYTES
from tressette_tui.storage import Store, StoredDeal

SAMPLE = Path(__file__).parents[1] / "samples" / "records-1.txt"
SECRET = 987654321012


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*argv, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main([str(arg) for arg in argv])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def stored():
    """A finished deal, then an unfinished one in a match. Gives the first one's record."""
    with window(number=7, seat=1) as sitting:
        record = play(sitting).record
    with window(number=SECRET, target=31) as sitting:
        play(sitting, 3)
    return record


def objects(out):
    return [json.loads(line) for line in out.splitlines()]


def sql(home, statement):
    with closing(sqlite3.connect(home / "games.db", isolation_level=None)) as db:
        db.execute(statement)


def test_replay_prints_a_line_of_json_for_each_record(run):
    status, out, _ = run("replay", "-", "--json", stdin=SAMPLE.read_bytes())
    first, second = objects(out)
    assert (status, first["finished"], first["thirds"]) == (0, True, [14, 21])
    assert "points" not in first
    assert second == {
        "finished": False,
        "trick_winners": [0, 0, 0, 0, 1, 0],
        "thirds": [5, 2],
        "points": [1, 3],
    }


def test_replay_tells_each_trick_and_the_result(run):
    lines = [" ".join(line.split()) for line in run("replay", SAMPLE)[1].splitlines()]
    assert {
        "1 first 5c Ac second 3 0-3 6b Kc",
        "20 first 4b 7c first 3 14-21",
        "Thirds: first 14, second 21. Second wins.",
        "declares 3c 3s 3b for 3 points",
        "7 first Qd",
        "Thirds: first 5, second 2. Points: first 1, second 3. Unfinished: second is to play.",
    } <= set(lines)


def test_replay_says_when_a_deal_is_level(run):
    all_deals = (played(number, rules=TRADITIONAL) for number in range(999))
    level = next(deal for deal in all_deals if deal.result.winner is None)
    assert run("replay", "-", stdin=write_record(Record(level)).encode())[1].endswith("level.\n")


def test_replay_shows_escape_codes_in_a_title_as_text(run):
    out = run("replay", "-", stdin=b"\x1b]0;x\x07[red]Hi\n" + SAMPLE.read_bytes())[1]
    assert out.startswith("]0;x[red]Hi\n")


def test_a_fault_in_a_later_record_prints_nothing_but_its_line(run):
    status, out, err = run("replay", "-", stdin=SAMPLE.read_bytes() + b"Qd")
    message = "tressette: standard input: line 24: play 14: the player does not hold Qd\n"
    assert (status, out, err) == (1, "", message)


def test_a_file_that_cannot_be_read_is_named(run, tmp_path):
    big = tmp_path / "big"
    with big.open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    for path, cause in ((tmp_path / "no", "cannot read"), (tmp_path, "cannot"), (big, "20 MB")):
        status, _, err = run("replay", path)
        assert status == 1 and str(path) in err and cause in err and err.count("\n") == 1


def test_with_nothing_stored_nothing_is_made(run, home):
    assert run("history") == (0, "", "No deals yet.\n")
    assert run("history", "--json") == (0, "", "")
    assert run("export") == (1, "", "tressette: no deal has been finished yet\n")
    assert not home.exists()


def test_history_lists_the_newest_first_and_changes_no_file(run, stored, home):
    before = files_in(home)
    unfinished, finished = objects(run("history", "--json")[1])
    assert (unfinished["id"], unfinished["finished"], unfinished["target"]) == (2, False, 31)
    assert (finished["id"], finished["finished"], finished["deal"]) == (1, True, 7)
    assert finished["thirds"] == list(stored.deal.thirds)
    text = run("history")[1]
    assert "{1}-{0}".format(*stored.deal.thirds) in text and "Against heuristic: " in text
    assert files_in(home) == before


def test_history_fits_a_terminal_and_keeps_a_deal_to_one_line_in_a_pipe(run, stored, monkeypatch):
    deal = StoredDeal.of(played(SECRET, rules=TRADITIONAL), 0, "friend:" + "x" * 20, SECRET)
    with closing(Store.open()) as store:
        store.save(replace(deal, ended=1, match_id=1, target=21, match_outcome=1, auto_from=30))
    monkeypatch.setenv("COLUMNS", "80")
    piped = run("history")[1]
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    shown = run("history")[1]
    assert [line.split()[0] for line in piped.splitlines()[:4]] == ["ID", "3", "2", "1"]
    assert f"traditional rules, deal {SECRET}, won the match to 21" in piped
    assert max(map(len, shown.splitlines())) <= 80 and shown.split() == piped.split()


def test_export_prints_the_newest_finished_deal(run, stored):
    assert read_records(run("export")[1]) == read_records(run("export", 1)[1]) == [stored]
    assert run("export", 3) == (1, "", "tressette: no deal has the ID 3 (see tressette history)\n")


@pytest.mark.parametrize("argv", [["history"], ["history", "--json"], ["export", 2]], ids=str)
def test_an_unfinished_deal_gives_away_nothing(run, stored, argv):
    status, out, err = run(*argv)
    assert status == (argv[0] == "export")
    assert str(SECRET) not in out + err and "monte" not in out + err


def test_a_deal_in_an_open_window_is_listed(run):
    with window() as sitting:
        play(sitting, 6)
        assert objects(run("history", "--json")[1])[0]["cards_played"] == 6


def test_damage_is_reported_and_left_where_it_is(run, stored, home):
    sql(home, "UPDATE deals SET plays = '' WHERE id = 2")
    before = files_in(home)
    status, out, err = run("history", "--json")
    assert (status, [deal["id"] for deal in objects(out)]) == (1, [1])
    assert "is damaged" in err and "is damaged" in run("export", 2)[2]
    assert read_records(run("export", 1)[1]) == [stored]
    assert files_in(home) == before


@pytest.mark.parametrize("command", ["history", "export"])
def test_a_newer_database_is_refused_by_name(run, stored, home, command):
    sql(home, "PRAGMA user_version = 99")
    before = files_in(home)
    status, out, err = run(command)
    assert (status, out, files_in(home)) == (1, "", before)
    assert "newer release" in err


def test_these_commands_do_not_import_textual(stored):
    code = (
        "import sys; from tressette_tui.cli import main;"
        "status = main(['history']) + main(['export']) + main(['replay', sys.argv[1]]);"
        "sys.exit(status or 'textual' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code, SAMPLE], capture_output=True).returncode == 0


def test_a_deal_not_yet_begun_is_listed_only_for_programs(run):
    with window():
        assert run("history") == (0, "", "No deals yet.\n")
        assert [deal["cards_played"] for deal in objects(run("history", "--json")[1])] == [0]
