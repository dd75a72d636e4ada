import asyncio
from datetime import date
from types import SimpleNamespace

import pytest

from tests.learners import add_deal, add_graded
from tests.screens.harness import playing
from tests.screens.tours.learn import lessons
from tests.screens.walk import Walk
from tressette_tui.learning import course, grading
from tressette_tui.learning.exercises import defence, goal
from tressette_tui.learning.level import LADDER, Progress
from tressette_tui.screens import grader
from tressette_tui.screens.learn.lessons import open_lesson
from tressette_tui.screens.places import Place
from tressette_tui.storage import Store


async def test_a_newcomer_goes_through_the_basics_to_a_deal_at_their_level():
    async with playing() as player:
        await player.press("l")
        assert "Lesson: Following suit" in player.text
        await player.press("enter")
        for position in (each for lesson in course.BASICS for each in course.positions(lesson)):
            await player.play(position.rival)
            assert "Right." not in player.text
            await player.play(position.answers[0])
            assert "Right." in player.text
            await player.press("enter")
        assert "Play your first deal, at your level" in player.text
        assert "8 of 15" in player.text
        await player.press("enter")
        assert "Opponent: Sparring" in player.text
        assert player.sitting.saved.last.strength == LADDER["beginner"]


async def test_an_ending_is_played_to_its_end_and_a_lesson_asks_again_until_it_is_solved():
    async with playing() as player:
        open_lesson(player.app, "counting")
        await player.settle()
        await player.press("enter")
        screen = player.app.screen
        view = screen.exercise.view
        assert f"You need {goal(view) - view.thirds[view.seat]} more thirds" in player.text
        assert player.face_up == []
        await player.play(screen.exercise.rival)
        while view := screen.view_to_play():
            await player.play(defence(view))
        assert "Better:" in player.text
        await player.press("enter")
        for _ in range(3):
            assert not course.is_done(player.sitting.store, "counting")
            while view := screen.view_to_play():
                await player.play(defence(view))
            assert "Right:" in player.text
            assert "Why not" in player.text
            await player.press("enter")
        assert course.is_done(player.sitting.store, "counting")


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "it", "ar"])
@pytest.mark.parametrize("size", [(80, 20), (43, 36)])
async def test_every_lesson_fits_the_smallest_windows(language, size):
    async with playing(language=language, size=size) as player:
        await lessons(Walk(player), course.LESSONS)
        assert player.screen == "PlayScreen"


async def test_only_the_first_try_at_an_exercise_is_kept():
    async with playing() as player:
        player.app.go(Place.PRACTICE, "counting")
        await player.settle()
        screen = player.app.screen
        assert set(player.face_up) == set(screen.exercise.view.out)
        await player.press("s")
        assert "The answer is" in player.text
        await player.press("r")
        while view := screen.view_to_play():
            await player.play(defence(view))
        assert "Right:" in player.text
        (kept,) = player.sitting.store.learning.exercises().values()
        assert (kept.tries, kept.passes) == (1, 0)


async def test_the_costliest_error_leads_to_its_lesson_and_its_practice():
    store = Store.in_memory()
    add_graded(store, 6, [(0.9, "guard")])
    async with playing(store=store) as player:
        await player.press("l")
        await player.open("Your level 6.0")
        assert "Giving up a guard: 0.9 thirds a deal" in player.text
        await player.open("Lesson: Guard your ace")
        assert "A low card beside it is a guard" in player.text
        await player.press("escape")
        await player.open("Practise: Guard your ace")
        assert {each.topic for each in player.app.screen.exercises} == {"guard"}


@pytest.mark.slow
async def test_the_deal_of_the_day_ends_beside_the_levels_and_is_not_played_twice():
    async with playing() as player:
        await player.press("l")
        await player.open("Deal of the day")
        await player.play_out()
        await player.until("I matched")
        stored = player.sitting.store.daily(date.today().isoformat())
        assert f"You {stored.result.thirds[stored.seat]} Beginner" in player.text
        await player.press("enter", "enter", "l")
        await player.open("Deal of the day ✓")
        assert player.screen == "DailyPage"


async def test_grading_waits_for_a_pause_and_then_sleeps_until_a_key(monkeypatch):
    store, asked, looks = Store.in_memory(), [], []
    add_deal(store, 1)
    waiting = grading.waiting
    monkeypatch.setattr(grading, "waiting", lambda store: looks.append(1) or waiting(store))
    monkeypatch.setattr(grader, "_QUIET", 0.02)
    clock = [0.0]
    monkeypatch.setattr(grader, "monotonic", lambda: clock[0])

    async def run(_share, work):
        asked.append(work)
        if len(asked) == 1:
            background.note_input()
        return 0.5, None

    background = grader.Grader(store, lambda: SimpleNamespace(run=run))
    task = asyncio.create_task(background.run())

    async def after(seconds):
        clock[0] += seconds
        await asyncio.sleep(0.06)
        return len(asked)

    assert (await after(0), await after(1), await after(0)) == (0, 1, 1)
    assert await after(1) > 10
    assert Progress.of(store).level.given_up == 0.5 * len(asked)
    await after(1)
    looks.clear()
    await after(1000)
    assert looks == []
    background.note_input()
    await after(1)
    assert looks == [1]
    task.cancel()
