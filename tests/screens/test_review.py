"""The coach's screens: the book, the review, its lines, trying again and the master."""

import pytest

from tests.coach.conftest import rough  # noqa: F401
from tests.coach.test_cases import whole
from tests.positions import played
from tests.screens.harness import playing
from tressette_tui import ai
from tressette_tui.ai.book import IDS, read
from tressette_tui.coach.grades import lesson_of, moments
from tressette_tui.coach.review import review
from tressette_tui.engine import Record
from tressette_tui.screens.coach.book import BookPage
from tressette_tui.screens.pages.blocks import Cards, Link, Paragraph, Plot, Table
from tressette_tui.text import book
from tressette_tui.text import coach as says
from tressette_tui.text.help import tips
from tressette_tui.text.phrases import the_card

pytestmark = pytest.mark.usefixtures("rough")


def spoken(player):
    return " ".join(line.text for line in player.app.screen.picture().lines)


async def test_the_book_has_each_maxim_with_a_picture_and_all_four_tips():
    async with playing() as player:
        player.app.go(BookPage)
        await player.settle()
        words = " ".join(block.text for block in player.blocks(Paragraph))
        assert all(text in words for text in (*map(book.sentence, IDS), *tips()))
        marked = [cards.marked[0] for cards in player.blocks(Cards)]
        assert marked == [read(book.example(maxim)).cards[0] for maxim in IDS]


async def test_the_review_opens_on_one_maxim_and_leads_to_its_lesson():
    record = Record(played(3), seat=1, auto_from=12)
    maxim = lesson_of(list(review(record.deal, 1, 12)))
    async with playing(records=[record]) as player:
        await player.press("r")
        assert book.name(maxim) in player.blocks(Paragraph)[0].text
        await player.press("enter")
        assert player.screen != "ReviewPage" and book.name(maxim) in player.text


@pytest.mark.slow
async def test_the_review_lists_its_gravest_moments_and_steps_between_errors():
    record = Record(played(3), seat=1)
    grades = list(review(record.deal, 1))
    errors = [graded for graded in grades if graded.is_error]
    async with playing(records=[record], size=(80, 90)) as player:
        await player.press("r")
        assert [link.detail for link in player.blocks(Link)] == [*map(says.advice, moments(grades))]
        assert "The cards drawn" in player.text
        for graded, row in zip(grades, player.blocks(Table)[-1].rows, strict=True):
            assert says.grade_name(graded) in row.label
            assert not graded.maxim or book.name(graded.maxim) in row.label
        marks = player.blocks(Plot)[0].marks
        sizes = {graded.grade: mark.text for graded, mark in zip(grades, marks, strict=True)}
        assert [sizes[each] for each in ("inaccuracy", "mistake", "blunder")] == ["·", "•", "●"]
        await player.press("e", "e", "enter")
        for key, graded in (("n", errors[1]), ("e", errors[2]), ("p", errors[1]), ("p", errors[0])):
            await player.press(key)
            picture = player.app.screen.picture()
            assert (picture.lifted[0], picture.better) == (graded.card, graded.best)
            assert picture.view == graded.view
        await player.press("n")
        await player.play(errors[0].best)
        assert "is the best card." in spoken(player)


async def test_both_lines_of_an_ending_are_played_out_on_the_table():
    async with playing(records=[Record(whole(18), seat=0)]) as player:
        await player.press("r", "down", "enter")
        assert "throws the win away" in spoken(player)
        while player.app.screen.picture().trick_number < 19:
            await player.press("e")
        await player.press("enter", "enter")
        assert "Best play" in player.text
        assert "Here you lose the asso di bastoni." in spoken(player)
        assert player.app.screen.picture().view.thirds == (16, 19)
        await player.press("down")
        assert "Here you get the asso di bastoni." in spoken(player)
        await player.press("end")
        assert player.app.screen.picture().view.thirds == (18, 17)


@pytest.mark.slow
async def test_a_line_before_the_ending_is_called_typical_and_ungraded_cards_are_not_listed():
    record = Record(whole(914349109411), seat=0, auto_from=16)
    async with playing(records=[record], size=(160, 45)) as player:
        await player.press("r")
        assert "trick 9" in player.blocks(Paragraph)[-1].text
        assert len(player.blocks(Table)[-1].rows) == 8
        await player.press("end", "enter")
        assert player.app.screen.picture().trick_number == 8
        await player.press("enter")
        assert "One typical way" in player.text


@pytest.mark.slow
async def test_trying_again_keeps_the_answer_for_a_second_try():
    record = Record(played(3), seat=1, auto_from=20)
    first, second, *_ = (graded for graded in review(record.deal, 1, 20) if graded.is_error)
    async with playing(records=[record], size=(80, 30)) as player:
        await player.press("r", "t")
        assert f"You played {the_card(first.card)}." in spoken(player)
        await player.play(first.card)
        assert "Try once more." in spoken(player) and not player.app.screen.picture().better
        await player.play(first.best)
        assert "Right." in spoken(player)
        await player.press("enter", "s")
        assert player.app.screen.picture().better == second.best


@pytest.mark.slow
async def test_the_master_explains_its_cards_and_ends_with_both_scores():
    record = Record(played(3), seat=0)
    async with playing(records=[record]) as player:
        await player.press("r", "w", "home")
        assert "The master plays" in player.text
        (card,) = player.app.screen.picture().lifted
        assert card == ai.opponent("master")(record.deal.rewound().view(0)).card
        assert (
            format(the_card(card), "bare") in spoken(player) and len(spoken(player).split()) <= 18
        )
        await player.press("end")
        thirds = player.app.screen.picture().view.thirds[0]
        assert f"master took {thirds} thirds. You took {record.deal.thirds[0]}." in player.text
