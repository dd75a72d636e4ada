"""A server's tables: their invitations, their storage, and who is connected to each.

The hall never sees a token. It knows each seat by its `seat_key`, which is the token's hash.
"""

import asyncio
import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

from tressette_tui.game.friends.table import GUEST, HOST, FriendTable
from tressette_tui.game.friends.terms import WEEK, Preview, Reason, Refused, Terms, digest, new_code
from tressette_tui.storage import Store
from tressette_tui.storage.stored import new_key
from tressette_tui.wire.bots import Message

FOLDER = "tables"
MOST_TABLES = 5000
MOST_CONNECTIONS = 4  # to one seat

_ROWS = "friend_tables"
_REMEMBERED = 4 * WEEK  # so that an old link is told that it has expired
_UNREAD = 100  # states kept for a connection that reads slowly


class _Entry(NamedTuple):
    """A table as it is stored."""

    key: int
    invitation: str  # the hash of its code
    seat_keys: tuple[str, str | None]
    changed: int
    table: FriendTable


@dataclass(eq=False)
class Connection:
    """One program's presence at a seat."""

    hall: "Hall"
    seat_key: str
    side: int
    key: int  # the table's
    answering: bool = False  # whether its player counts as connected
    _unread: asyncio.Queue[str] = field(default_factory=asyncio.Queue)

    async def receive(self) -> str:
        """The next state or error, as JSON."""
        return await self._unread.get()

    def send(self, request: Message) -> bool:
        """Whether it changed the table. A refusal comes back through `receive`."""
        try:
            return self.hall.act(self, request)
        except Refused as refusal:
            self.tell(refusal.message())
            return False

    def tell(self, message: Message) -> None:
        if self._unread.qsize() >= _UNREAD:
            self._unread.get_nowait()  # each state is whole, so a later one makes up for it
        self._unread.put_nowait(json.dumps(message))


class Hall:
    """Each request reads its table from the database, and saves it before anybody is told."""

    def __init__(
        self,
        home: Path | None,
        most_tables: int = MOST_TABLES,
        clock: Callable[[], float] = time.time,
    ) -> None:
        """Without a `home` the tables are kept in memory."""
        self._home, self._most_tables, self._clock = home, most_tables, clock
        self._connections: dict[int, list[Connection]] = {}  # by the table's key
        self._arrivals: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()  # by code

    @cached_property
    def _store(self) -> Store:
        return Store.open(self._home / FOLDER) if self._home else Store.in_memory()

    def close(self) -> None:
        if store := vars(self).pop("_store", None):
            store.close()

    def invite(self, terms: Terms, name: str, seat_key: str) -> str:
        """Lays a table, and returns its invitation's code."""
        self._make_room()
        code = new_code()
        self._save(
            _Entry(new_key(), digest(code), (seat_key, None), 0, FriendTable.laid(terms, name))
        )
        return code

    def preview(self, code: str) -> Preview:
        table = self._unused(self._invited(code)).table
        return Preview(table.names[HOST], table.terms)

    def join(self, code: str, name: str, seat_key: str) -> None:
        """The same guest may ask again, since the first answer can be lost on the way."""
        entry = self._invited(code)
        if entry.seat_keys[GUEST] == seat_key:
            return
        self._unused(entry)
        if self._find("WHERE host = ?1 OR guest = ?1", seat_key):
            raise Refused(Reason.MALFORMED, "that token already has a seat")
        seat_keys = entry.seat_keys[0], seat_key
        self._tell(self._save(entry._replace(seat_keys=seat_keys, table=entry.table.joined(name))))
        if arrival := self._arrivals.get(code):
            arrival.set()

    async def arrival(self, code: str) -> None:
        """Returns when a guest next takes the seat that this invitation offers."""
        arrival = self._arrivals.setdefault(code, asyncio.Event())
        await arrival.wait()

    @contextmanager
    def connect(self, seat_key: str) -> Iterator[Connection]:
        entry = self._seated(seat_key)
        connection = Connection(self, seat_key, entry.seat_keys.index(seat_key), entry.key)
        if self._answering(entry.key).count(connection.side) >= MOST_CONNECTIONS:
            raise Refused(Reason.TOO_MANY, f"a seat takes {MOST_CONNECTIONS} connections at once")
        present = self._connections.setdefault(entry.key, [])
        present.append(connection)
        try:
            self._tell(entry, [connection])
            self.mark(connection, answering=True)
            yield connection
        finally:
            self.mark(connection, answering=False)
            present.remove(connection)
            if not present:
                del self._connections[entry.key]

    def mark(self, connection: Connection, answering: bool) -> None:
        """Tells the other side, if this changes whether their friend is connected."""
        key, side = connection.key, connection.side
        before = side in self._answering(key)
        connection.answering = answering
        if before != (side in self._answering(key)) and (entry := self._find("WHERE key = ?", key)):
            self._tell(entry, [other for other in self._connections[key] if other.side != side])

    def act(self, connection: Connection, request: Message) -> bool:
        entry = self._seated(connection.seat_key)
        table = entry.table.after(connection.side, request)
        if table == entry.table:
            self._tell(entry, [connection])
            return False
        self._tell(self._save(entry._replace(table=table)))
        return True

    def _answering(self, key: int) -> list[int]:
        return [each.side for each in self._connections.get(key, ()) if each.answering]

    def _tell(self, entry: _Entry, only: list[Connection] | None = None) -> None:
        sides = self._answering(entry.key)
        for each in self._connections.get(entry.key, ()) if only is None else only:
            each.tell(entry.table.state_for(each.side, 1 - each.side in sides, entry.changed))

    def _invited(self, code: str) -> _Entry:
        return self._current(Reason.UNKNOWN_INVITATION, "WHERE invitation = ?", digest(code))

    def _seated(self, seat_key: str) -> _Entry:
        return self._current(Reason.UNKNOWN_TOKEN, "WHERE host = ?1 OR guest = ?1", seat_key)

    def _unused(self, entry: _Entry) -> _Entry:
        if entry.seat_keys[GUEST]:
            raise Refused(Reason.USED)
        if entry.table.closed_by is not None:
            raise Refused(Reason.CANCELLED)
        return entry

    def _current(self, if_missing: Reason, clause: str, value: str) -> _Entry:
        if (entry := self._find(clause, value)) is None:
            raise Refused(if_missing)
        if self._clock() >= entry.changed + WEEK:
            raise Refused(Reason.EXPIRED)
        return entry

    def _find(self, clause: str, value: object) -> _Entry | None:
        for row in self._store.read_rows(_ROWS, clause, value):
            table, seat_keys = FriendTable.from_text(row["game"]), (row["host"], row["guest"])
            return _Entry(row["key"], row["invitation"], seat_keys, row["changed"], table)
        return None

    def _save(self, entry: _Entry) -> _Entry:
        entry = entry._replace(changed=int(self._clock()))
        row = {
            "key": entry.key,
            "invitation": entry.invitation,
            **dict(zip(("host", "guest"), entry.seat_keys, strict=True)),
            "changed": entry.changed,
            "closed": entry.table.closed_by is not None,
            "game": entry.table.to_text(),
        }
        self._store.save_row(_ROWS, row)
        return entry

    def _make_room(self) -> None:
        """Forgets old tables. A full hall also gives up one that has expired or was closed."""
        now, store = self._clock(), self._store
        for row in store.read_rows(_ROWS, "WHERE changed < ? LIMIT 10", now - _REMEMBERED):
            store.delete_row(_ROWS, row["key"])
        if store.read_rows(_ROWS, "LIMIT 1 OFFSET ?", self._most_tables - 1):
            spare = self._find("WHERE closed OR changed <= ? ORDER BY changed LIMIT 1", now - WEEK)
            if spare is None:
                raise Refused(Reason.FULL)
            store.delete_row(_ROWS, spare.key)
