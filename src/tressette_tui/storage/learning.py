"""What is kept for learning: each deal's grade, and when each exercise was last tried."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from typing import NamedTuple

from tressette_tui.storage import rows
from tressette_tui.storage.database import Database
from tressette_tui.storage.stored import StoredDeal

# A deal that was assisted at unknown cards, or at all of them, says nothing about the player.
_GRADABLE = "ended IS NOT NULL AND (NOT assisted OR helped)"
# A friend's deal can go back and end another way, and its grade is then of cards never played.
_OF_THIS_END = "deals.key = grades.key AND deals.ended = grades.ended"


class StoredError(NamedTuple):
    place: int  # of the card in the deal's plays
    cost: float  # in thirds
    topic: str | None  # the lesson that teaches it


class StoredTurn(NamedTuple):
    """One of the player's own choices."""

    kind: int  # see `learning.level.turn_of`
    stake: float  # the mean cost of the legal cards
    cost: float
    kept: Sequence[str] = ()  # the maxims that ruled out another card, but not this one


@dataclass(frozen=True)
class StoredGrade:
    key: int  # the deal's
    ended: int  # the deal's
    version: int  # the coach's
    given_up: float  # thirds, by the player's own cards
    share: float  # of a whole deal that those cards make up
    errors: tuple[StoredError, ...] = ()
    turns: tuple[StoredTurn, ...] = ()  # none in a grade migrated from a version 2 database


@dataclass(frozen=True)
class StoredExercise:
    """Days are `date.toordinal`."""

    name: str
    day: int  # of the latest try
    tries: int
    passes: int  # right answers since the last wrong one
    due: int | None  # None if it is not to come back
    tried: int | None = None  # the Unix time of the latest try


class LearningStore:
    def __init__(self, database: Database) -> None:
        self._db = database

    def ungraded(self, version: int, among: int) -> list[StoredDeal]:
        """Of the latest `among` deals that can be graded, those without this version's grade."""
        clause = f"""
            WHERE id IN (SELECT id FROM deals WHERE {_GRADABLE} ORDER BY ended DESC LIMIT ?)
            AND NOT EXISTS (SELECT 1 FROM grades WHERE {_OF_THIS_END} AND version = ?)
            ORDER BY ended DESC"""
        return self._db.read(
            lambda db: [*map(StoredDeal.from_row, rows.select(db, "deals", clause, among, version))]
        )

    def grades(self, limit: int) -> list[StoredGrade]:
        """Newest first, from any version of the coach. One that covers no card is left out."""
        clause = f"""WHERE share > 0 AND EXISTS (SELECT 1 FROM deals WHERE {_OF_THIS_END})
            ORDER BY ended DESC LIMIT ?"""
        found = self._db.read(lambda db: rows.select(db, "grades", clause, limit))
        return [*map(_grade, found)]

    def save_grade(self, grade: StoredGrade) -> None:
        row = vars(grade) | {"errors": json.dumps(grade.errors), "turns": json.dumps(grade.turns)}
        self._db.write(rows.saving("grades", row))

    def exercises(self) -> dict[str, StoredExercise]:
        """By name, in the order in which they were first tried."""
        found = self._db.read(lambda db: rows.select(db, "exercises", "ORDER BY id"))
        names = [each.name for each in fields(StoredExercise)]
        return {row["name"]: StoredExercise(*(row[name] for name in names)) for row in found}

    def save_exercise(self, exercise: StoredExercise) -> None:
        key = int.from_bytes(hashlib.sha256(exercise.name.encode()).digest()[:7])
        self._db.write(rows.saving("exercises", {"key": key, **asdict(exercise)}))


def _grade(row: rows.Row) -> StoredGrade:
    errors = tuple(StoredError(*error) for error in json.loads(row["errors"]))
    turns = tuple(StoredTurn(*turn) for turn in json.loads(row["turns"] or "[]"))
    return StoredGrade(
        row["key"], row["ended"], row["version"], row["given_up"], row["share"], errors, turns
    )
