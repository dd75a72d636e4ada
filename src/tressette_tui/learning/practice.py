"""A round of practice: the player's own errors as they fall due, and puzzles at their level."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from itertools import chain, islice, permutations, zip_longest
from random import Random

from tressette_tui.engine import Suit
from tressette_tui.learning.exercises import Exercise, exercise_from, has_monte, lines_of, name_of
from tressette_tui.learning.level import Progress
from tressette_tui.storage import Store
from tressette_tui.storage.learning import StoredExercise

ROUND = 8  # exercises, which take about five minutes
# The days until an error comes back after a wrong answer, and after each right one in a row.
INTERVALS = (1, 2, 5, 12, 28)
DIFFICULTIES = (1, 2, 3, 4)
CLEAR = 1.0  # thirds: a cheaper error has no clear answer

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


def make_round(store: Store, today: date, topic: str | None = None) -> list[Exercise]:
    """With a `topic`, only errors and puzzles of that kind."""
    tried, progress = store.learning.exercises(), Progress.of(store)
    due = list(islice(_errors(store, progress, tried, due_errors(tried, today), topic), ROUND))
    room = max(0, min(_MOST_NEW, _ROOM_FOR_NEW - len(due)))
    errors = [*due, *islice(_errors(store, progress, tried, _new(progress, tried), topic), room)]
    difficulty = difficulty_for(progress.to_match, tried)
    puzzles = islice(_puzzles(tried, difficulty, topic), ROUND - len(errors))
    return [each for each in chain(*zip_longest(puzzles, errors)) if each]


def note_answer(store: Store, exercise: Exercise, right: bool, today: date) -> None:
    before, day = store.learning.exercises().get(exercise.name), today.toordinal()
    tries, passes = (before.tries, before.passes) if before else (0, 0)
    passes = passes + 1 if right else 0
    returns = is_own_error(exercise) and passes < len(INTERVALS)
    due = day + INTERVALS[passes] if returns else None
    store.learning.save_exercise(StoredExercise(exercise.name, day, tries + 1, passes, due))


def is_own_error(exercise: Exercise) -> bool:
    return exercise.name.startswith(_ERROR)


def due_errors(tried: Tried, today: date) -> list[str]:
    """Their names, the longest due first. A clock that was put back brings them back too."""
    day = today.toordinal()
    due = (each for each in tried.values() if each.due and not each.day <= day < each.due)
    return [each.name for each in sorted(due, key=lambda each: each.due or 0)]


def tried_on(tried: Tried, day: date) -> int:
    return sum(each.day == day.toordinal() for each in tried.values())


def difficulty_for(given_up: float, tried: Tried) -> int:
    """By the level, and a step up or down if the latest puzzles were too easy or too hard."""
    difficulty = 1 + sum(given_up < level for level in _HARDER_BELOW)
    recent = [each for each in tried.values() if not each.name.startswith(_ERROR)][-_RECENT:]
    if len(recent) == _RECENT:
        solved = sum(each.passes > 0 for each in recent) / _RECENT
        difficulty += (solved > _TOO_EASY) - (solved < _TOO_HARD)
    return min(max(difficulty, DIFFICULTIES[0]), DIFFICULTIES[-1])


def _new(progress: Progress, tried: Tried) -> Iterator[str]:
    """The dearest error of each deal, the latest first, and then the next dearest of each."""
    by_deal = [
        [
            f"{_ERROR}{grade.key}:{error.place}"
            for error in sorted(grade.errors, key=lambda error: -error.cost)
            if error.cost >= CLEAR
        ]
        for grade in progress.grades
    ]
    return (name for name in chain(*zip_longest(*by_deal)) if name and name not in tried)


def _errors(
    store: Store, progress: Progress, tried: Tried, names: Iterable[str], topic: str | None
) -> Iterator[Exercise]:
    """Each has other suits than in the deal, and than at its last try."""
    topics = {(g.key, error.place): error.topic for g in progress.grades for error in g.errors}
    for name in names:
        key, place = map(int, name.split(":")[1:])
        if topic in (None, topics.get((key, place))) and (stored := store.by_key(key)):
            deal = stored.deal
            error = Exercise(name, deal.rewound(place), deal.plays[place], topics.get((key, place)))
            turn = key + (tried[name].tries if name in tried else 0)
            yield error.with_suits(_SUIT_CHANGES[turn % len(_SUIT_CHANGES)])


def _puzzles(tried: Tried, difficulty: int, topic: str | None) -> Iterator[Exercise]:
    """Untried ones of the nearest difficulty, and after them those tried longest ago."""
    lines = [line for line in lines_of("puzzles.txt") if topic in (None, line[0])]
    Random(len(tried)).shuffle(lines)

    def order(line: tuple[str, ...]) -> tuple[int, int]:
        before = tried.get(name_of(line))
        return before.day if before else 0, abs(int(line[1]) - difficulty)

    lines.sort(key=order)
    # An ending takes longer, so the two kinds take turns while there are untried ones of both.
    fresh = [line for line in lines if name_of(line) not in tried]
    kinds = ([line for line in fresh if has_monte(line) == kind] for kind in (True, False))
    for line in (*filter(None, chain(*zip_longest(*kinds))), *lines[len(fresh) :]):
        puzzle, before = exercise_from(line), tried.get(name_of(line))
        yield (
            puzzle.with_suits(_SUIT_CHANGES[before.tries % len(_SUIT_CHANGES)])
            if before
            else puzzle
        )
