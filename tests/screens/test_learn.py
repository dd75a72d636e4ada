import asyncio
import sys
from datetime import timedelta, timezone
from types import SimpleNamespace

import pytest

from tests.learners import add_deal, add_graded
from tests.screens.harness import playing
from tests.screens.tours.learn import lessons, wrong_cards
from tests.screens.walk import Walk
from tests.storage.test_faults import full_disk
from tressette_tui.ai import ending
from tressette_tui.ai.book import read
from tressette_tui.coach.hindsight import played_by_master
from tressette_tui.learning import course, grading
from tressette_tui.learning.exercises import goal
from tressette_tui.learning.level import LADDER, Progress
from tressette_tui.screens import grader, places
from tressette_tui.screens.pages.blocks import Paragraph, Table
from tressette_tui.storage import Store
from tressette_tui.storage.learning import StoredTurn
from tressette_tui.text import book


async def go(player, place, *arguments):
    player.app.go(place, *arguments)
    await player.settle()
    return player.app.screen


def said(player):
    return " ".join(line.text for line in player.app.screen.picture().lines)


async def test_a_newcomer_goes_through_the_rules_to_a_deal_at_their_level():
    async with playing() as player:
        await player.press("l")
        await player.open("Lesson: How a deal is won")
        assert "Take 18 of the 35 thirds" in player.text
        for lesson in course.RULES:
            await player.press("enter")
            for position in course.positions(lesson):
                await player.play(next(c for c in position.view.hand if c not in position.answers))
                assert "Right." not in player.text
                await player.play(position.answers[0])
                assert "Right." in player.text
                await player.press("enter")
        assert "5 of 19" in player.text
        await player.press("enter")
        assert player.sitting.saved.last.strength == LADDER["beginner"]


async def test_a_maxims_lesson_says_its_reason_and_keeps_its_title_to_the_end():
    async with playing() as player:
        await go(player, places.lesson, "win-cheaply")
        assert book.reason("win-cheaply") in [each.text for each in player.blocks(Paragraph)]
        await player.press("enter")
        for position in course.positions("win-cheaply"):
            assert ("One thing has changed" in said(player)) == bool(position.change)
            assert not course.is_done(player.sitting.store, "win-cheaply")
            await player.play(read(position.view).cards[0])
            assert "Right." in said(player)
            assert book.name("win-cheaply") in player.text
            await player.press("enter")
        assert course.is_done(player.sitting.store, "win-cheaply")


@pytest.mark.parametrize("lesson", ["counting", "last-trick"])
async def test_an_ending_is_played_to_its_end_with_the_other_hand_to_be_seen(lesson):
    async with playing() as player:
        await go(player, places.lesson, lesson)
        await player.press("enter")
        screen = player.app.screen
        start, picture = screen.exercise.view, screen.picture()
        assert f"Take {goal(start) - start.thirds[start.seat]} more thirds" in player.text
        assert (picture.tracker, picture.other_shown) in ((True, ()), (False, start.out))
        assert picture.tracker == (lesson == "counting")
        while view := screen.view_to_play():
            await player.play(ending.choose(view).card)
        assert "Right." in player.text
        assert screen.table.deal.finished
        assert screen.table.deal.thirds[start.seat] == goal(start)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "it", "ar"])
@pytest.mark.parametrize("size", [(80, 20), (43, 36)])
async def test_every_lesson_fits_the_smallest_windows(language, size):
    async with playing(language=language, size=size) as player:
        await lessons(Walk(player), course.LESSONS)
        assert player.screen == "PlayScreen"


async def test_a_wrong_card_gets_a_second_try_and_only_the_first_is_kept():
    async with playing() as player:
        screen = await go(player, places.practice, "win-cheaply")
        view, wrong = screen.exercise.view, wrong_cards(screen.exercise)[0]
        await player.play(wrong)
        assert said(player) == "Try once more. " + book.sentence(read(view).broken[wrong])
        assert (screen.view_to_play(), screen.picture().better) == (view, None)
        await player.play(read(view).cards[0])
        assert "Right." in said(player)
        (kept,) = player.sitting.store.learning.exercises().values()
        assert (kept.tries, kept.passes) == (1, 0)


async def test_a_second_wrong_card_shows_the_answer_and_the_round_leads_to_its_lesson():
    async with playing() as player:
        screen = await go(player, places.practice, "win-cheaply")
        del screen.exercises[1:]
        for _ in range(2):
            await player.play(wrong_cards(screen.exercise)[0])
        assert screen.view_to_play() is None
        assert screen.picture().better in screen.exercise.answers
        await player.press("enter")
        assert "0 of 1" in player.text
        await player.open(book.name("win-cheaply"))
        assert player.screen == "LessonPage"


@pytest.mark.skipif(sys.platform == "win32", reason="the full disk is a POSIX limit")
async def test_practice_on_a_full_disk_says_so():
    async with playing(store=Store.open()) as player:
        screen = await go(player, places.practice, "win-cheaply")
        assert "cannot be saved" not in player.text
        with full_disk():
            await player.play(wrong_cards(screen.exercise)[0])
        assert "cannot be saved" in player.text


async def test_the_level_page_leads_from_a_broken_maxim_to_its_lesson_and_its_practice():
    store = Store.in_memory()
    add_graded(store, 0.9, [(0.9, "lead-high")], turns=[StoredTurn(0, 1, 0.9, ["lead-high"])])
    async with playing(store=store) as player:
        await player.press("l")
        await player.open("Your level")
        assert [row.cells for row in player.blocks(Table)[0].rows] == [("Lead high", "1/2", "0.9")]
        await player.press("enter")
        await player.open("Practise this")
        assert player.app.screen.exercise.topic == "lead-high"


async def test_the_deal_of_the_day_is_that_of_the_players_own_date():
    days = set()
    for hours in (-12, 14):
        store = Store.in_memory()
        store.zone = timezone(timedelta(hours=hours))
        async with playing(store=store) as player:
            await player.press("l")
            await player.open("Deal of the day")
            days.add(player.sitting.saved.last.daily)
    assert len(days) == 2


@pytest.mark.slow
async def test_the_deal_of_the_day_ends_beside_the_levels_and_is_not_played_twice():
    async with playing() as player:
        await player.press("l")
        await player.open("Deal of the day")
        await player.play_out()
        await player.until("I matched")
        stored = player.sitting.store.daily(player.sitting.store.today().isoformat())
        assert f"You {stored.result.thirds[stored.seat]} Beginner" in player.text
        watched = played_by_master(stored.record).deal
        assert f"Master {watched.thirds[stored.seat]}" in player.text
        await player.press("enter", "enter", "l")
        await player.open("Deal of the day")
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
        return StoredTurn(0, 1, 0.5), None

    background = grader.Grader(store, lambda: SimpleNamespace(run=run))
    task = asyncio.create_task(background.run())

    async def after(seconds):
        clock[0] += seconds
        await asyncio.sleep(0.06)
        return len(asked)

    assert (await after(0), await after(1), await after(0)) == (0, 1, 1)
    assert await after(1) > 10
    assert Progress.of(store).grades[0].given_up == 0.5 * len(asked)
    await after(1)
    looks.clear()
    await after(1000)
    assert looks == []
    background.note_input()
    await after(1)
    assert looks == [1]
    task.cancel()
