"""The lessons, which of them are done, and what a learner should do next."""

from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from tressette_tui.ai import heuristic
from tressette_tui.engine import Card, Deal
from tressette_tui.learning import practice
from tressette_tui.learning.exercises import Exercise, exercise_from, lines_of
from tressette_tui.learning.level import Progress
from tressette_tui.learning.topics import Topic
from tressette_tui.storage import Store

RULES = ("follow", "order", "thirds", "monte")
TIPS = ("keep-three", "safe-ace", "discard", "last-trick")
BASICS = RULES + TIPS
TACTICS = tuple(topic.value for topic in Topic if topic not in BASICS)
LESSONS = BASICS + TACTICS


def positions(lesson: str) -> list[Exercise]:
    return [exercise_from(line) for line in lines_of("lessons.txt") if line[0] == lesson]


def played_on(deal: Deal, card: Card) -> Deal:
    """The trick played out, or the whole deal if only one more is left."""
    deal = deal.play(card)
    while deal.led or len(deal.hand(deal.turn)) == 1:
        deal = deal.play(heuristic.choose(deal.view(deal.turn)).card)
    return deal


def is_done(store: Store, lesson: str) -> bool:
    return store.setting(f"lesson:{lesson}") == "done"


def mark_done(store: Store, lesson: str) -> None:
    store.remember(f"lesson:{lesson}", "done")


class Do(Enum):
    LESSON = auto()
    FIRST_DEAL = auto()
    PRACTICE = auto()
    DAILY = auto()
    DEAL = auto()


class Step(NamedTuple):
    do: Do
    lesson: str = ""


def next_step(store: Store, progress: Progress, today: date) -> Step:
    """The basics and a first deal. Then each day: practice, the day's deal, and a lesson."""
    left = [lesson for lesson in LESSONS if not is_done(store, lesson)]
    has_played = store.last_finished() is not None
    basics = [lesson for lesson in left if lesson in BASICS]
    # Whoever has played already, and did not start with the rules, is not sent back to them.
    if basics and (not has_played or is_done(store, BASICS[0])):
        return Step(Do.LESSON, basics[0])
    if not has_played:
        return Step(Do.FIRST_DEAL)
    needed = [topic.value for topic, _cost in progress.costliest if topic in left]
    if needed:
        return Step(Do.LESSON, needed[0])
    if practice.tried_on(store.learning.exercises(), today) < practice.ROUND:
        return Step(Do.PRACTICE)
    daily = store.daily(today.isoformat())
    if not (daily and daily.finished):
        return Step(Do.DAILY)
    tactics = [lesson for lesson in left if lesson in TACTICS]
    return Step(Do.LESSON, tactics[0]) if tactics else Step(Do.DEAL)
