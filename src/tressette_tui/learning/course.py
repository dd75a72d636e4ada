"""The lessons, which of them are done, and what a learner should do next."""

from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple

from tressette_tui.learning.exercises import Exercise, puzzles_in
from tressette_tui.learning.level import Progress
from tressette_tui.learning.practice import ROUND
from tressette_tui.learning.topics import FORMER, TOPICS
from tressette_tui.storage import Store

RULES = ("win", "follow", "order", "thirds", "monte")
LESSONS = RULES + TOPICS


def positions(lesson: str) -> list[Exercise]:
    puzzles = (puzzle for puzzle in puzzles_in("lessons.txt") if puzzle.topic == lesson)
    return [exercise for puzzle in puzzles for exercise in puzzle.exercises()]


def is_done(store: Store, lesson: str) -> bool:
    """It is also done if a former lesson that it replaces was."""
    names = (lesson, *(former for former, topic in FORMER.items() if topic == lesson))
    return any(store.setting(f"lesson:{name}") == "done" for name in names)


def mark_done(store: Store, lesson: str) -> None:
    store.remember(f"lesson:{lesson}", "done")


class Activity(Enum):
    LESSON = auto()
    PRACTICE = auto()
    DAILY = auto()
    DEAL = auto()


class Step(NamedTuple):
    activity: Activity
    lesson: str = ""


def next_step(store: Store, progress: Progress, now: datetime) -> Step:
    """The rules and a first deal. Then each day: practice, the day's deal, and a lesson."""
    left = [lesson for lesson in LESSONS if not is_done(store, lesson)]
    has_played = store.last_finished() is not None
    rules = [lesson for lesson in left if lesson in RULES]
    # Whoever has played already, and did not start with the rules, is not sent back to them.
    if rules and (not has_played or is_done(store, RULES[0])):
        return Step(Activity.LESSON, rules[0])
    if not has_played:
        return Step(Activity.DEAL)
    if needed := [topic for topic, _cost in progress.costliest if topic in left]:
        return Step(Activity.LESSON, needed[0])
    today = [each for each in store.learning.exercises().values() if each.day == now.toordinal()]
    if len(today) < ROUND:
        return Step(Activity.PRACTICE)
    daily = store.daily(now.date().isoformat())
    if not (daily and daily.finished):
        return Step(Activity.DAILY)
    topics = [lesson for lesson in left if lesson in TOPICS]
    return Step(Activity.LESSON, topics[0]) if topics else Step(Activity.DEAL)
