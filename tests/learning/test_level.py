import json
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from statistics import mean

import pytest

from tests.learners import add_deal, add_graded
from tests.sittings import OpenSitting, play
from tressette_tui.cli import main
from tressette_tui.coach import VERSION
from tressette_tui.coach.review import review
from tressette_tui.game import StartOptions
from tressette_tui.learning import grading
from tressette_tui.learning.level import LADDER, WINDOW, Level, Progress, level_of
from tressette_tui.storage import Store
from tressette_tui.storage.learning import StoredGrade
from tressette_tui.text import learning as says

SAMPLES = Path(__file__).parents[1] / "samples"


def tricks_graded(store):
    (stored,) = grading.waiting(store)
    return {len(view.tricks) for view, _card in grading.choices(stored)}


def grade_at(store, cost):
    for stored in grading.waiting(store):
        grading.save_grade(store, stored, [(cost, None)] * len(grading.choices(stored)))
    return Progress.of(store)


def lead_of_trick(sitting, at_least):
    while len(sitting.deal.tricks) < at_least or len(sitting.view.legal) < 2:
        play(sitting, 1)
    return len(sitting.deal.tricks)


def test_a_hinted_card_and_one_taken_back_are_not_the_players_own(store):
    with closing(Store.in_memory()) as unaided:
        play(OpenSitting(unaided, StartOptions(number=7)))
        everything = tricks_graded(unaided)
    sitting = OpenSitting(store, StartOptions(number=7))
    hinted = lead_of_trick(sitting, 2)
    sitting.seat.note_hint()
    undone = lead_of_trick(sitting, 8)
    play(sitting, 1).seat.undo()
    play(sitting)
    assert tricks_graded(store) == everything - {hinted, undone}
    assert 0.7 < grade_at(store, 0.5).grades[0].share < 0.9


def test_hints_for_every_card_give_no_level(store):
    sitting = OpenSitting(store, StartOptions(number=7))
    while not sitting.deal.finished:
        if sitting.view.legal:
            sitting.seat.note_hint()
        play(sitting, 1)
    assert (grade_at(store, 0).level, grading.waiting(store)) == (None, [])


def test_a_deck_played_before_does_not_count_even_with_a_hint(store):
    sitting = play(OpenSitting(store, StartOptions(number=7)))
    first = sitting.saved.last.key
    sitting.play_again(sitting.record)
    sitting.seat.note_hint()
    play(sitting)
    assert [stored.key for stored in grading.waiting(store)] == [first]


def test_cards_that_the_game_played_are_left_out(store):
    sitting = play(OpenSitting(store, StartOptions(number=7)), 12)
    sitting.table.play_out()
    assert max(tricks_graded(store)) < 6


def test_a_conceded_deal_counts_for_the_part_that_was_played(store):
    play(OpenSitting(store, StartOptions(number=7)), 10).seat.concede()
    progress = grade_at(store, 0.25)
    assert progress.grades[0].share == 0.25
    assert progress.level.given_up == 4 * progress.grades[0].given_up


def test_one_card_before_conceding_gives_no_level(store):
    add_graded(store, 1.0, share=0.05)
    assert Progress.of(store).level is None


def test_only_the_latest_deals_are_graded_and_again_for_a_new_coach(store, monkeypatch):
    monkeypatch.setattr(grading, "HORIZON", 3)
    keys = [add_deal(store, number).key for number in range(5)]
    assert [stored.key for stored in grading.waiting(store)] == keys[:1:-1]
    assert (grade_at(store, 0.1).level.deals, grading.waiting(store)) == (3, [])
    monkeypatch.setattr(grading, "VERSION", VERSION + 1)
    assert len(grading.waiting(store)) == 3


def test_the_level_follows_the_latest_deals_and_tells_a_gain_from_chance(store):
    for given_up in [7, 9] * 10 + [6.5, 8.5] * 10:
        add_graded(store, given_up)
    assert "may be chance" in says.trend(Progress.of(store))
    for given_up in [3, 5] * 10:
        add_graded(store, given_up)
    progress = Progress.of(store)
    assert progress.level[:2] == (WINDOW, 4)
    assert progress.over_time(4) == pytest.approx([7, 8, 7.5, 4], abs=0.05)
    assert says.trend(progress) == "You have improved: before these deals it was 7.5."


@pytest.mark.parametrize("deals", [1, 5, 20])
def test_the_interval_holds_a_skewed_players_figure_nine_times_in_ten(deals):
    rng = random.Random(deals)

    def trial():
        return level_of([StoredGrade(0, 0, 0, rng.gammavariate(3, 1.8), 1) for _ in range(deals)])

    assert (
        0.9 <= mean(each.low <= 5.4 <= each.high for each in (trial() for _ in range(1500))) < 0.98
    )


@pytest.mark.parametrize(
    ("level", "words"),
    [
        (Level(3, 6, 4, 9), "nearest opponent to that: Heuristic"),
        (Level(20, 6.7, 6.2, 7.3), "between Beginner and Heuristic"),
        (Level(20, 12, 10, 14), "catch up with: Beginner"),
        (Level(1, 0, 0, 5), "nearest opponent to that: Master"),
    ],
)
def test_a_player_is_placed_only_as_firmly_as_the_interval_allows(level, words):
    assert words in says.place(level)


def test_the_costliest_kinds_are_named_and_small_ones_are_not(store):
    add_graded(store, 9, [(3, "guard"), (2, "duck"), (0.5, "discard"), (3.5, None)])
    assert Progress.of(store).costliest == [("guard", 3), ("duck", 2)]
    add_graded(store, 6, [(6, "guard")])
    assert Progress.of(store).costliest == [("guard", 4.5)]


def test_sparring_is_set_to_the_level_before_the_deal_and_stays_so(store):
    sitting = OpenSitting(store, StartOptions("sparring"))
    assert sitting.table.guest.state.opponent == f"sparring:{LADDER['beginner']}"
    play(sitting, 4)
    for _ in range(5):
        add_graded(store, 3)
    store.release([sitting.saved.last])
    resumed = OpenSitting(store, StartOptions("sparring"))
    assert resumed.saved.last.strength == LADDER["beginner"]
    resumed.new_game()
    assert resumed.table.guest.state.opponent == "sparring:3.0"


def test_sparring_is_no_weaker_than_it_can_be(store):
    for _ in range(5):
        add_graded(store, 17)
    assert Progress.of(store).to_match == 12


def test_progress_with_no_deals_makes_no_file(home, capsys):
    assert main(["progress", "--json"]) == 0
    summary = json.loads(capsys.readouterr().out)
    assert (summary["deals"], summary["given_up"], home.exists()) == (0, None, False)


def test_progress_prints_the_level_and_where_the_thirds_go(capsys):
    with closing(Store.open()) as store:
        add_graded(store, 6, [(2, "guard")])
    assert main(["progress"]) == 0
    out = capsys.readouterr().out
    assert "You give up 6.0 thirds a deal." in out
    assert "tressette practice --topic guard" in out


@pytest.mark.slow
def test_the_first_releases_database_migrates_whole_and_gets_the_reviews_level(home, capsys):
    home.mkdir()
    shutil.copy(SAMPLES / "games-1.db", home / "games.db")
    with closing(Store.snapshot()) as copy:
        before = copy.deals()
    assert main(["progress", "--json"]) == 0
    summary = json.loads(capsys.readouterr().out)
    with closing(sqlite3.connect(home / "games.db")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (2,)
    with closing(Store.open()) as store:
        assert (store.deals(), grading.waiting(store)) == (before, [])
    counted = [deal for deal in before if deal.finished and not deal.assisted]
    figure = mean(sum(each.cost for each in review(deal.deal, deal.seat)) for deal in counted)
    assert (summary["deals"], summary["given_up"]) == (2, pytest.approx(figure, abs=0.01))
    assert summary["interval"][0] < figure < summary["interval"][1]


def test_the_second_versions_sample_keeps_its_grade_and_its_exercise(home):
    home.mkdir()
    shutil.copy(SAMPLES / "games-2.db", home / "games.db")
    with closing(Store.open()) as store:
        (grade,), (exercise,) = store.learning.grades(1, 9), store.learning.exercises().values()
    assert (grade.given_up, grade.share, grade.errors) == (2.5, 0.75, ((4, 1.5, "safe-ace"),))
    assert (exercise.name, exercise.due - exercise.day) == (f"error:{grade.key}:4", 2)
