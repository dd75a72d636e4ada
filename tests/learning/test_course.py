from datetime import UTC, datetime, timedelta

import pytest

from tests.learners import add_deal, add_graded
from tests.sittings import OpenSitting, play, window
from tressette_tui.ai.book import IDS, read
from tressette_tui.coach.appraisal import appraise
from tressette_tui.game import StartOptions
from tressette_tui.game.actions import Concede
from tressette_tui.learning import course, daily, practice
from tressette_tui.learning.course import Activity, Step
from tressette_tui.learning.level import Progress
from tressette_tui.learning.topics import TOPICS
from tressette_tui.text.learning import to_share

NOW = datetime(2027, 3, 1, 12, tzinfo=UTC)
TODAY = NOW.date()


def step(store):
    return course.next_step(store, Progress.of(store), NOW)


@pytest.mark.parametrize("maxim", IDS)
def test_a_maxims_lesson_has_three_positions_and_breaking_it_in_the_first_is_wrong(maxim):
    first, *others = course.positions(maxim)
    breakers = {card for card, broken in read(first.view).broken.items() if broken == maxim}
    assert len(others) == 2
    assert breakers
    assert not breakers & set(first.answers)


@pytest.mark.slow
@pytest.mark.parametrize("lesson", course.LESSONS)
def test_the_coach_agrees_with_every_answer(lesson):
    for position in course.positions(lesson):
        appraisal = appraise(position.view)
        right = {card for card in position.view.legal if not appraisal.is_error(card)}
        assert right >= set(position.answers)
        assert right == set(position.answers) or lesson in course.RULES


def test_in_the_first_lesson_the_higher_card_takes_the_trick_and_makes_18():
    assert (course.LESSONS[0], len(course.positions("win"))) == ("win", 2)
    for each in course.positions("win"):
        (answer,) = each.answers
        assert answer == max(each.view.legal, key=lambda card: card.strength)
        assert each.deal.play(answer).thirds[each.view.seat] == 18


@pytest.mark.parametrize("lesson", ["order", "monte"])
def test_where_the_task_is_to_take_the_trick_the_answers_are_the_cards_that_do(lesson):
    for each in course.positions(lesson):
        assert each.answers == tuple(card for card in each.view.legal if card.beats(each.view.led))


def test_where_the_trick_is_lost_the_answers_are_the_worthless_cards():
    for each in course.positions("thirds"):
        assert not any(card.beats(each.view.led) for card in each.view.legal)
        assert each.answers == tuple(card for card in each.view.legal if not card.thirds)


@pytest.mark.parametrize(
    "former",
    """follow order thirds monte keep-three safe-ace discard last-trick bring-home lead-high guard
    duck long-suit counting last-fight""".split(),  # noqa: SIM905
)
def test_the_tick_of_each_lesson_from_before_the_book_is_on_one_of_todays(store, former):
    store.remember(f"lesson:{former}", "done")
    assert sum(course.is_done(store, lesson) for lesson in course.LESSONS) == 1


def test_a_newcomer_is_led_from_the_rules_to_a_deal_and_then_through_each_day(store):
    for lesson in course.RULES:
        assert step(store) == Step(Activity.LESSON, lesson)
        course.mark_done(store, lesson)
    assert step(store).activity is Activity.DEAL
    add_graded(store, 8, [(3, "win-cheaply")])
    assert step(store) == Step(Activity.LESSON, "win-cheaply")
    course.mark_done(store, "win-cheaply")
    assert step(store).activity is Activity.PRACTICE
    for each in practice.make_round(store, NOW):
        practice.note_answer(store, each, True, NOW)
    assert step(store).activity is Activity.DAILY
    add_deal(store, 1, daily=str(TODAY))
    for lesson in TOPICS:
        assert (step(store) == Step(Activity.LESSON, lesson)) == (lesson != "win-cheaply")
        course.mark_done(store, lesson)
    assert step(store).activity is Activity.DEAL


def test_someone_who_already_plays_is_not_sent_back_to_the_rules(store):
    add_graded(store, 5, [(3, "safe-ace")])
    assert step(store) == Step(Activity.LESSON, "cash-a-safe-ace")
    course.mark_done(store, "cash-a-safe-ace")
    assert step(store).activity is Activity.PRACTICE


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
        assert (begun.rewound(), sitting.terms.opponent) == (daily.deal_of(TODAY).deal, "heuristic")
        sitting.new_game()
    with window() as sitting:
        assert (sitting.play_daily(TODAY), sitting.deal) == (True, begun)
        first = play(sitting).record
        assert not (sitting.assisted or sitting.play_daily(TODAY))
        sitting.play_again(first)
        play(sitting, 3).seat.act(Concede())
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
    levels = {"beginner": 14, "heuristic": 19, "expert": 21, "book": 22, "master": 23}
    line = "Tressette 2027-03-01 ●●○○○ I matched 2 of the 5 levels"
    assert to_share(TODAY, 19, levels, False) == to_share(TODAY, 20, levels, False) == line
    assert to_share(TODAY, 19, levels, True) == f"{line} (with help)"
