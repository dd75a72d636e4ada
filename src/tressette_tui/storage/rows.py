"""Reads and writes the rows of any table that has an `id`, a `key` and a `checksum`."""

import sqlite3
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from tressette_tui.storage import schema
from tressette_tui.storage.errors import Damaged

Row = Mapping[str, Any]


class Change(NamedTuple):
    """A write that is safe to repeat, and replaces any earlier one with the same subject."""

    subject: tuple[str, object]  # the table, and the row's key
    run: Callable[[sqlite3.Connection], object]


def apply(db: sqlite3.Connection, changes: Iterable[Change]) -> None:
    """All of them or none."""
    with schema.transaction(db):
        schema.version(db)  # a later release in another window may have migrated the file
        for change in changes:
            change.run(db)


def select(db: sqlite3.Connection, table: str, clause: str = "", *values: object) -> list[Row]:
    """Raises `Damaged` if a row does not match its checksum."""
    cursor = db.execute(f"SELECT * FROM {table} {clause}", values)
    names, checked = [name for name, *_ in cursor.description], schema.checked_columns()[table]
    found: list[Row] = [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]
    for row in found:
        if row.get("checksum") != schema.checksum(map(row.get, checked)):
            schema.version(db)  # it is no damage if a later release has just migrated the file
            raise Damaged(f"row {row.get('id')} of {table} is damaged")
    return found


def saving(table: str, row: Row, overwrite: bool = True) -> Change:
    """Writes the row with this key. It keeps its `id`, if it has one that no other row has."""
    names = [name for name in row if name not in ("id", "key", "checksum")]
    update = "UPDATE SET " + ", ".join(f"{name} = :{name}" for name in names)
    sql = f"""
        INSERT INTO {table} (id, key, checksum, {", ".join(names)}) VALUES (
            coalesce(
                (SELECT id FROM {table} WHERE key = :key),
                (SELECT :id WHERE :id > 0 AND NOT EXISTS (SELECT 1 FROM {table} WHERE id = :id))
            ),
            :key, 0, :{", :".join(names)}
        ) ON CONFLICT (key) DO {update if overwrite else "NOTHING"}"""

    def run(db: sqlite3.Connection) -> None:
        if db.execute(sql, {"id": 0, **row}).rowcount:
            schema.sign(db, table, "key = ?", row["key"])

    return Change((table, row["key"]), run)


def deleting(table: str, key: int) -> Change:
    return Change((table, key), lambda db: db.execute(f"DELETE FROM {table} WHERE key = ?", (key,)))


def setting(name: str, value: str) -> Change:
    # Bytes from the environment that are not UTF-8 cannot be bound.
    texts = [text.encode(errors="replace").decode() for text in (name, value)]
    sql = "INSERT OR REPLACE INTO settings (name, value) VALUES (?, ?)"
    return Change(("settings", name), lambda db: db.execute(sql, texts))


def read_settings(db: sqlite3.Connection) -> dict[str, str]:
    rows = db.execute("SELECT name, value FROM settings")
    return {name: value for name, value in rows if isinstance(name, str) and isinstance(value, str)}
