"""Deals that were conceded, or that the game finished for the person."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tressette_tui.cli import main
from tressette_tui.engine import read_records, write_record
from tressette_tui.storage import NoticeKind, Store

SAMPLES = Path(__file__).parents[1] / "samples"
RECORDS = SAMPLES / "records-1-endings.txt"


@pytest.fixture
def run(home, capsys):
    home.mkdir()
    shutil.copy(SAMPLES / "games-2.db", home / "games.db")

    def run(*argv):
        assert main([str(arg) for arg in argv]) == 0
        return capsys.readouterr().out

    return run


def test_the_other_seat_gets_the_rest_and_declarations_stand():
    standard, automatic, traditional = records = read_records(RECORDS.read_bytes())
    assert [(r.conceded, r.auto_from, r.over) for r in records] == [
        (0, None, True),
        (None, 30, True),
        (1, None, True),
    ]
    assert standard.result.thirds == (standard.deal.thirds[0], 35 - standard.deal.thirds[0])
    assert automatic.result == automatic.deal.result
    assert (traditional.result.thirds[1], traditional.result.declared) == (
        traditional.deal.thirds[1],
        (0, 3),
    )
    assert "\n".join(map(write_record, records)) == RECORDS.read_text(encoding="utf-8")


def test_an_ending_that_does_not_fit_the_plays_is_dropped():
    text = RECORDS.read_text(encoding="utf-8").replace(
        "auto_from: 30", "auto_from: 40\nconceded: 1"
    )
    record = read_records(text)[1]
    assert (record.conceded, record.auto_from) == (None, None)


def test_a_database_of_version_2_counts_a_conceded_deal_as_finished(run):
    with closing(Store.open()) as store:
        *over, going_on = store.deals()[::-1]
        assert [deal.record for deal in over] == read_records(RECORDS.read_bytes())
        assert [deal.result for deal in over] == [deal.record.result for deal in over]
        assert (over[0].outcome, over[0].in_progress, over[2].in_progress) == (-1, False, True)
        assert store.match(5).match.results == (over[2].result,)
        assert (store.standings()[0].counted, store.resumable()) == (3, [going_on])
        assert (store.setting("lang"), store.take_notices()) == ("it", [])


def test_a_changed_ending_is_damage(run, home):
    with closing(sqlite3.connect(home / "games.db")) as db, db:
        db.execute("UPDATE deals SET conceded = 1 WHERE id = 1")
    with closing(Store.open()) as store:
        assert len(store.deals()) == 3
        assert [notice.kind for notice in store.take_notices()] == [NoticeKind.SET_ASIDE]


def test_the_commands_tell_how_a_deal_ended(run):
    listed = [json.loads(line) for line in run("history", "--json").splitlines()][:0:-1]
    replayed = [json.loads(line) for line in run("replay", RECORDS, "--json").splitlines()]
    for one, other in zip(listed, replayed, strict=True):
        assert one["finished"] and sum(one["thirds"]) == 35
        for key in ("finished", "thirds", "points", "conceded", "auto_from"):
            assert one.get(key) == other.get(key)
    assert (listed[0]["conceded"], listed[1]["auto_from"]) == (0, 30)
    assert "deal 7, conceded" in run("history") and "for you from trick 16" in run("history")
    text = run("replay", RECORDS)
    assert "First conceded" in text and "second seat's cards from trick 16" in text
    assert run("export").endswith("conceded: 1\n")
