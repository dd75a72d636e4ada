"""Learn: the level, two lessons, a round of practice and the deal of the day."""

from datetime import date
from unittest.mock import patch

from tests.learners import add_graded
from tressette_tui.game.actions import Concede
from tressette_tui.learning import course
from tressette_tui.learning.exercises import puzzles_in
from tressette_tui.screens import places
from tressette_tui.storage.learning import StoredTurn


def wrong_cards(exercise):
    return [card for card in exercise.view.legal if card not in exercise.answers]


async def answer(walk):
    """Wrongly if that can be, and then rightly. An ending is not played out."""
    screen = walk.app.screen
    for card in (*wrong_cards(screen.exercise)[:1], screen.exercise.answers[0]):
        await walk.press(walk.player.key_of(card))
    if screen.view_to_play():
        await walk.press("s")


async def lessons(walk, names):
    for lesson in names:
        await walk.read(places.lesson, lesson)
        await walk.press("home", "enter")
        for _ in course.positions(lesson)[1:]:
            await answer(walk)
            await walk.press("enter")
        await answer(walk)
        await walk.press("escape")


async def practice(walk):
    await walk.read(places.practice)
    ending = next(puzzle for puzzle in puzzles_in("puzzles.txt") if len(puzzle.plays) > 66)
    walk.app.screen.exercises[1:] = ending.exercises()
    await answer(walk)
    await walk.press("enter", "s", "enter", "enter")


async def tour(walk):
    sitting = walk.player.sitting
    await walk.read(places.learn)
    await walk.read(places.progress)
    await walk.press("escape")
    errors = [(2.5, "three-waits-for-the-ace"), (2, "counting")]
    turns = [StoredTurn(0, 1, 0, ["keep-your-stopper", "three-waits-for-the-ace"])]
    for given_up in range(22):
        add_graded(sitting.store, 14 - given_up / 3, errors * (given_up > 18), 3, turns=turns)
    await walk.read(places.progress)
    await walk.press("escape")
    await walk.read(places.course)
    await lessons(walk, ["win", "counting"])
    await walk.read(places.lesson, "win-cheaply")
    await walk.press("home", "enter", "escape")
    await practice(walk)
    walk.app.to_table(lambda: sitting.play_daily(date(2027, 3, 1)))
    await walk.player.settle()
    walk.check()
    with patch("tressette_tui.screens.learn.daily.thirds_taken", return_value=17):  # it is slow
        sitting.seat.act(Concede())
        await walk.player.until(lambda: walk.player.screen == "DailyPage")
        await walk.press("n", "c")
