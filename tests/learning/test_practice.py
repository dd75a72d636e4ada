import random
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from tests.learners import add_graded
from tressette_tui.ai.book import IDS, read
from tressette_tui.ai.ending import Ending
from tressette_tui.cli import main
from tressette_tui.coach.appraisal import appraise
from tressette_tui.engine import Suit
from tressette_tui.learning import grading, practice
from tressette_tui.learning.exercises import goal, puzzles_in
from tressette_tui.learning.level import Progress
from tressette_tui.learning.topics import FORMER, TOPICS, topic_named

TODAY = datetime(2027, 3, 1, 12, tzinfo=UTC)
PUZZLES = {puzzle.name: puzzle for puzzle in puzzles_in("puzzles.txt")}
WITH_MONTE = [puzzle for puzzle in PUZZLES.values() if puzzle.has_monte]
ENDINGS = [puzzle for puzzle in PUZZLES.values() if not puzzle.has_monte]
PAIRS = [puzzle for puzzle in WITH_MONTE if puzzle.change]


def own(round):
    return [each for each in round if practice.is_own_error(each)]


def difficulties(round):
    return [int(PUZZLES[each.name].difficulty) for each in round if not each.change]


def test_there_are_a_thousand_puzzles_of_every_topic_and_difficulty():
    assert len(puzzles_in("puzzles.txt")) == len(PUZZLES) >= 1000
    assert {puzzle.topic for puzzle in PUZZLES.values()} == set(TOPICS)
    assert {int(each.difficulty) for each in PUZZLES.values()} == set(practice.DIFFICULTIES)
    assert not PUZZLES.keys() & {puzzle.name for puzzle in puzzles_in("lessons.txt")}


@pytest.mark.parametrize("step", [90, pytest.param(1, marks=pytest.mark.slow)])
def test_an_endings_answers_are_all_the_cards_that_the_solver_finds_best(step):
    for (ending,) in (puzzle.exercises() for puzzle in ENDINGS[::step]):
        values = Ending.of(ending.view).values()
        assert set(ending.answers) == {c for c in values if values[c] == goal(ending.view)}


def test_the_books_card_solves_every_puzzle_with_a_monte():
    """If this fails after a maxim has changed, run `tests.benchmarks.puzzles find`."""
    for puzzle in WITH_MONTE:
        assert puzzle.topic in IDS
        assert all({*read(each.view).cards} <= {*each.answers} for each in puzzle.exercises())


def test_a_pair_differs_in_one_card_and_no_card_answers_both():
    assert len(PAIRS) >= 40
    for first, second in (puzzle.exercises() for puzzle in PAIRS):
        seen = [[*each.view.plays, *each.view.hand] for each in (first, second)]
        assert [{*seen[0]} - {*seen[1]}, {*seen[1]} - {*seen[0]}] == [{c} for c in second.change]
        assert not {*first.answers} & {*second.answers}
        assert read(first.view).cards[0] in second.view.legal


@pytest.mark.slow
def test_the_coach_accepts_just_the_answers_of_each_pair_and_of_other_puzzles():
    for puzzle in {*PAIRS, *WITH_MONTE[::10]}:
        for each in puzzle.exercises():
            is_error = appraise(each.view).is_error
            assert {*each.answers} == {card for card in each.view.legal if not is_error(card)}


def test_todays_and_former_topics_lead_to_a_lesson_and_others_are_refused(capsys):
    assert {topic_named(name) for name in (*FORMER, *TOPICS)} == set(TOPICS)
    assert main(["practice", "--topic", "luck"]) != 0
    assert "keep-your-stopper" in capsys.readouterr().err


def test_other_suits_leave_the_position_the_same():
    puzzle = next(each for each in ENDINGS if len(each.plays) > 58).exercises()[0]
    changed = puzzle.with_suits([*Suit][::-1])
    values = Ending.of(changed.view).values()
    assert (goal(changed.view), changed.view.thirds) == (goal(puzzle.view), puzzle.view.thirds)
    assert {values[card] for card in changed.answers} == {goal(puzzle.view)}
    assert changed.answers != puzzle.answers


def test_a_first_round_is_easy_puzzles_of_each_kind_and_a_strong_player_gets_hard_ones(store):
    round = practice.make_round(store, TODAY)
    kinds = [(bool(each.change), each.is_ending) for each in round]
    assert kinds == [(False, False), (True, False), (False, True), (False, False)] * 2
    assert set(difficulties(round)) == {1}
    for _ in range(5):
        add_graded(store, 1)
    assert set(difficulties(practice.make_round(store, TODAY))) == {4}


def test_puzzles_get_harder_for_a_player_who_solves_them_all(store):
    for _ in range(2):
        for each in practice.make_round(store, TODAY):
            practice.note_answer(store, each, True, TODAY)
    assert set(difficulties(practice.make_round(store, TODAY))) == {2}


def test_an_error_comes_back_at_growing_intervals_and_never_in_the_same_suits_running(store):
    stored = add_graded(store, 2.6, [(2, "lead-high"), (0.6, "counting")])
    days, hands = [], [stored.deal.rewound().hand(0)]
    for day in range(120):
        for each in own(practice.make_round(store, today := TODAY + timedelta(day))):
            days.append(day)
            hands.append(each.view.hand)
            practice.note_answer(store, each, len(days) != 3, today)
    assert [b - a for a, b in pairwise(days)] == [2, 5, 1, 2, 5, 12, 28]
    assert all(a != b != hands[0] for a, b in pairwise(hands))


def test_a_round_on_one_topic_has_nothing_else_and_never_runs_dry(store):
    add_graded(store, 5, [(2, "lead-high"), (3, "counting")])
    rarest = min(TOPICS, key=Counter(puzzle.topic for puzzle in PUZZLES.values()).get)
    assert [each.topic for each in own(practice.make_round(store, TODAY, "lead-high"))] == [
        "lead-high"
    ]
    for _ in range(8):
        round = practice.make_round(store, TODAY, rarest)
        assert len(round) == practice.ROUND
        assert {each.topic for each in round if not each.change} == {rarest}
        for each in round:
            practice.note_answer(store, each, True, TODAY)


def test_an_error_is_not_put_off_by_a_clock_that_was_years_ahead(store):
    add_graded(store, 2, [(2, "lead-high")])
    (error,) = own(practice.make_round(store, TODAY))
    practice.note_answer(store, error, True, TODAY + timedelta(900))
    assert len(own(practice.make_round(store, TODAY))) == 1


def test_an_error_missed_just_before_midnight_is_due_in_the_morning(store):
    add_graded(store, 2, [(2, "lead-high")])
    late = TODAY.replace(hour=23, minute=58)
    (error,) = own(practice.make_round(store, late))
    practice.note_answer(store, error, False, late)
    assert own(practice.make_round(store, late + timedelta(minutes=5))) == []
    assert len(own(practice.make_round(store, late + timedelta(hours=8)))) == 1


@pytest.mark.parametrize("graded_late", [False, True])
def test_the_errors_of_a_deal_that_then_ended_another_way_are_forgotten(store, graded_late):
    stored = add_graded(store, 6, [(2, "lead-high")] * 3)
    (grade,) = Progress.of(store).grades
    for error in own(practice.make_round(store, TODAY)):
        practice.note_answer(store, error, False, TODAY)
    store.save(replace(stored.at(stored.deal.rewound(1)), conceded=1, ended=store.now()))
    if graded_late:
        store.learning.save_grade(grade)
    assert own(practice.make_round(store, TODAY + timedelta(1))) == []
    assert [deal.key for deal in grading.waiting(store)] == [stored.key]


def test_a_month_of_daily_rounds_brings_errors_back_when_due_and_repeats_no_puzzle(store):
    rng, seen, late = random.Random(1), defaultdict(int), []
    for day in range(31):
        today = TODAY + timedelta(day)
        add_graded(store, 7, [(2.5, "lead-high"), (1.5, "counting"), (0.5, None)], number=day)
        tried, round = store.learning.exercises(), practice.make_round(store, today)
        assert len({each.name for each in round}) == practice.ROUND
        assert own(round)
        for each in round:
            seen[each.name] += 1
            if each.name in tried:
                late.append(today.toordinal() - tried[each.name].due)
            practice.note_answer(store, each, rng.random() < 0.7, today)
    assert (len(late) > 50, set(late)) == (True, {0})
    assert {count for name, count in seen.items() if name.startswith("puzzle")} == {1}
