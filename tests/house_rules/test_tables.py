"""The house rules at the tables, in the history and in the files."""

import io
import json
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.positions import played, position
from tests.screens.harness import playing
from tests.sittings import OpenSitting, window
from tressette_tui.cli import main
from tressette_tui.engine import (
    TRADITIONAL,
    Card,
    Deal,
    Record,
    RecordError,
    Rules,
    read_records,
    write_record,
)
from tressette_tui.game import StartOptions
from tressette_tui.game.actions import Call
from tressette_tui.screens.settings import PACES, Pace
from tressette_tui.storage import Store
from tressette_tui.text.coach import review_lines

SAMPLE = (Path(__file__).parents[1] / "samples" / "records-2.txt").read_text(encoding="utf-8")
BOTH = Rules.at_home("drawn", calling_out=True)
FLAGS = {"declarations": "drawn", "calling_out": True}


def up_to_a_true_call(sitting, by_person):
    """Plays on, with nobody calling, until that player could."""
    seat = sitting.seat if by_person else sitting.table.guest
    while not seat.state.wins_by_calling:
        if sitting.deal.finished:
            sitting.next_deal()
        else:
            sitting.play(sitting.deal.legal[0])


@pytest.fixture(autouse=True)
def numbered_deals(monkeypatch):
    numbers = iter(range(1, 1000))
    monkeypatch.setattr("tressette_tui.game.sitting._new_number", lambda: next(numbers))


def plain(monkeypatch, capsys, typed, *flags):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
    assert main(["--plain", *flags]) == 0
    return capsys.readouterr().out


def test_the_sample_is_read_and_written_unchanged():
    records = read_records(SAMPLE)
    assert "\n".join(map(write_record, records)) == SAMPLE
    scores = [(record.result.points, record.result.called_out) for record in records]
    assert scores == [((17, 3), None), ((9, 11), None), ((13, 1), 0)]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("called: 0", "called: 1", "line 14: only the player on lead"),
        ("called: 0", "caled: 0", 'line 14: the key "called" or a note'),
        ("calling_out: on\n", "", 'line 13: a call needs "calling_out: on"'),
        ("needed: 13", "conceded: 1", "line 14: a call cannot follow the end"),
        ("needed: 13", "needed: -1", "line 15: needed must be a whole number"),
        ("needed: 13", "needs: 13", 'line 15: the key "needed" or a note'),
        ("called: 0", "called_out: 0", 'line 14: the key "called" or a note'),
        ("called: 0\n", "", 'line 14: "needed" belongs with a line "called: 0"'),
        ("declarations: drawn", "declarations: draw", "must be on, off or drawn"),
        ("declarations: drawn", "drawn declarations", 'line 4: .* Write "declarations: drawn"'),
        ("declarations: drawn", "accusi: anche pescati", 'Write "declarations: drawn"'),
        ("declarations: drawn", "house rules: drawn", 'Write "declarations: drawn"'),
        ("tressette 2", "tressette 1", 'line 5: "calling_out" needs the line'),
        ("traditional\ndeclarations: drawn", "standard", "line 4: calling out belongs to the"),
    ],
)
def test_a_call_that_does_not_fit_is_refused(old, new, cause):
    with pytest.raises(RecordError, match=cause):
        read_records(SAMPLE.split("\n\n")[2].replace(old, new))


def test_in_format_1_the_new_keys_words_are_still_notes():
    record = Record(played(3, 40, TRADITIONAL))
    notes = "Called: my uncle, who disagrees\nneeded: luck\ncalling out loud is rude\n"
    assert read_records(write_record(record) + notes) == [record]


def test_a_true_call_wins_the_match_and_is_kept(capsys):
    with window(**FLAGS) as sitting:
        up_to_a_true_call(sitting, by_person=True)
        assert sitting.seat.act(Call()) and sitting.seat.state.match_outcome == 1
        record, match = sitting.record, sitting.match
    with closing(Store.snapshot()) as store:
        last = store.deals()[0]
        assert (last.record, store.match(last.match_id).match) == (record, match)
    assert main(["history", "--json"]) == main(["export"]) == 0
    out = capsys.readouterr().out
    listed = {"called": record.seat, "match_result": "won", "drawn_declarations": True}
    assert json.loads(out.splitlines()[0]).items() >= listed.items()
    assert out.endswith(write_record(record))


def test_a_true_call_wins_the_deal_even_from_behind(tmp_path, capsys):
    deal = Deal.numbered(1, BOTH)
    while deal.led or not 0 < deal.result.points[deal.turn] < deal.result.points[1 - deal.turn]:
        deal = deal.play(deal.legal[0])
    record = Record(deal, called=deal.turn, needed=1)
    assert record.result.winner == deal.turn
    (tmp_path / "called.txt").write_text(write_record(record), encoding="utf-8")
    assert main(["replay", str(tmp_path / "called.txt")]) == 0
    out = capsys.readouterr().out
    assert "called out and won the match" in out and "wins." not in out


def test_a_false_call_cannot_come_before_the_other_players_declarations():
    with window(number=7, **FLAGS) as sitting:
        assert not sitting.seat.act(Call())


def up_to_a_later_lead(sitting):
    while sitting.deal.led or sitting.deal.turn != sitting.view.seat or not sitting.deal.plays:
        sitting.play(sitting.deal.legal[0])


def test_after_a_false_call_the_match_goes_on_in_another_run():
    with window(number=7, **FLAGS) as sitting:
        up_to_a_later_lead(sitting)
        sitting.seat.act(Call())
    with window() as sitting:
        sitting.next_deal()
        assert sitting.deal.rules == BOTH and sitting.match.results[0].thirds == (0, 35)


def test_flags_for_other_rules_do_not_resume_the_game():
    with window(rules_name="traditional") as sitting:
        sitting.play(sitting.deal.legal[0])
    for flags in ({"calling_out": True}, {"declarations": "drawn"}):
        with window(**flags) as sitting:
            assert sitting.deal.rules.house


@pytest.mark.parametrize(
    ("by_person", "said"),
    [(True, "You called out.\nYou win the match"), (False, "The opponent called out.\nThe opp")],
)
def test_in_plain_text_the_person_may_call_and_the_computer_does(
    by_person, said, monkeypatch, capsys
):
    with window(**FLAGS) as sitting:
        up_to_a_true_call(sitting, by_person)
    out = plain(monkeypatch, capsys, "o\n")
    assert said in out and ("Type o to call out." in out) == by_person


def test_in_plain_text_a_false_call_is_not_offered(monkeypatch, capsys):
    out = plain(monkeypatch, capsys, "o\n", "--calling-out", "--seed", "7")
    assert "You can call out on lead, once you have the points" in out and "Call out" not in out


async def test_drawn_declarations_are_shown_after_the_draw_the_winners_first(monkeypatch):
    monkeypatch.setitem(PACES, "slow", Pace(0, 0, 600, 600, guard=0))
    mine, theirs = "Kd Ac As 7b 6b 5b 4b Kc Qc Jc", "3s 2s 4d 7s 6s 5s 4s 6c 5c 4c"
    deal = position(mine, theirs.replace("3s 2s", "3b 2b"), "Ad Ab", BOTH)
    async with playing(record=Record(deal), speed="slow") as player:
        player.hit(player.key_of(Card("Kd")))
        await player.until("You drew the asso di denari.")
        assert "declare" not in player.text
        player.app.screen.click_elsewhere()
        await player.until("You declare three aces (3 points).")
        player.app.screen.click_elsewhere()
        await player.until("The opponent declares a napoletana in bastoni (3 points).")
        assert player.face_up == ["3b", "2b", "Ab"]


async def test_with_the_count_shown_only_a_true_call_is_offered():
    async with playing(rules=BOTH) as player:
        await player.press("o")
        assert "Call out" not in player.text and not player.sitting.record.over
    store = Store.in_memory()
    up_to_a_true_call(OpenSitting(store, StartOptions(**FLAGS)), by_person=True)
    async with playing(None, rules=None, store=store) as player:
        state = player.sitting.seat.state
        points = state.match.points[state.player] + state.view.result.points[state.view.seat]
        await player.press("h")
        assert f"match {points}/21" in player.text and player.sitting.seat.state.counts
        await player.click(next(f.text for f in player.fields if "Call out" in f.text))
        await player.until("You win the match!")
        assert "You called out." in player.text and "the deal," not in player.text
        assert "New deal" in player.text  # the flags that asked for a match were another run's


async def test_with_the_count_hidden_a_hint_says_to_call_once_that_wins():
    store = Store.in_memory()
    up_to_a_true_call(OpenSitting(store, StartOptions(**FLAGS)), by_person=True)
    async with playing(None, rules=None, store=store, **{"hide-count": "on"}) as player:
        assert "You have the points" not in player.text
        await player.press("h")
        assert "You have the points for the match." in player.text
        assert not player.app.screen.picture().lifted
        await player.press("o")
        await player.until("You win the match!")


async def test_with_the_count_hidden_a_call_asks_first_and_may_be_false():
    store = Store.in_memory()
    up_to_a_later_lead(OpenSitting(store, StartOptions(number=7, calling_out=True)))
    async with playing(None, rules=None, store=store, **{"hide-count": "on"}) as player:
        view = player.sitting.view
        await player.press("o", "enter")
        assert player.sitting.record.called is None
        await player.press("o", "y")
        await player.until(f"You called out {21 - view.result.points[view.seat]} points short.")
        await player.press("r")
        assert "Remember: count your points before you call out." in player.text
        await player.press("escape", "d")
        mine, theirs = view.thirds[view.seat], view.thirds[1 - view.seat]
        assert f"Calling out {-mine} {35 - theirs}" in player.text
        assert "Thirds in all 0 35" in player.text


@pytest.mark.parametrize("title, falsely", [("A call too soon", True), ("A true call", False)])
def test_a_review_does_not_count_the_cards_cost_after_a_false_call(
    title, falsely, tmp_path, capsys
):
    [record] = [each for each in read_records(SAMPLE) if each.title == title]
    (file := tmp_path / "deal.txt").write_text(write_record(record), encoding="utf-8")
    assert main(["review", str(file)]) == 0
    short = " ".join(review_lines([], None, record.called_too_soon(0)))
    for said in (capsys.readouterr().out, short):
        assert ("count your points" in said, "You gave up" in said) == (falsely, not falsely)


async def test_the_menus_page_chooses_both_rules():
    async with playing(rules=TRADITIONAL) as player:
        await player.press("m")
        await player.open("House rules")
        assert "only in the cards that you are dealt" in player.text
        for label in ("Declarations", "Calling out"):
            await player.open(label)
        assert "A drawn card that completes" in player.text
        assert player.sitting.deal.rules == player.sitting.next_terms.rules == BOTH


def test_the_arena_plays_by_both_rules(capsys):
    command = ["arena", "greedy", "heuristic", "--deals", "4", "--calling-out"]
    assert main([*command, "--declarations", "drawn"]) == 0
    assert "traditional rules, drawn declarations, calling out" in capsys.readouterr().out
