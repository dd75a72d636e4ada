"""The stored deals and settings, as the game uses them. A failing disk raises nothing here."""

import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, tzinfo
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from tressette_tui.storage import held, rows, schema, standings
from tressette_tui.storage.database import Database
from tressette_tui.storage.errors import Notice, NoticeKind
from tressette_tui.storage.locks import Lock
from tressette_tui.storage.places import LOCKS, database_path
from tressette_tui.storage.standings import Standing
from tressette_tui.storage.stored import StoredDeal, StoredMatch, fingerprint

if TYPE_CHECKING:
    from tressette_tui.storage.learning import LearningStore

_UNCHOSEN = ("seen:", "next-seat")  # settings that are written without the player doing anything
_NOT_BEGUN = "NOT touched AND outcome IS NULL"  # word for word as in its index
_END_OF_TIME = 2**63 - 2**60  # it leaves out a damaged value, and lets a search use its index
_LATEST = f"""SELECT max(
    ifnull((SELECT max(ended) FROM deals WHERE ended < {_END_OF_TIME}), 0),
    ifnull((SELECT max(waiting) FROM deals WHERE waiting < {_END_OF_TIME}), 0))"""
_NO_LIMIT = -1


class Store:
    """One window's use of the database."""

    def __init__(self, database: Database) -> None:
        self._db, self.path = database, database.path
        self._settings = database.read(rows.read_settings)
        self._latest = 0
        self._locks: dict[int, Lock] = {}
        self._held: dict[int, held.HeldGame] = {}
        self.zone: tzinfo | None = None  # the player's, if it is not this computer's

    @classmethod
    def open(cls, folder: Path | None = None) -> "Store":
        """While the disk fails it carries on in memory, and saves again when it can."""
        return cls(Database(database_path(folder), saves=True))

    @classmethod
    def snapshot(cls, folder: Path | None = None) -> "Store":
        """A copy in memory that leaves the disk untouched. Check `read_error` after reading."""
        return cls(Database(database_path(folder), saves=False))

    @classmethod
    def in_memory(cls) -> "Store":
        """Empty, gone when it is closed, and never `unsaved`."""
        return cls(Database(None, saves=False))

    @cached_property
    def learning(self) -> "LearningStore":
        from tressette_tui.storage.learning import LearningStore  # not needed to start a game

        return LearningStore(self._db)

    @property
    def read_error(self) -> Exception | None:
        """Why a copy in memory lacks some or all of what the file holds."""
        return self._db.read_error

    @property
    def unsaved(self) -> bool:
        """Whether quitting now would lose something."""
        return self._db.unsaved

    def retry(self) -> bool:
        """Tries again to save, as each write does. True if nothing is left unsaved."""
        return not self.unsaved or self._db.flush()

    def take_notices(self) -> list[Notice]:
        notices, self._db.notices = self._db.notices, []
        return notices

    def close(self) -> None:
        self._db.close()
        for key in list(self._locks):
            self.unlock(key)

    def setting(self, name: str) -> str | None:
        """A setting's value. What other windows have set since this one opened is not seen."""
        return self._settings.get(name)

    def remember(self, name: str, value: str) -> None:
        if self._settings.get(name) != value:
            self._settings[name] = value
            self._db.write(rows.setting(name, value))

    def use_zone(self, name: str) -> None:
        """Sets the player's time zone, such as "Africa/Tripoli". An unknown name is ignored."""
        from zoneinfo import ZoneInfo

        with suppress(KeyError, ValueError, OSError, ImportError, TypeError):
            self.zone = ZoneInfo(name)

    def clock(self) -> datetime:
        """The time on the player's own clock."""
        return datetime.now().astimezone(self.zone).replace(microsecond=0)

    def today(self) -> date:
        return self.clock().date()

    def now(self) -> int:
        """A time for `ended` or `resumable_since`, in nanoseconds.

        It is later than every one stored, even if the clock is coarse or has been put back.
        """
        self._latest = max(time.time_ns(), self._latest + 1, self._number(_LATEST) + 1)
        return self._latest

    def count(self) -> int:
        return self._number("SELECT count(*) FROM deals")

    def deals(self, offset: int = 0, limit: int = _NO_LIMIT) -> list[StoredDeal]:
        """Newest first."""
        return self._select("ORDER BY id DESC LIMIT ? OFFSET ?", limit, offset)

    def history(self, offset: int = 0, limit: int = _NO_LIMIT) -> list[StoredDeal]:
        """As `deals`, without those that were dealt and in which the person has done nothing."""
        clause = f"WHERE NOT ({_NOT_BEGUN}) ORDER BY id DESC LIMIT ? OFFSET ?"
        return self._select(clause, limit, offset)

    def history_count(self) -> int:
        return self.count() - self._number(f"SELECT count(*) FROM deals WHERE {_NOT_BEGUN}")

    def has_progress(self) -> bool:
        """Whether the player has done anything but look. True if the file cannot be read whole."""
        others = (table for table in schema.checked_columns() if table != "deals")
        return bool(
            any(value and not name.startswith(_UNCHOSEN) for name, value in self._settings.items())
            or self.history_count()
            or any(self.read_rows(table, "LIMIT 1") for table in others)
            or self.read_error
        )

    def deal(self, id: int) -> StoredDeal | None:
        return self._first("WHERE id = ?", id)

    def by_key(self, key: int) -> StoredDeal | None:
        return self._first("WHERE key = ?", key)

    def daily(self, day: str) -> StoredDeal | None:
        """The first try at the deal of that day."""
        return self._first("WHERE daily = ? ORDER BY id LIMIT 1", day)

    def last_finished(self) -> StoredDeal | None:
        return self._first("WHERE ended IS NOT NULL ORDER BY ended DESC LIMIT 1")

    def match(self, id: int) -> StoredMatch | None:
        """The match whose deals have this `match_id`."""
        deals = self._select("WHERE match_id = ? ORDER BY id", id)
        return StoredMatch(id, deals[0].target or 0, tuple(deals)) if deals else None

    def standings(self) -> list[Standing]:
        """The record against each opponent with a finished deal, weakest first."""
        return self._db.read(standings.standings)

    def resumable(self) -> list[StoredDeal]:
        """The last deal of each game that was left on a table, the latest first."""
        return self._select("WHERE waiting IS NOT NULL ORDER BY waiting DESC")

    def played_elsewhere(self, deal: StoredDeal) -> bool:
        """Whether the person has played a card in another deal with this deck."""
        clause = "WHERE fingerprint = ? AND key != ? AND touched LIMIT 1"
        return bool(self._select(clause, fingerprint(deal.deck), deal.key))

    def save(self, *deals: StoredDeal, delete: Iterable[StoredDeal] = ()) -> None:
        """Saves some deals and deletes others, in one transaction."""
        for lock in self._locks.values():
            lock.acquire()  # again, in case its file was removed with the folder
        for deal in deals:
            self._db.kept.pop(("grades", deal.key), None)  # it may be of another ending
        self._db.write(*map(self._deleting, delete), *map(self._saving, deals))

    def hold(self, deal: StoredDeal) -> list[StoredDeal] | None:
        """Locks the deal's game for this window, and returns its stored deals, oldest first.

        None if another window holds it.
        """
        if not self.lock(deal.game):
            return None
        deals = self._select("WHERE key = ? OR match_id = ? ORDER BY id", deal.game, deal.game)
        game = self._held.setdefault(deal.game, held.HeldGame(self._tell_overtaken))
        for change in map(game.saving, deals):
            self._db.kept[change.subject] = change
        return deals

    def release(self, deals: list[StoredDeal]) -> None:
        """Unlocks the game with these deals, unless it has yet to be saved."""
        if not self.unsaved:
            for deal in deals:
                self._db.kept.pop(("deals", deal.key), None)
            self._held.pop(deals[0].game, None)
            self.unlock(deals[0].game)

    def lock(self, key: int) -> bool:
        """Keeps other windows from the game with this key. False if one of them has it."""
        if self.path and self._db.file:
            lock = self._locks.get(key) or Lock(self.path.parent / LOCKS / str(key))
            if not lock.acquire():
                return False
            self._locks[key] = lock
        return True

    def unlock(self, key: int) -> None:
        if lock := self._locks.pop(key, None):
            lock.remove()

    def read_rows(self, table: str, clause: str = "", *values: object) -> list[rows.Row]:
        """The plain rows of a table that belongs to another package, such as `tickets`."""
        return self._db.read(lambda db: rows.select(db, table, clause, *values))

    def save_row(self, table: str, row: rows.Row) -> None:
        self._db.write(rows.saving(table, row), keep=False)

    def save_together(self, table: str, some: list[rows.Row], deals: list[StoredDeal]) -> None:
        """Saves rows of a table, and deals, in one transaction."""
        changes = (*(rows.saving(table, row) for row in some), *map(self._saving, deals))
        self._db.write(*changes, keep=False)

    def delete_row(self, table: str, key: int) -> None:
        self._db.write(rows.deleting(table, key), keep=False)

    def _saving(self, deal: StoredDeal) -> rows.Change:
        game = self._held.get(deal.game)
        return game.saving(deal) if game else held.saving(deal)

    def _deleting(self, deal: StoredDeal) -> rows.Change:
        game = self._held.get(deal.game)
        return game.deleting(deal) if game else rows.deleting("deals", deal.key)

    def _tell_overtaken(self) -> None:
        self._db.notify(Notice(NoticeKind.OVERTAKEN, self.path or Path()))

    def _number(self, query: str) -> int:
        return int(self._db.read(lambda db: db.execute(query).fetchone()[0]))

    def _select(self, clause: str, *values: object) -> list[StoredDeal]:
        found = self._db.read(
            lambda db: [*map(StoredDeal.from_row, rows.select(db, "deals", clause, *values))]
        )
        if self.zone:
            return [replace(deal, started=deal.started.astimezone(self.zone)) for deal in found]
        return found

    def _first(self, clause: str, *values: object) -> StoredDeal | None:
        return next(iter(self._select(clause, *values)), None)
