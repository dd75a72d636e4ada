import pytest

from tests.ui.harness import playing
from tressette_tui.coach.lessons import lessons
from tressette_tui.engine import STANDARD, TRADITIONAL
from tressette_tui.text.lessons import script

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
