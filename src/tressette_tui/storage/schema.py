"""The tables, their checksums, and the steps from each version of the database to the next."""

import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import cache
from typing import NamedTuple

from tressette_tui.storage.errors import Damaged, Newer, is_mismatch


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
    Step(
        sql(
            "ALTER TABLE grades ADD COLUMN turns TEXT",
            "ALTER TABLE exercises ADD COLUMN tried INTEGER",
            "ALTER TABLE deals ADD COLUMN drawn_declarations INTEGER NOT NULL DEFAULT 0",
            "ALTER TABLE deals ADD COLUMN calling_out INTEGER NOT NULL DEFAULT 0",
            "ALTER TABLE deals ADD COLUMN called INTEGER",
            "ALTER TABLE deals ADD COLUMN needed INTEGER",
            # Version 2 may hold the grade of a friend's deal that has since ended another way.
            "DELETE FROM grades WHERE ended != (SELECT ended FROM deals WHERE key = grades.key)",
        ),
        {
            "grades": "turns",
            "exercises": "tried",
            "deals": "drawn_declarations calling_out called needed",
        },
    ),
)


@cache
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
    try:
        found = version(db)
        if found < 0 or (found == 0 and _definitions(db)):
            raise Damaged("it is another program's database")
        tables = {table: column_types(db, table) for table in ("settings", *checked_columns(found))}
    except sqlite3.Error as error:
        if is_mismatch(error):  # these statements fit every sound SQLite file
            raise Damaged(str(error)) from error
        raise
    with closing(empty(found)) as model:
        for table, columns in tables.items():
            if not columns.keys() >= column_types(model, table).keys():
                raise Damaged(f"the table {table} is damaged")


def check_thoroughly(db: sqlite3.Connection) -> None:
    """As `check`, and raises unless every definition and page is as it should be."""
    check(db)
    with closing(empty(version(db))) as model:
        if not _definitions(db) >= _definitions(model):
            raise Damaged("a table or an index is damaged")
    if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise Damaged("a page is damaged")


def _definitions(db: sqlite3.Connection) -> set[str]:
    found = db.execute("SELECT type, name, tbl_name, sql FROM sqlite_master")
    return {"".join(" ".join(map(str, definition)).split()) for definition in found}


def migrate(db: sqlite3.Connection, target: int | None = None) -> None:
    """Runs all the missing steps or none. Raises `Damaged` rather than re-sign a damaged row."""
    target = len(MIGRATIONS) if target is None else target
    if version(db) == target:
        return
    with transaction(db):
        start = version(db)  # another window may have got here first
        for table, columns in checked_columns(start).items():
            for id, stored, *values in db.execute(
                f"SELECT id, checksum, {', '.join(columns)} FROM {table}"
            ).fetchall():
                if stored != checksum(values):
                    raise Damaged(f"row {id} of {table} is damaged")
        for step in MIGRATIONS[start:target]:
            step.run(db)
        db.execute(f"PRAGMA user_version = {target}")
        for table in checked_columns(target):
            sign(db, table, "1")


def sign(db: sqlite3.Connection, table: str, where: str, *values: object) -> None:
    """Sets rows' checksums from what is stored, since SQLite may change a value's type."""
    columns = ", ".join(checked_columns(version(db))[table])
    found = db.execute(f"SELECT id, {columns} FROM {table} WHERE {where}", values).fetchall()
    signed = [(checksum(checked), id) for id, *checked in found]
    db.executemany(f"UPDATE {table} SET checksum = ? WHERE id = ?", signed)
