"""The tables, their checksums, and the steps from each version of the database to the next."""

import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import NamedTuple

from tressette_tui.storage.errors import Damaged, Newer, is_schema_mismatch, mismatch_as_damage


class Step(NamedTuple):
    """Takes a database to the next version. `migrate` then rewrites its checksums."""

    run: Callable[[sqlite3.Connection], object]
    checked: Mapping[str, str]  # by table, the columns that join its checksum, with spaces between


def sql(*statements: str) -> Callable[[sqlite3.Connection], object]:
    return lambda db: [db.execute(statement) for statement in statements]


_FIRST_TABLES = sql(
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
)
_FIRST_CHECKED = """deck plays traditional declarations seat number opponent started
    thirds_0 thirds_1 declared_0 declared_1 outcome target match_outcome"""
_FOR_LEARNING = (
    "ALTER TABLE deals ADD COLUMN helped INTEGER",
    "ALTER TABLE deals ADD COLUMN strength REAL",
    "ALTER TABLE deals ADD COLUMN daily TEXT",
    "CREATE INDEX deals_daily ON deals (daily) WHERE daily IS NOT NULL",
    """CREATE TABLE grades (
            id INTEGER PRIMARY KEY,
            key INTEGER NOT NULL UNIQUE,
            ended INTEGER NOT NULL,
            version INTEGER NOT NULL,
            given_up REAL NOT NULL,
            share REAL NOT NULL,
            errors TEXT NOT NULL,
            checksum INTEGER NOT NULL
        )""",
    "CREATE INDEX grades_ended ON grades (version, ended)",
    """CREATE TABLE exercises (
            id INTEGER PRIMARY KEY,
            key INTEGER NOT NULL UNIQUE,
            name TEXT NOT NULL,
            day INTEGER NOT NULL,
            tries INTEGER NOT NULL,
            passes INTEGER NOT NULL,
            due INTEGER,
            checksum INTEGER NOT NULL
        )""",
)

# A server's tables between two people, and a player's seats at such tables.
_FRIENDS = (
    """CREATE TABLE friend_tables (
            id INTEGER PRIMARY KEY,
            key INTEGER NOT NULL UNIQUE,
            invitation TEXT NOT NULL UNIQUE,
            host TEXT NOT NULL UNIQUE,
            guest TEXT UNIQUE,
            changed INTEGER NOT NULL,
            closed INTEGER NOT NULL,
            game TEXT NOT NULL,
            checksum INTEGER NOT NULL
        )""",
    """CREATE TABLE tickets (
            id INTEGER PRIMARY KEY,
            key INTEGER NOT NULL UNIQUE,
            changed INTEGER NOT NULL,
            seat TEXT NOT NULL,
            checksum INTEGER NOT NULL
        )""",
)

# Version N is the result of the first N steps. A released step is never edited.
MIGRATIONS: tuple[Step, ...] = (
    Step(_FIRST_TABLES, {"deals": _FIRST_CHECKED}),
    Step(
        sql(
            "ALTER TABLE deals ADD COLUMN conceded INTEGER",
            "ALTER TABLE deals ADD COLUMN auto_from INTEGER",
            "CREATE INDEX deals_not_begun ON deals (id) WHERE NOT touched AND outcome IS NULL",
            *_FRIENDS,
            *_FOR_LEARNING,
        ),
        {
            "friend_tables": "key invitation host guest changed closed game",
            "tickets": "key changed seat",
            "deals": "conceded auto_from helped strength daily",
            "grades": "key ended version given_up share errors",
            "exercises": "name day tries passes due",
        },
    ),
)


def checked_columns(version: int | None = None) -> dict[str, list[str]]:
    """By table, the columns that its checksum covers in that version, by default the newest."""
    columns: dict[str, list[str]] = {}
    for step in MIGRATIONS[:version]:
        for table, names in step.checked.items():
            columns.setdefault(table, []).extend(names.split())
    return columns


def checksum(values: Iterable[object]) -> int:
    """SQLite has no checksums of its own, so a changed byte in a value would go unnoticed."""
    return zlib.crc32("|".join(map(str, values)).encode())


def column_types(db: sqlite3.Connection, table: str) -> dict[str, str]:
    return {name: kind for _, name, kind, *_ in db.execute(f"PRAGMA table_info({table})")}


def empty(version: int | None = None) -> sqlite3.Connection:
    """A new database in memory, by default of the newest version."""
    db = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    migrate(db, version)
    return db


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE")
    with db:
        yield


def version(db: sqlite3.Connection) -> int:
    """Raises `Newer` for a version that this release does not know."""
    found: int = db.execute("PRAGMA user_version").fetchone()[0]
    if found > len(MIGRATIONS):
        raise Newer(f"its version is {found}, and this release reads up to {len(MIGRATIONS)}")
    return found


def check(db: sqlite3.Connection) -> None:
    """Raises unless the database is empty or has the columns of its version. Reads no rows."""
    found = version(db)
    with mismatch_as_damage():
        if found < 0 or (found == 0 and db.execute("SELECT 1 FROM sqlite_master").fetchall()):
            raise Damaged("it is another program's database")
        with closing(empty(found)) as model:
            for table in ("settings", *checked_columns(found)) if found else ():
                db.execute(f"SELECT {', '.join(column_types(model, table))} FROM {table} LIMIT 0")


def migrate(db: sqlite3.Connection, target: int | None = None) -> None:
    """Runs all the missing steps or none. Raises `Damaged` rather than re-sign a damaged row."""
    target = len(MIGRATIONS) if target is None else target
    if version(db) == target:
        return
    with transaction(db):
        start = version(db)  # another window may have got here first
        for table, id, _ in _wrong_checksums(db, start):
            raise Damaged(f"row {id} of {table} is damaged")
        try:
            for step in MIGRATIONS[start:target]:
                step.run(db)
            wrong = list(_wrong_checksums(db, target))
        except sqlite3.OperationalError as error:
            if start and is_schema_mismatch(error):  # the steps fit every sound database
                raise Damaged(str(error)) from error
            raise
        for table, id, right in wrong:
            db.execute(f"UPDATE {table} SET checksum = ? WHERE id = ?", (right, id))
        db.execute(f"PRAGMA user_version = {target}")


def _wrong_checksums(db: sqlite3.Connection, version: int) -> Iterator[tuple[str, int, int]]:
    """The table, id and right checksum of each row whose stored checksum differs."""
    for table, columns in checked_columns(version).items():
        query = f"SELECT id, checksum, {', '.join(columns)} FROM {table}"
        for id, stored, *values in db.execute(query).fetchall():
            if stored != checksum(values):
                yield table, id, checksum(values)
