"""Stored deals and settings to rows and back."""

import hashlib
import sqlite3
import zlib
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from tressette_tui.engine import Result, Rules
from tressette_tui.storage.faults import Damaged
from tressette_tui.storage.stored import StoredDeal

# What a deal is rebuilt from. SQLite has no checksums, so a changed byte would go unnoticed.
_CHECKED = (
    *("deck", "plays", "traditional", "declarations", "seat", "number", "opponent", "started"),
    *("thirds_0", "thirds_1", "declared_0", "declared_1", "outcome", "target", "match_outcome"),
)
_FIXED = (
    *("key", "deck", "fingerprint", "traditional", "declarations", "seat", "number", "opponent"),
    *("started", "replay", "match_id", "target"),
)
_CHANGING = (
    *("plays", "thirds_0", "thirds_1", "declared_0", "declared_1", "outcome", "assisted"),
    *("touched", "waiting", "ended", "match_outcome", "checksum"),
)
_COLUMNS = ("id", *_FIXED, *_CHANGING)

SELECT = f"SELECT {', '.join(_COLUMNS)} FROM deals"

# A deal keeps its id when it moves to a new database, unless another window has taken it.
_INSERT = f"""
    INSERT INTO deals ({", ".join(_COLUMNS)})
    VALUES (
        coalesce(
            (SELECT id FROM deals WHERE key = :key),
            (SELECT :id WHERE :id > 0 AND NOT EXISTS (SELECT 1 FROM deals WHERE id = :id))
        ),
        {", ".join(f":{name}" for name in _COLUMNS[1:])}
    )
    ON CONFLICT (key) DO"""
_SAVE = f"{_INSERT} UPDATE SET {', '.join(f'{name} = :{name}' for name in _CHANGING)}"
_RESTORE = f"{_INSERT} NOTHING"


class Change(NamedTuple):
    """A write that may be repeated, and that makes earlier ones with its subject needless."""

    subject: int | str  # a deal's key or a setting's name
    sql: str
    values: Mapping[str, object]


def apply(db: sqlite3.Connection, changes: Sequence[Change]) -> None:
    for change in changes:
        db.execute(change.sql, change.values)


def saving(deal: StoredDeal) -> Change:
    return Change(deal.key, _SAVE, _encode(deal))


def restoring(deal: StoredDeal) -> Change:
    return Change(deal.key, _RESTORE, _encode(deal))


def deleting(deal: StoredDeal) -> Change:
    return Change(deal.key, "DELETE FROM deals WHERE key = :key", {"key": deal.key})


def setting(name: str, value: str) -> Change:
    sql = "INSERT OR REPLACE INTO settings (name, value) VALUES (:name, :value)"
    # Bytes from the environment that are not UTF-8 cannot be bound.
    name, value = (text.encode(errors="replace").decode() for text in (name, value))
    return Change(name, sql, {"name": name, "value": value})


def read_settings(db: sqlite3.Connection) -> dict[str, str]:
    rows = db.execute("SELECT name, value FROM settings")
    return {name: value for name, value in rows if isinstance(name, str) and isinstance(value, str)}


def fingerprint(deck: str) -> int:
    """Equal for the same hands and monte, in whatever order a hand is written."""
    cards = deck.split()
    text = "".join(sorted(cards[:10]) + sorted(cards[10:20]) + cards[20:])
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:7])


def _checksum(row: Mapping[str, object]) -> int:
    return zlib.crc32("|".join(str(row[name]) for name in _CHECKED).encode())


def _encode(deal: StoredDeal) -> dict[str, object]:
    result = deal.result
    row = {name: getattr(deal, name, None) for name in _COLUMNS} | {
        "fingerprint": fingerprint(deal.deck),
        "traditional": int(deal.rules.traditional),
        "declarations": int(deal.rules.declarations),
        "started": deal.started.isoformat(),
        "touched": deal.player_moved,
        "waiting": deal.resumable_since,
        "thirds_0": result.thirds[0],
        "thirds_1": result.thirds[1],
        "declared_0": result.declared[0],
        "declared_1": result.declared[1],
    }
    return row | {"checksum": _checksum(row)}


def decode(values: Sequence[Any]) -> StoredDeal:
    """From a row of `SELECT`. Raises `Damaged`."""
    row = dict(zip(_COLUMNS, values, strict=True))
    numbers = row["key"], row["match_id"] or 0, row["waiting"] or 0, row["ended"] or 0
    if row["checksum"] != _checksum(row) or not all(isinstance(n, int) for n in numbers):
        raise Damaged(f"deal {row['id']} is damaged")
    rules = Rules(bool(row["traditional"]), bool(row["declarations"]))
    thirds, declared = (row["thirds_0"], row["thirds_1"]), (row["declared_0"], row["declared_1"])
    return StoredDeal(
        deck=row["deck"],
        plays=row["plays"],
        result=Result(rules, thirds, declared),
        seat=row["seat"],
        opponent=row["opponent"],
        started=datetime.fromisoformat(row["started"]),
        number=row["number"],
        assisted=bool(row["assisted"]),
        player_moved=bool(row["touched"]),
        replay=bool(row["replay"]),
        resumable_since=row["waiting"],
        ended=row["ended"],
        match_id=row["match_id"],
        target=row["target"],
        match_outcome=row["match_outcome"],
        key=row["key"],
        id=row["id"],
    )
