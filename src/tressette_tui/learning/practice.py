"""A round of practice: the player's own errors as they fall due, and puzzles at their level."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from itertools import chain, permutations, zip_longest
from random import Random
from typing import TypeVar

from tressette_tui.engine import Suit
from tressette_tui.learning.exercises import Exercise, Puzzle, puzzles_in
from tressette_tui.learning.level import Progress
from tressette_tui.learning.topics import topic_named
from tressette_tui.storage import Store
from tressette_tui.storage.learning import StoredError, StoredExercise

ROUND = 8  # exercises, which take about five minutes
# The days until an error comes back after a wrong answer, and after each right one in a row.
INTERVALS = (1, 2, 5, 12, 28)
DIFFICULTIES = (1, 2, 3, 4)
CLEAR = 1.0  # thirds: a cheaper error has no clear answer

_NIGHT = 8 * 3600  # seconds: midnight alone does not make it another day
# New errors join a round only while it has fewer than so many, so that none has to wait later.
_ROOM_FOR_NEW, _MOST_NEW = 3, 2
_HARDER_BELOW = (7.0, 4.5, 2.5)  # the levels at which each harder kind of puzzle begins
_RECENT, _TOO_EASY, _TOO_HARD = 12, 0.8, 0.4  # puzzles, and the shares of them solved
_ERROR = "error:"
# The nine ways to change the suits that leave none as it was.
_SUIT_CHANGES = [
    suits for suits in permutations(Suit) if all(a != b for a, b in zip(suits, Suit, strict=True))
]

Tried = Mapping[str, StoredExercise]
_T = TypeVar("_T")


def make_round(store: Store, now: datetime, topic: str | None = None) -> list[Exercise]:
    """With a `topic`, only errors and puzzles that are about it."""
    tried, progress = store.learning.exercises(), Progress.of(store)
    errors = {
        name: error
        for name, error in _errors(progress).items()
        if topic in (None, topic_named(error.topic))
    }
    due = [name for name in due_errors(progress, tried, now) if name in errors][:ROUND]
    new = [name for name in errors if name not in tried and errors[name].cost >= CLEAR]
    names = due + new[: max(0, min(_MOST_NEW, _ROOM_FOR_NEW - len(due)))]
    own = [_from_own_deal(store, name, errors[name], tried) for name in names]
    room, puzzles = ROUND - sum(map(len, own)), []
    for puzzle in _puzzles(tried, difficulty_for(progress.to_match, tried), topic):
        if room >= (size := 2 if puzzle.change else 1):
            room -= size
            puzzles.append(_in_new_suits(puzzle, tried))
    return list(chain.from_iterable(_in_turn(puzzles, own)))


def note_answer(store: Store, exercise: Exercise, right: bool, now: datetime) -> None:
    before, day = store.learning.exercises().get(exercise.name), now.toordinal()
    tries, passes = (before.tries, before.passes) if before else (0, 0)
    passes = passes + 1 if right else 0
    returns = is_own_error(exercise) and passes < len(INTERVALS)
    due = day + INTERVALS[passes] if returns else None
    noted = StoredExercise(exercise.name, day, tries + 1, passes, due, int(now.timestamp()))
    store.learning.save_exercise(noted)


def is_own_error(exercise: Exercise) -> bool:
    return exercise.name.startswith(_ERROR)


def due_errors(progress: Progress, tried: Tried, now: datetime) -> list[str]:
    """Their names, the longest due first. A clock that was put back brings them back too."""

    def waits(each: StoredExercise) -> bool:
        just_tried = 0 <= now.timestamp() - (each.tried or 0) < _NIGHT
        return not each.due or just_tried or each.day <= now.toordinal() < each.due

    due = (name for name in _errors(progress) if name in tried and not waits(tried[name]))
    return sorted(due, key=lambda name: tried[name].due or 0)


def difficulty_for(given_up: float, tried: Tried) -> int:
    """By the level, and a step up or down if the latest puzzles were too easy or too hard."""
    difficulty = 1 + sum(given_up < level for level in _HARDER_BELOW)
    recent = [each for each in tried.values() if not each.name.startswith(_ERROR)][-_RECENT:]
    if len(recent) == _RECENT:
        solved = sum(each.passes > 0 for each in recent) / _RECENT
        if solved > _TOO_EASY:
            difficulty += 1
        elif solved < _TOO_HARD:
            difficulty -= 1
    return min(max(difficulty, DIFFICULTIES[0]), DIFFICULTIES[-1])


def _errors(progress: Progress) -> dict[str, StoredError]:
    """By name: the dearest error of each deal, the latest first, then the next dearest of each."""
    by_deal = [
        [
            (f"{_ERROR}{grade.key}:{error.place}", error)
            for error in sorted(grade.errors, key=lambda error: -error.cost)
        ]
        for grade in progress.grades
    ]
    return dict(_in_turn(*by_deal))


def _in_turn(*groups: Iterable[_T]) -> list[_T]:
    """The first of each group, then the second of each, and so on."""
    return [item for row in zip_longest(*groups) for item in row if item is not None]


def _from_own_deal(store: Store, name: str, error: StoredError, tried: Tried) -> list[Exercise]:
    """The error as an exercise, in suits that change at each try. Empty if the deal is gone."""
    key = int(name.split(":")[1])
    if not (stored := store.by_key(key)):
        return []
    exercise = Exercise(name, stored.deal.rewound(error.place), topic_named(error.topic))
    turn = key + (tried[name].tries if name in tried else 0)
    return [exercise.with_suits(_SUIT_CHANGES[turn % len(_SUIT_CHANGES)])]


def _puzzles(tried: Tried, difficulty: int, topic: str | None) -> Iterator[Puzzle]:
    """Untried ones of the nearest difficulty, and after them those tried longest ago."""
    puzzles = [puzzle for puzzle in puzzles_in("puzzles.txt") if topic in (None, puzzle.topic)]
    Random(len(tried)).shuffle(puzzles)
    puzzles.sort(key=lambda puzzle: abs(int(puzzle.difficulty) - difficulty))
    # Pairs, endings and single cards take turns while there are untried ones of each.
    untried = [puzzle for puzzle in puzzles if puzzle.name not in tried]
    yield from _in_turn(
        [puzzle for puzzle in untried if puzzle.change],
        [puzzle for puzzle in untried if not puzzle.change and not puzzle.has_monte],
        [puzzle for puzzle in untried if not puzzle.change and puzzle.has_monte],
    )
    yield from sorted((p for p in puzzles if p.name in tried), key=lambda p: tried[p.name].day)


def _in_new_suits(puzzle: Puzzle, tried: Tried) -> list[Exercise]:
    if not (before := tried.get(puzzle.name)):
        return puzzle.exercises()
    suits = _SUIT_CHANGES[before.tries % len(_SUIT_CHANGES)]
    return [exercise.with_suits(suits) for exercise in puzzle.exercises()]
