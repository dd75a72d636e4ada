"""The tables, and the steps from each version to the next."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from tressette_tui.storage.faults import Damaged, Newer, is_misfit
from tressette_tui.storage.rows import SELECT

# Step N takes a database from version N to N + 1. A released step is never edited.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
        """CREATE TABLE deals (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            key INTEGER NOT NULL UNIQUE,
            deck TEXT NOT NULL,
            fingerprint INTEGER NOT NULL,
            traditional INTEGER NOT NULL,
            declarations INTEGER NOT NULL,
            seat INTEGER NOT NULL,
            number INTEGER,
            opponent TEXT NOT NULL,
            started TEXT NOT NULL,
            replay INTEGER NOT NULL,
            match_id INTEGER,
            target INTEGER,
            plays TEXT NOT NULL,
            thirds_0 INTEGER NOT NULL,
            thirds_1 INTEGER NOT NULL,
            declared_0 INTEGER NOT NULL,
            declared_1 INTEGER NOT NULL,
            outcome INTEGER,
            assisted INTEGER NOT NULL,
            touched INTEGER NOT NULL,
            waiting INTEGER,
            ended INTEGER,
            match_outcome INTEGER,
            checksum INTEGER NOT NULL
        )""",
        "CREATE INDEX deals_by_deck ON deals (fingerprint)",
        "CREATE INDEX deals_by_match ON deals (match_id) WHERE match_id IS NOT NULL",
        "CREATE INDEX deals_waiting ON deals (waiting) WHERE waiting IS NOT NULL",
        "CREATE INDEX deals_ended ON deals (ended) WHERE ended IS NOT NULL",
        """CREATE INDEX deals_standings ON deals (
            opponent, ended, assisted, outcome, seat, thirds_0, thirds_1, match_id, match_outcome
        ) WHERE ended IS NOT NULL""",
    ),
)


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


@contextmanager
def misfit_as_damage() -> Iterator[None]:
    """For statements that every sound database of this version accepts."""
    try:
        yield
    except sqlite3.Error as error:
        if is_misfit(error):
            raise Damaged(str(error)) from error
        raise


def version(db: sqlite3.Connection) -> int:
    """Raises `Newer` for a version that this release does not know."""
    found: int = db.execute("PRAGMA user_version").fetchone()[0]
    if found > len(MIGRATIONS):
        raise Newer(f"its version is {found}, and this release reads up to {len(MIGRATIONS)}")
    return found


def check(db: sqlite3.Connection) -> None:
    """Raises unless this database is ours or empty. Its cost does not grow with the history."""
    found = version(db)
    with misfit_as_damage():
        if found < 0 or (found == 0 and db.execute("SELECT 1 FROM sqlite_master").fetchall()):
            raise Damaged("it is another program's database")
        if found == len(MIGRATIONS):
            db.execute(f"{SELECT}, (SELECT name, value FROM settings) LIMIT 0").fetchall()


def migrate(db: sqlite3.Connection) -> None:
    """All the steps or none."""
    if version(db) == len(MIGRATIONS):
        return
    with transaction(db):
        for step in MIGRATIONS[version(db) :]:
            for statement in step:
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
