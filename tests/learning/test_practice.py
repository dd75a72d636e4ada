import random
from collections import Counter, defaultdict
from datetime import date, timedelta
from itertools import pairwise

import pytest

from tests.learners import add_graded
from tressette_tui.ai.ending import Ending
from tressette_tui.coach.appraisal import appraise
from tressette_tui.engine import Suit
from tressette_tui.learning import practice
from tressette_tui.learning.exercises import defence, exercise_from, goal, judge, lines_of
from tressette_tui.learning.topics import Topic

TODAY = date(2027, 3, 1)
PUZZLES = lines_of("puzzles.txt")


def own(round):
    return [each for each in round if practice.is_own_error(each)]


def test_there_are_a_thousand_puzzles_of_every_topic_and_difficulty():
    assert len({line[2:4] for line in PUZZLES}) == len(PUZZLES) >= 1000
    assert {line[0] for line in PUZZLES} == set(Topic)
    assert {int(line[1]) for line in PUZZLES} == set(practice.DIFFICULTIES)
    assert not {line[2:4] for line in PUZZLES} & {line[2:4] for line in lines_of("lessons.txt")}


@pytest.mark.parametrize("step", [90, pytest.param(1, marks=pytest.mark.slow)])
def test_an_endings_answers_are_all_the_cards_that_the_solver_finds_best(step):
    for puzzle in map(exercise_from, PUZZLES[::step]):
        assert puzzle.rival in set(puzzle.view.legal) - set(puzzle.answers)
        if puzzle.is_ending:
            values = Ending.of(puzzle.view).values()
            assert set(puzzle.answers) == {c for c in values if values[c] == goal(puzzle.view)}


@pytest.mark.slow
def test_the_coach_agrees_with_the_other_puzzles():
    for puzzle in map(exercise_from, PUZZLES[::5]):
        if not puzzle.is_ending:
            appraisal = appraise(puzzle.view)
            assert appraisal.best in puzzle.answers
            assert not any(map(appraisal.is_error, puzzle.answers))


def test_an_ending_is_failed_by_a_later_card_and_explained_by_that_card():
    for puzzle in (each for each in map(exercise_from, PUZZLES) if len(each.deal.plays) > 31):
        deal, tried, seat = puzzle.deal, [], puzzle.view.seat
        while not deal.finished:
            view = deal.view(deal.turn)
            values = Ending.of(view).values()
            card = defence(view) if deal.turn != seat or not tried else min(values, key=values.get)
            tried += [(view, card)] * (deal.turn == seat)
            deal = deal.play(card)
        right, graded = judge(puzzle, tried)
        assert right == (deal.thirds[seat] == goal(puzzle.view))
        if not right:
            assert graded.index > len(puzzle.deal.plays)
            return
    raise AssertionError("no puzzle has a second choice")


def test_other_suits_leave_the_position_the_same():
    puzzle = next(each for each in map(exercise_from, PUZZLES) if len(each.deal.plays) > 29)
    changed = puzzle.with_suits([*Suit][::-1])
    values = Ending.of(changed.view).values()
    assert (goal(changed.view), changed.view.thirds) == (goal(puzzle.view), puzzle.view.thirds)
    assert {values[card] for card in changed.answers} == {goal(puzzle.view)}
    assert changed.answers != puzzle.answers


def test_a_first_round_is_easy_puzzles_of_both_kinds_and_a_strong_player_gets_hard_ones(store):
    round = practice.make_round(store, TODAY)
    assert [(each.difficulty, each.is_ending) for each in round] == [(1, False), (1, True)] * 4
    for _ in range(5):
        add_graded(store, 1)
    assert {each.difficulty for each in practice.make_round(store, TODAY)} == {4}


def test_puzzles_get_harder_for_a_player_who_solves_them_all(store):
    for _ in range(2):
        for each in practice.make_round(store, TODAY):
            practice.note_answer(store, each, True, TODAY)
    assert {each.difficulty for each in practice.make_round(store, TODAY)} == {2}


def test_an_error_comes_back_at_growing_intervals_and_never_in_the_same_suits_running(store):
    stored = add_graded(store, 2.6, [(2, "guard"), (0.6, "duck")])
    days, hands = [], [stored.deal.rewound().hand(0)]
    for day in range(120):
        for each in own(practice.make_round(store, today := TODAY + timedelta(day))):
            days.append(day)
            hands.append(each.view.hand)
            practice.note_answer(store, each, len(days) != 3, today)
    assert [b - a for a, b in pairwise(days)] == [2, 5, 1, 2, 5, 12, 28]
    assert all(a != b != hands[0] for a, b in pairwise(hands))


def test_a_round_on_one_topic_has_nothing_else_and_never_runs_dry(store):
    add_graded(store, 5, [(2, "guard"), (3, "duck")])
    rarest = min(Topic, key=Counter(line[0] for line in PUZZLES).get)
    assert [each.topic for each in own(practice.make_round(store, TODAY, "guard"))] == ["guard"]
    for _ in range(8):
        round = practice.make_round(store, TODAY, rarest)
        assert [each.topic for each in round] == [rarest] * practice.ROUND
        for each in round:
            practice.note_answer(store, each, True, TODAY)


def test_an_error_is_not_put_off_by_a_clock_that_was_years_ahead(store):
    add_graded(store, 2, [(2, "guard")])
    (error,) = own(practice.make_round(store, TODAY))
    practice.note_answer(store, error, True, TODAY + timedelta(900))
    assert len(own(practice.make_round(store, TODAY))) == 1


def test_a_month_of_daily_rounds_brings_errors_back_when_due_and_repeats_no_puzzle(store):
    rng, seen, late = random.Random(1), defaultdict(int), []
    for day in range(31):
        today = TODAY + timedelta(day)
        add_graded(store, 7, [(2.5, "guard"), (1.5, "duck"), (0.5, None)], number=day)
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
