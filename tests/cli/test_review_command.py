import json
import os
import subprocess
import sys

import pytest

from tests.coach.conftest import rough  # noqa: F401
from tests.positions import played
from tressette_tui.cli import main
from tressette_tui.coach.review import review
from tressette_tui.engine import TRADITIONAL
from tressette_tui.text import coach as says

pytestmark = pytest.mark.usefixtures("rough")


def record(deal, extra=""):
    parts = deal.dealt(0), deal.dealt(1), deal.deck[20:], deal.plays
    body = "first: {}\nsecond: {}\nmonte: {}\nplays: {}\n".format(*map(" ".join, parts))
    return f"format: tressette 1\nrules: {deal.rules.name}\n{body}{extra}"


@pytest.fixture
def run(tmp_path, capsys):
    def run(text, *flags):
        path = tmp_path / "deal.txt"
        path.write_text(text)
        assert main(["review", str(path), *flags]) == 0
        return capsys.readouterr().out.splitlines()

    return run


def test_json_gives_the_coachs_own_grades(run):
    deal = played(3, 30)
    (line,) = run(record(deal), "--json")
    entries, kinds = json.loads(line)["plays"], set()
    for entry, graded in zip(entries, review(deal, 0), strict=True):
        because, line, best_line = (entry.pop(key) for key in ("because", "line", "best_line"))
        assert entry == {
            "index": graded.index,
            "card": graded.card,
            "best": graded.best,
            "win_chance": pytest.approx(graded.value, abs=1e-4),
            "lost": pytest.approx(graded.lost, abs=1e-4),
            "grade": graded.grade.value,
            "reason": graded.reason.value if graded.reason else None,
            "exact": graded.index >= 20,
            "maxim": graded.maxim,
            "cost": pytest.approx(graded.cost, abs=0.01),
        }
        kinds.add((graded.is_error, graded.exact))
        assert bool(because) == (graded.is_error and not graded.exact)
        assert bool(line) == bool(best_line) == (graded.is_error and graded.exact)
        if because:
            assert because["what"] in ("ace", "suit", "last-trick") and because["thirds"] > 0
            assert (because["suit"] is None) == (because["what"] == "last-trick")
        if line:
            ends = [deal.rewound(graded.index).play_all(cards) for cards in (best_line, line)]
            assert (best_line[0], line[0]) == (graded.best, graded.card)
            assert ends[0].thirds[0] - ends[1].thirds[0] == entry["cost"]
    assert len(kinds) == 4


def test_each_record_gets_a_line_and_traditional_rules_count_points(run):
    lines = run(record(played(3, 0)) + record(played(3, 1, TRADITIONAL)), "--json")
    unplayed, (entry,) = (json.loads(line)["plays"] for line in lines)
    assert unplayed == []
    assert entry["expected_points"] > 1
    assert "win_chance" not in entry


@pytest.mark.parametrize(
    ("extra", "flags", "index"), [("", (), 0), ("seat: 1", (), 1), ("seat: 1", ("--seat", "0"), 0)]
)
def test_the_seat_is_the_flags_then_the_records_then_the_first(run, extra, flags, index):
    (line,) = run(record(played(3, 2), extra), "--json", *flags)
    assert [entry["index"] for entry in json.loads(line)["plays"]] == [index]


def test_plain_output_is_a_table_with_a_row_for_each_card(run):
    deal = played(3, 4)
    heading, takeaway, *rest, total = run(record(deal))
    columns, first = rest[rest.index("") + 1 :][:2]
    assert takeaway == says.takeaway(list(review(deal, 0)))
    assert heading == "Standard rules, the first seat's cards"
    assert columns.split() == ["Trick", "Led", "Card", "Best", "Chance", "Cost", "Grade"]
    assert first.split()[:2] == ["1", deal.plays[0]]
    assert total.startswith("You gave up")


@pytest.mark.slow
def test_another_process_gives_the_same_review(run, monkeypatch):
    monkeypatch.undo()  # the other process is not rough
    text = record(played(5, 6))
    command = [sys.executable, "-m", "tressette_tui", "review", "-", "--json"]
    env = os.environ | {"PYTHONHASHSEED": "7"}
    printed = subprocess.check_output(command, input=text, text=True, env=env)
    assert printed.splitlines() == run(text, "--json")
