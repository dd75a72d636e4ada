import json
import random
import shutil
from contextlib import closing
from datetime import datetime
from pathlib import Path
from statistics import mean

import pytest

from tests.learners import add_deal, add_graded
from tests.sittings import OpenSitting, play
from tressette_tui.ai import LEVELS
from tressette_tui.ai.book import read
from tressette_tui.cli import main
from tressette_tui.coach import VERSION
from tressette_tui.coach.review import review
from tressette_tui.game import StartOptions
from tressette_tui.game.actions import Concede, Hint, Undo
from tressette_tui.learning import grading, practice
from tressette_tui.learning.exercises import puzzles_in
from tressette_tui.learning.level import LADDER, WINDOW, Habit, Progress, level_of
from tressette_tui.learning.topics import topic_of
from tressette_tui.storage import Store
from tressette_tui.storage.learning import StoredGrade, StoredTurn
from tressette_tui.text import learning as says

SAMPLES = Path(__file__).parents[1] / "samples"


def tricks_graded(store):
    (stored,) = grading.waiting(store)
    return {len(view.tricks) for view, _card in grading.choices(stored)}


def grade_at(store, cost):
    for stored in grading.waiting(store):
        turns = (StoredTurn(0, 1, cost) for _ in grading.choices(stored))
        grading.save_grade(store, stored, [(turn, None) for turn in turns])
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
    sitting.seat.act(Hint())
    undone = lead_of_trick(sitting, 8)
    play(sitting, 1).seat.act(Undo())
    play(sitting)
    assert tricks_graded(store) == everything - {hinted, undone}
    assert 0.7 < grade_at(store, 0.5).grades[0].share < 0.9


def test_hints_for_every_card_give_no_level(store):
    sitting = OpenSitting(store, StartOptions(number=7))
    while not sitting.deal.finished:
        if sitting.view.legal:
            sitting.seat.act(Hint())
        play(sitting, 1)
    assert (grade_at(store, 0).level, grading.waiting(store)) == (None, [])


def test_a_deck_played_before_does_not_count_even_with_a_hint(store):
    sitting = play(OpenSitting(store, StartOptions(number=7)))
    first = sitting.saved.last.key
    sitting.play_again(sitting.record)
    sitting.seat.act(Hint())
    play(sitting)
    assert [stored.key for stored in grading.waiting(store)] == [first]


def test_cards_that_the_game_played_are_left_out(store):
    sitting = play(OpenSitting(store, StartOptions(number=7)), 12)
    sitting.table.play_out()
    assert max(tricks_graded(store)) < 6


def test_a_conceded_deal_counts_for_the_part_that_was_played(store):
    play(OpenSitting(store, StartOptions(number=7)), 10).seat.act(Concede())
    progress = grade_at(store, 0.25)
    assert progress.grades[0].share == 0.25
    assert progress.level.given_up > 2 * progress.grades[0].given_up


def test_one_card_before_conceding_gives_no_level_and_no_figure_a_deal(store):
    add_graded(store, 1.0, [(1.0, "lead-high")], share=0.05)
    progress = Progress.of(store)
    assert (progress.level, progress.costliest, says.habit_rows(progress)) == (None, [], {})


def test_the_same_player_has_the_same_level_whatever_the_opponent_leaves_at_stake():
    def level(stake, traps):
        """The player gives up half the stake of each trap, and nothing else."""
        kinds = [*range(0, 12, 2), *[*range(1, 12, 2)] * traps]
        turns = tuple(StoredTurn(kind, stake, kind % 2 * stake / 2) for kind in kinds)
        grade = StoredGrade(0, 0, 0, sum(turn.cost for turn in turns), 1, (), turns)
        return level_of([grade] * WINDOW).given_up

    assert level(0.5, 1) == pytest.approx(level(1, 3), rel=0.05)
    assert 2 < level(0.5, 1) < 8


def test_a_card_keeps_the_maxims_before_the_one_that_it_breaks():
    first = next(p for p in puzzles_in("lessons.txt") if p.topic == "keep-your-stopper")
    view = first.exercises()[0].view
    reading = read(view)
    card = next(card for card, maxim in reading.broken.items() if maxim == first.topic)
    turn, error = grading.cost_of(view, card)
    upto_it = reading.applied[: reading.applied.index(first.topic) + 1]
    assert (*turn.kept, topic_of(error)) == upto_it
    turn, error = grading.cost_of(view, reading.cards[0])
    assert (tuple(turn.kept), error) == (reading.applied, None)
    assert turn.cost < 0.2 < turn.stake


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
    assert says.trend(Progress.of(store)) == ""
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


def test_every_level_is_on_the_ladder_in_its_order():
    assert tuple(sorted(LADDER, key=LADDER.get, reverse=True)) == LEVELS


def test_the_costliest_topics_are_named_and_small_ones_are_not(store):
    add_graded(store, 9, [(3, "lead-high"), (2, "counting"), (0.5, "win-cheaply"), (3.5, None)])
    assert Progress.of(store).costliest == [("lead-high", 3), ("counting", 2)]
    add_graded(store, 6, [(6, "lead-high")])
    assert Progress.of(store).costliest == [("lead-high", 4.5)]


def test_progress_tells_the_maxims_that_are_kept_from_those_that_are_broken(store):
    turns = [StoredTurn(0, 1, 2), *[StoredTurn(2, 1, 0, ["lead-high", "keep-top-cards"])] * 3]
    add_graded(store, 2, [(2, "lead-high")], turns=turns)
    progress = Progress.of(store)
    assert progress.habits == {"keep-top-cards": Habit(3, 0, 0), "lead-high": Habit(3, 1, 2)}
    assert [row[1:] for row in says.habit_rows(progress).values()] == [("3/4", "2.0"), ("3/3", "✓")]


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
        add_graded(store, 6, [(2, "lead-high")])
    assert main(["progress"]) == 0
    out = capsys.readouterr().out
    assert "You give up 6.0 thirds a deal." in out
    assert "tressette practice --topic lead-high" in out


@pytest.mark.slow
def test_the_first_releases_database_migrates_whole_and_gets_the_reviews_level(home, capsys):
    home.mkdir()
    shutil.copy(SAMPLES / "games-1.db", home / "games.db")
    with closing(Store.snapshot()) as copy:
        before = copy.deals()
    assert main(["progress", "--json"]) == 0
    summary = json.loads(capsys.readouterr().out)
    with closing(Store.open()) as store:
        assert (store.deals(), grading.waiting(store)) == (before, [])
        grades = Progress.of(store).grades
    counted = [deal for deal in before if deal.finished and not deal.assisted]
    figure = mean(sum(each.cost for each in review(deal.deal, deal.seat)) for deal in counted)
    assert mean(grade.given_up for grade in grades) == pytest.approx(figure, abs=0.01)
    assert summary["deals"] == 2
    assert summary["interval"][0] < summary["given_up"] < summary["interval"][1]


def test_the_second_versions_sample_keeps_its_grade_and_its_exercise(home):
    home.mkdir()
    shutil.copy(SAMPLES / "games-2.db", home / "games.db")
    with closing(Store.open()) as store:
        progress, (tried,) = Progress.of(store), store.learning.exercises().values()
        assert progress.level.given_up == 2.5 / 0.75
        assert progress.costliest == [("cash-a-safe-ace", 1.5 / 0.75)]
        assert progress.grades[0].key in [deal.key for deal in grading.waiting(store)]
        for day in (tried.due - 1, tried.due):
            round = practice.make_round(store, datetime.fromordinal(day), "cash-a-safe-ace")
            assert (tried.name in [each.name for each in round]) == (day == tried.due)
