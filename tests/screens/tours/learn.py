"""Learn: the level, two lessons, a round of practice and the deal of the day."""

from datetime import date
from unittest.mock import patch

from tests.learners import add_graded
from tressette_tui.learning import course
from tressette_tui.learning.exercises import exercise_from, lines_of
from tressette_tui.screens.learn.lessons import open_lesson
from tressette_tui.screens.places import Place


async def read_on(walk):
    """Through the pages of the coach's explanation."""
    if any(command.keys == "m" for command in walk.app.screen.commands()):
        await walk.press("m", "m")


async def play_exercise(walk, first):
    screen = walk.app.screen
    await walk.press(walk.player.key_of(first))
    while view := screen.view_to_play():
        await walk.press(walk.player.key_of(view.legal[0]))
    await read_on(walk)


async def lessons(walk, names):
    for lesson in names:
        open_lesson(walk.app, lesson)
        await walk.player.settle()
        walk.check()
        position = course.positions(lesson)[0]
        if lesson in course.BASICS:
            wrong = [card for card in position.view.legal if card not in position.answers]
            for card in (*wrong[:1], *(c for c in wrong[1:] if c.rank == "A"), position.answers[0]):
                await walk.press(walk.player.key_of(card))
        else:
            await walk.press("enter")
            await play_exercise(walk, position.rival)
        await walk.press("escape")


async def practice(walk):
    await walk.read(Place.PRACTICE)
    ending = next(exercise_from(line) for line in lines_of("puzzles.txt") if len(line[3]) > 66)
    walk.app.screen.exercises[1:] = [ending]
    await play_exercise(walk, walk.app.screen.exercise.answers[0])
    await walk.press("enter")
    await walk.press("s", "enter", "enter")


async def tour(walk):
    sitting = walk.player.sitting
    await walk.read(Place.LEARN)
    await walk.read(Place.PROGRESS)
    await walk.press("escape")
    errors = [(2.5, "bring-home"), (2, "safe-ace")]
    for given_up in range(22):
        add_graded(sitting.store, 14 - given_up / 3, errors * (given_up > 18), 3)
    await walk.read(Place.PROGRESS)
    await walk.press("escape")
    await walk.read(Place.COURSE)
    await lessons(walk, ["safe-ace", "counting"])
    await practice(walk)
    walk.app.to_table(lambda: sitting.play_daily(date(2027, 3, 1)))
    await walk.player.settle()
    walk.check()
    with patch(
        "tressette_tui.screens.learn.daily.thirds_taken", return_value=17
    ):  # the master is slow
        sitting.seat.concede()
        await walk.player.until(lambda: walk.player.screen == "DailyPage")
        await walk.press("n", "c")
