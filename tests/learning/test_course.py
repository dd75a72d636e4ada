from datetime import date, timedelta

import pytest

from tests.learners import add_deal, add_graded
from tests.sittings import OpenSitting, play, window
from tressette_tui.coach.appraisal import appraise
from tressette_tui.coach.causes import compare
from tressette_tui.game import StartOptions
from tressette_tui.learning import course, daily, practice
from tressette_tui.learning.course import Do, Step
from tressette_tui.learning.level import Progress
from tressette_tui.learning.topics import Topic, topic_of
from tressette_tui.text.learning import to_share

TODAY = date(2027, 3, 1)


def step(store):
    return course.next_step(store, Progress.of(store), TODAY)


def test_every_kind_of_error_has_a_lesson_and_every_lesson_several_positions():
    assert set(Topic) <= set(course.LESSONS)
    assert {len(course.positions(lesson)) for lesson in course.LESSONS} == {3}


@pytest.mark.slow
@pytest.mark.parametrize("lesson", course.LESSONS)
def test_the_coach_agrees_with_every_answer(lesson):
    for position in course.positions(lesson):
        appraisal = appraise(position.view)
        assert not any(map(appraisal.is_error, position.answers))
        assert min(map(appraisal.cost, position.answers)) < 0.2
        if lesson in course.TACTICS:
            assert all(
                appraisal.is_error(c) for c in position.view.legal if c not in position.answers
            )
            assert topic_of(position.view, compare(appraisal, position.rival)) == lesson


@pytest.mark.parametrize("lesson", ["order", "monte"])
def test_where_the_task_is_to_take_the_trick_the_answers_are_the_cards_that_do(lesson):
    for each in course.positions(lesson):
        assert each.answers == tuple(card for card in each.view.legal if card.beats(each.view.led))


@pytest.mark.parametrize("lesson", ["thirds", "discard"])
def test_where_the_trick_is_lost_the_answers_are_the_worthless_cards(lesson):
    for each in course.positions(lesson):
        assert not any(card.beats(each.view.led) for card in each.view.legal)
        assert each.answers == tuple(card for card in each.view.legal if not card.thirds)


def test_the_safe_ace_is_of_the_suit_just_failed_and_the_other_has_its_3_and_2_out():
    for each in course.positions("safe-ace"):
        (safe,), trick = each.answers, each.view.tricks[-1]
        (other,) = (card for card in each.view.hand if card.rank == "A" and card != safe)
        assert trick.lead.suit == safe.suit != trick.reply.suit
        assert {"3" + other.suit, "2" + other.suit} <= set(each.view.out)


def test_the_last_trick_wins_the_deal_and_the_other_card_loses_it():
    for each in course.positions("last-trick"):
        for card in each.view.hand:
            won = course.played_on(each.deal, card).result.winner == each.view.seat
            assert won == (card in each.answers)


def test_a_newcomer_is_led_from_the_basics_to_a_deal_and_then_through_each_day(store):
    for lesson in course.BASICS:
        assert step(store) == Step(Do.LESSON, lesson)
        course.mark_done(store, lesson)
    assert step(store).do is Do.FIRST_DEAL
    add_graded(store, 8, [(3, "guard")])
    assert step(store) == Step(Do.LESSON, "guard")
    course.mark_done(store, "guard")
    assert step(store).do is Do.PRACTICE
    for each in practice.make_round(store, TODAY):
        practice.note_answer(store, each, True, TODAY)
    assert step(store).do is Do.DAILY
    add_deal(store, 1, daily=str(TODAY))
    for lesson in course.TACTICS:
        assert (step(store) == Step(Do.LESSON, lesson)) == (lesson != "guard")
        course.mark_done(store, lesson)
    assert step(store).do is Do.DEAL


def test_someone_who_already_plays_is_not_sent_back_to_the_rules(store):
    add_graded(store, 5, [(3, "safe-ace")])
    assert step(store) == Step(Do.LESSON, "safe-ace")
    course.mark_done(store, "safe-ace")
    assert step(store).do is Do.PRACTICE


def test_the_deal_of_a_day_never_changes_and_no_two_days_share_one():
    deal = daily.deal_of(TODAY)
    assert (deal.number, deal.seat, deal.opponent) == (645702614355, 0, "heuristic")
    assert len({daily.deal_of(TODAY + timedelta(n)).number for n in range(366)}) == 366


def test_the_deal_of_the_day_resumes_counts_once_and_gives_back_the_players_game():
    with window(rules_name="traditional", opponent="expert") as sitting:
        own = play(sitting, 6).deal
        assert sitting.play_daily(TODAY)
        sitting.choose("opponent", "beginner")
        begun = play(sitting, 9).deal
        assert (begun.rewound(), sitting.setup.opponent) == (daily.deal_of(TODAY).deal, "heuristic")
        sitting.new_game()
    with window() as sitting:
        assert (sitting.play_daily(TODAY), sitting.deal) == (True, begun)
        first = play(sitting).record
        assert not (sitting.assisted or sitting.play_daily(TODAY))
        sitting.play_again(first)
        play(sitting, 3).seat.concede()
        assert sitting.store.daily(str(TODAY)).record == first
        assert own in [deal.deal for deal in sitting.store.deals()]


def test_the_players_game_comes_back_after_it_also_across_a_restart():
    with window(number=5) as sitting:
        own = play(sitting, 6).deal
        sitting.play_daily(TODAY)
        play(sitting, 4)
    with window() as sitting:
        assert sitting.seat.state.daily == str(TODAY)
        play(sitting).next_deal()
        assert sitting.deal == own


def test_a_second_window_cannot_start_another_first_try():
    with window() as first, window() as second:
        assert (first.play_daily(TODAY), second.play_daily(TODAY)) == (True, False)


def test_a_look_at_its_deck_beforehand_makes_it_assisted(store):
    sitting = play(OpenSitting(store, StartOptions(number=daily.deal_of(TODAY).number)), 4)
    sitting.play_daily(TODAY)
    assert sitting.assisted


def test_the_line_to_share_has_no_score():
    levels = {"beginner": 14, "heuristic": 19, "expert": 21, "master": 23}
    line = "Tressette 2027-03-01 ●●○○ I matched 2 of the 4 levels"
    assert to_share(TODAY, 19, levels, False) == to_share(TODAY, 20, levels, False) == line
    assert to_share(TODAY, 19, levels, True) == f"{line} (with help)"
