"""Reads and writes the rows of any table that has an `id`, a `key` and a `checksum`."""

import sqlite3
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from tressette_tui.storage import schema
from tressette_tui.storage.errors import Damaged

Row = Mapping[str, Any]


class Change(NamedTuple):
    """A write that is safe to repeat, and replaces any earlier one with the same subject."""

    subject: tuple[str, object]  # the table, and the row's key
    sql: str
    values: Row


def apply(db: sqlite3.Connection, changes: Iterable[Change]) -> None:
    for change in changes:
        db.execute(change.sql, change.values)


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
    values = {name: int(value) if isinstance(value, bool) else value for name, value in row.items()}
    values["checksum"] = schema.checksum(values[name] for name in schema.checked_columns()[table])
    names = [name for name in values if name not in ("id", "key")]
    update = "UPDATE SET " + ", ".join(f"{name} = :{name}" for name in names)
    sql = f"""
        INSERT INTO {table} (id, key, {", ".join(names)}) VALUES (
            coalesce(
                (SELECT id FROM {table} WHERE key = :key),
                (SELECT :id WHERE :id > 0 AND NOT EXISTS (SELECT 1 FROM {table} WHERE id = :id))
            ),
            :key, :{", :".join(names)}
        ) ON CONFLICT (key) DO {update if overwrite else "NOTHING"}"""
    return Change((table, row["key"]), sql, {"id": 0} | values)


def deleting(table: str, key: int) -> Change:
    return Change((table, key), f"DELETE FROM {table} WHERE key = :key", {"key": key})


def setting(name: str, value: str) -> Change:
    sql = "INSERT OR REPLACE INTO settings (name, value) VALUES (:name, :value)"
    # Bytes from the environment that are not UTF-8 cannot be bound.
    name, value = (text.encode(errors="replace").decode() for text in (name, value))
    return Change(("settings", name), sql, {"name": name, "value": value})


def read_settings(db: sqlite3.Connection) -> dict[str, str]:
    rows = db.execute("SELECT name, value FROM settings")
    return {name: value for name, value in rows if isinstance(name, str) and isinstance(value, str)}
