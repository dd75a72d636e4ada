import pytest

from tests.positions import played
from tests.ui.harness import playing
from tressette_tui.coach.lessons import lessons
from tressette_tui.coach.review import review
from tressette_tui.engine import STANDARD, TRADITIONAL, Record
from tressette_tui.text import coach as says
from tressette_tui.text.lessons import script
from tressette_tui.text.names import card_name

COURSE = {lesson.name: lesson for lesson in lessons(STANDARD)}


@pytest.mark.parametrize("rules", [STANDARD, TRADITIONAL])
async def test_each_wrong_card_of_a_lesson_gets_an_explanation_and_another_try(rules):
    async with playing(rules=rules) as player:
        game = player.sitting.deal
        await player.press("l", "enter")
        for lesson in lessons(rules):
            words = script(lesson.name)
            assert words.idea in player.text
            assert not player.app.screen.picture().lifted
            for card in lesson.deal.hand(lesson.deal.turn):
                if card not in lesson.answers:
                    await player.play(card)
                    assert words.idea not in player.text
                    assert words.task in player.text
            await player.play(lesson.answers[-1])
            assert words.praise in player.text
            await player.press("enter")
        assert (player.screen, player.sitting.deal) == ("PlayScreen", game)


async def test_a_lessons_number_opens_it():
    async with playing() as player:
        await player.press("l", "9", "6")
        assert "Lesson 6 of 8" in player.text


@pytest.mark.parametrize("name", ["order", "monte"])
def test_where_the_task_is_to_take_the_trick_the_answers_are_the_cards_that_do(name):
    deal = COURSE[name].deal
    assert COURSE[name].answers == tuple(card for card in deal.legal if card.beats(deal.led))


@pytest.mark.parametrize("name", ["thirds", "discard"])
def test_where_the_trick_is_lost_the_answers_are_the_worthless_cards(name):
    deal = COURSE[name].deal
    assert not any(card.beats(deal.led) for card in deal.legal)
    assert COURSE[name].answers == tuple(card for card in deal.legal if not card.thirds)


def test_one_ace_of_the_lesson_is_safe_and_the_other_is_not():
    view = COURSE["safe-ace"].deal.view(0)
    assert {"3c", "2c"} <= set(view.plays)
    assert all(trick.reply.suit != "c" for trick in view.tricks)
    assert {"3d", "2d"} <= set(view.out)


def test_the_last_lesson_is_won_by_its_answer_and_lost_by_the_other_card():
    lesson = COURSE["last-trick"]
    for card in lesson.deal.legal:
        end = lesson.outcome(card)
        won = (end.result.winner == lesson.deal.turn, end.tricks[-1].winner == lesson.deal.turn)
        assert won == (card in lesson.answers,) * 2


async def test_the_review_shows_the_commands_grades_and_the_drill_keeps_the_answer():
    record = Record(played(3), seat=1)
    grades = list(review(record.deal, 1))
    errors = [graded for graded in grades if says.is_error(graded)]
    async with playing(records=[record], size=(80, 90)) as player:
        await player.press("r")
        for graded in grades:
            assert f"{card_name(graded.card)} {says.grade_name(graded)}" in player.text
        assert player.text.count("Better:") == len(errors) > 1
        await player.press("t")
        assert card_name(errors[0].best) not in player.text
        await player.play(errors[0].card)
        assert "Try another." in player.text
        assert card_name(errors[0].best) not in player.text
        await player.play(errors[0].best)
        assert "Well found" in player.text
        await player.press("enter", "s")
        assert f"Better: {card_name(errors[1].best)}." in player.text


async def test_the_master_can_be_watched_playing_the_same_cards():
    record = Record(played(3), seat=0)
    async with playing(records=[record]) as player:
        await player.press("r", "w")
        assert "The master plays" in player.text
        assert player.app.screen.picture().hand == record.deal.rewound().hand(0)
        await player.press("end")
        assert sum(player.app.screen.picture().view.thirds) == 35
