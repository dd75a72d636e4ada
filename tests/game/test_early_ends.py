"""Deals that end before the players' last card: finished for them, conceded, or left."""

import json
from itertools import count

import pytest

from tests.sittings import play, window
from tressette_tui.cli import main
from tressette_tui.engine import read_records
from tressette_tui.game import sitting as module
from tressette_tui.game.actions import Concede, Finish

BOTH_RULES = pytest.mark.parametrize("rules", ["standard", "traditional"])


@pytest.fixture(autouse=True)
def numbers_in_order(monkeypatch):
    monkeypatch.setattr(module, "_new_number", count(100).__next__)


def until_decided(sitting):
    """With at least two tricks still to play. Returns whether the person is the winner."""
    while sitting.seat.state.decided is None or len(sitting.view.hand) < 3:
        if sitting.deal.finished:
            sitting.next_deal()
        play(sitting, 1)
    return sitting.seat.state.decided == sitting.view.seat


def printed(capsys, *command):
    assert main([*map(str, command)]) == 0
    return capsys.readouterr().out


@BOTH_RULES
@pytest.mark.parametrize("way", ["finish", "new game", "new window"])
def test_a_decided_deal_counts_however_it_is_left(way, rules, capsys, tmp_path):
    with window(rules_name=rules) as sitting:
        won = until_decided(sitting)
        id, own, seat = sitting.id, sitting.deal.plays, sitting.view.seat
        before = sitting.seat.state.tally
        {"finish": lambda: sitting.seat.act(Finish()), "new game": sitting.new_game}.get(way, str)()
    with window(new=True) as sitting:
        stored = sitting.store.deal(id)
        assert (stored.deal.finished, stored.auto_from) == (True, len(own))
        assert stored.deal.plays[: len(own)] == own
        outcome = stored.match_outcome if rules == "traditional" else stored.outcome
        assert outcome == (1 if won else -1)
        assert sum(sitting.seat.state.tally) == sum(before) + abs(stored.outcome)
    with window() as sitting:
        assert not sitting.seat.state.record
    (tmp_path / "deal").write_text(printed(capsys, "export", id))
    [record] = read_records((tmp_path / "deal").read_text())
    assert (record.deal, record.auto_from, record.seat) == (stored.deal, len(own), seat)


@BOTH_RULES
def test_conceding_gives_the_opponent_all_that_is_left(rules, capsys):
    with window(number=7, rules_name=rules) as sitting:
        mine = play(sitting, 14).deal.thirds[0]
        sitting.seat.act(Concede())
        assert sitting.seat.state.record.result.thirds == (mine, 35 - mine)
        assert sitting.table.guest.state.record.conceded == 0
        assert sitting.seat.state.tally == (0, 1)
        assert sitting.seat.state.actions == sitting.table.guest.state.actions == []
        sitting.next_deal()
        if rules == "traditional":
            assert sitting.match.points == (mine // 3, (35 - mine) // 3)
    summary = json.loads(printed(capsys, "history", "--json").splitlines()[-1])
    assert (summary["result"], summary["conceded"]) == ("lost", 0)
    assert read_records(printed(capsys, "export"))[0].result.thirds == (mine, 35 - mine)


def test_an_open_deal_cannot_be_finished_and_a_won_one_cannot_be_conceded():
    with window(number=7) as sitting:
        play(sitting, 4).seat.act(Finish())
        assert len(sitting.deal.plays) == 4
        winner = sitting.seat if until_decided(sitting) else sitting.table.guest
        winner.act(Concede())
        assert not sitting.seat.state.record
