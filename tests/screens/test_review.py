"""The coach's screens: a hint with why-not, the review, its lines, trying again and the master."""

import pytest

from tests.coach.conftest import rough  # noqa: F401
from tests.coach.test_cases import whole
from tests.positions import played
from tests.screens.harness import playing
from tressette_tui.coach.grades import moments
from tressette_tui.coach.hint import hint
from tressette_tui.coach.review import grade, review
from tressette_tui.engine import Record
from tressette_tui.screens.table.picture import Line
from tressette_tui.screens.table.speech import paged
from tressette_tui.text import coach as says
from tressette_tui.text.names import card_name

pytestmark = pytest.mark.usefixtures("rough")


def test_a_speech_breaks_between_sentences_and_loses_none():
    lines = [Line("Head."), Line("One is 0.5 long. Two is longer than that."), Line("Three.")]
    assert paged(lines, 60, 3) == [lines]
    assert [[line.text for line in page] for page in paged(lines, 28, 2)] == [
        ["Head.", "One is 0.5 long. …"],
        ["Head.", "Two is longer than that. …"],
        ["Head.", "Three."],
    ]


async def test_with_a_hint_open_another_card_shows_its_cost_and_cause():
    async with playing(size=(80, 20)) as player:
        view = player.sitting.view
        await player.press("h")
        heard = ""
        for _ in range(5):
            heard += player.text
            await player.press("h")
        first, *reasons = says.hint_lines(hint(view))
        assert first in heard and all(reason.split(". ")[-1] in heard for reason in reasons)
        await player.press("right")
        picture = player.app.screen.picture()
        assert picture.better == hint(view).card != picture.lifted[0]
        assert says.card_lines(grade(view, picture.lifted[0]))[0] in player.text
        assert player.sitting.deal.plays == ()


@pytest.mark.slow
async def test_the_review_opens_on_its_gravest_moments_and_steps_between_errors():
    record = Record(played(3), seat=1)
    grades = list(review(record.deal, 1))
    errors = [graded for graded in grades if graded.is_error]
    async with playing(records=[record], size=(80, 90)) as player:
        await player.press("r")
        places = [player.text.index(f"Trick {graded.trick}. ") for graded in moments(grades)]
        assert len(places) == 3 and places == sorted(places)
        assert "The cards drawn" in player.text
        for graded in grades:
            assert f"{card_name(graded.card)} {says.grade_name(graded)}" in player.text
        await player.press("e", "e", "enter")
        for key, graded in (("n", errors[1]), ("e", errors[2]), ("p", errors[1]), ("p", errors[0])):
            await player.press(key)
            picture = player.app.screen.picture()
            assert (picture.lifted[0], picture.better) == (graded.card, graded.best)
            assert picture.view == graded.view
        await player.press("n")
        await player.play(errors[0].best)
        assert "is the best card." in player.text


async def test_both_lines_of_an_ending_are_played_out_on_the_table():
    async with playing(records=[Record(whole(18), seat=0)]) as player:
        await player.press("r", "enter")
        assert "throws the win away" in player.text
        while player.app.screen.picture().trick_number < 19:
            await player.press("e")
        await player.press("enter", "enter")
        assert "Best play" in player.text
        assert "your asso di bastoni falls to the tre di bastoni at trick 20" in player.text
        assert player.app.screen.picture().view.thirds == (16, 19)
        await player.press("down")
        assert "you lead your asso di bastoni at trick 19" in player.text
        await player.press("end")
        assert player.app.screen.picture().view.thirds == (18, 17)


@pytest.mark.slow
async def test_a_line_before_the_ending_is_called_typical_and_ungraded_cards_are_not_listed():
    record = Record(whole(914349109411), seat=0, auto_from=16)
    async with playing(records=[record], size=(160, 45)) as player:
        await player.press("r")
        assert "played the rest for you, from trick 9" in player.text
        assert card_name(record.deal.plays[-1]) not in player.text.split("trick by trick")[1][:200]
        assert " best " in player.text  # the table stands beside the list
        await player.press("end", "enter")
        assert player.app.screen.picture().trick_number == 8
        await player.press("enter")
        assert "one typical way" in player.text


@pytest.mark.slow
async def test_trying_again_keeps_the_answer_and_praises_a_better_card():
    record = Record(played(3), seat=1)
    errors = [graded for graded in review(record.deal, 1) if graded.is_error]
    async with playing(records=[record], size=(80, 30)) as player:
        await player.press("r", "t")
        for error in errors:
            tries = (grade(error.view, card) for card in error.view.legal)
            between = [each for each in tries if each.is_error and each.cost < error.cost - 0.2]
            await player.play(error.card)
            assert "Try another." in player.text
            assert card_name(error.best).lower() not in player.text.lower().split("costs")[1][:60]
            if between:
                break
            await player.press("s")
            assert f"Better: {card_name(error.best)}." in player.text
            await player.press("enter")
        await player.play(between[0].card)
        assert "Better, and there is better still." in player.text
        await player.play(error.best)
        assert "Well found" in player.text
        assert says.card_lines(error)[1].split(". ")[0] in player.text


@pytest.mark.slow
async def test_the_master_explains_its_cards_and_ends_with_both_scores():
    record = Record(played(3), seat=0)
    async with playing(records=[record]) as player:
        await player.press("r", "w", "home")
        assert "The master plays" in player.text
        assert player.app.screen.picture().lifted == (next(review(record.deal, 0)).best,)
        assert "is the best card." in player.text
        await player.press("end")
        thirds = player.app.screen.picture().view.thirds[0]
        assert f"master took {thirds} thirds. You took {record.deal.thirds[0]}." in player.text
