"""A server's tables: their invitations, and who may sit at each.

It knows a seat by its key, which is the hash of the seat's token. No token is stored.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from weakref import WeakValueDictionary

from tressette_tui.game.friends.formats import SavedTable
from tressette_tui.game.friends.hosted import ROWS, Connection, HostedTable
from tressette_tui.game.friends.invitations import LASTS, WEEK, Preview, digest, new_code
from tressette_tui.game.game import GUEST, HOST, Terms
from tressette_tui.storage import CannotSave, DurableStore
from tressette_tui.storage.stored import new_key
from tressette_tui.wire.friends import Hello, Reason, Refused, Side

FOLDER = "tables"
MOST_TABLES = 20_000
MOST_CONNECTIONS = 4  # to one seat, and as many that only watch

_REMEMBERED = 3 * WEEK  # so that an old link is told that it has expired
_EXPIRED = f"changed + CASE WHEN guest IS NULL THEN {WEEK} ELSE {LASTS} END <= ?"
_SEATED = "WHERE host = ?1 OR guest = ?1"


class TableServer:
    """Each method raises `Refused`, also when the disk fails."""

    def __init__(
        self,
        home: Path | None,
        most_tables: int = MOST_TABLES,
        clock: Callable[[], float] = time.time,
    ) -> None:
        """Without a `home` the tables are kept in memory."""
        self._home, self._most_tables, self._clock = home, most_tables, clock
        self._in_use: WeakValueDictionary[int, HostedTable] = WeakValueDictionary()  # by key

    @cached_property
    def _store(self) -> DurableStore:
        return DurableStore(self._home and self._home / FOLDER)

    def close(self) -> None:
        if store := vars(self).pop("_store", None):
            store.close()

    def invite(self, terms: Terms, name: str, seat_key: str) -> str:
        """Lays a table, and returns its invitation's code."""
        code, game = new_code(), SavedTable(terms, (name, "")).to_text()
        row = {"key": new_key(), "invitation": digest(code), "host": seat_key, "guest": None}
        with _refusing():
            self._make_room()
            now = int(self._clock())
            self._store.save_row(ROWS, row | {"changed": now, "closed": False, "game": game})
        return code

    def preview(self, code: str) -> Preview:
        saved = _unused(self._invited(code)).saved
        return Preview(saved.names[HOST], saved.terms)

    def terms_of(self, code: str) -> Terms:
        return self._invited(code).saved.terms

    def join(self, code: str, name: str, seat_key: str) -> None:
        """Seats the guest, who may ask again, since the first answer can be lost on the way."""
        table = self._invited(code)
        if table.row["guest"] != seat_key:
            _unused(table)
            self._check_unseated(seat_key)
            table.seat_guest(name, seat_key)

    def ask(self, code: str, side: Side, seat_key: str) -> int:
        """Asks for a taken seat. Returns a number to show, or 0 once the seat is the asker's."""
        table = self._invited(code)
        if seat_key in table.seat_keys:
            return 0
        if table.saved.closed_by is not None:
            raise Refused(Reason.CLOSED)
        if not table.row["guest"]:
            raise Refused(Reason.STALE)
        self._check_unseated(seat_key)
        return table.ask_for(HOST if side == "host" else GUEST, seat_key)

    def key_for(self, token: str) -> str:
        """The key of the seat that a token opens."""
        table = self._find("WHERE host = ?", token) if token.isascii() else None
        return token if table and table.saved.host_has_no_token else digest(token)

    @contextmanager
    def connect(self, seat_key: str, hello: Hello | None = None) -> Iterator[Connection]:
        # A table in use outlives its row, if that is lost to damage, and its next move saves it.
        in_use = (t for t in self._in_use.values() if t.connections and seat_key in t.seat_keys)
        found = self._find(_SEATED, seat_key) or next(in_use, None)
        table = _current(found, Reason.UNKNOWN_TOKEN)
        hello, player = hello or Hello(""), table.seat_keys.index(seat_key)
        connection = Connection(table, player, seat_key, hello.watching)
        watching = sum(each.watching for each in table.connections if each.seat_key == seat_key)
        if (watching if hello.watching else table.answering(player)) >= MOST_CONNECTIONS:
            raise Refused(Reason.TOO_MANY, f"a seat takes {MOST_CONNECTIONS} connections at once")
        table.greet(player, hello)
        table.connections.append(connection)
        try:
            connection.tell(table.state_for(connection.player))
            connection.mark(answering=True)
            yield connection
        finally:
            connection.mark(answering=False)
            table.connections.remove(connection)

    def _check_unseated(self, seat_key: str) -> None:
        if self._find(_SEATED, seat_key):
            raise Refused(Reason.MALFORMED, "that token already has a seat")

    def _invited(self, code: str) -> HostedTable:
        return _current(self._find("WHERE invitation = ?", digest(code)), Reason.UNKNOWN_INVITATION)

    def _find(self, clause: str, value: object) -> HostedTable | None:
        with _refusing():
            rows = self._store.read_rows(ROWS, clause, value)
        if not rows:
            return None
        row = rows[0]
        table = self._in_use.get(row["key"]) or HostedTable(row, self._store, self._clock)
        table.catch_up(row)
        self._in_use[row["key"]] = table
        return table

    def _make_room(self) -> None:
        """Forgets old tables. A full server also gives up one that has expired or was closed."""
        now, store = self._clock(), self._store
        for row in store.read_rows(ROWS, f"WHERE {_EXPIRED} LIMIT 10", now - _REMEMBERED):
            store.delete_row(ROWS, row["key"])
        if store.read_rows(ROWS, "LIMIT 1 OFFSET ?", self._most_tables - 1):
            spare = self._find(f"WHERE closed OR {_EXPIRED} ORDER BY changed LIMIT 1", now)
            if spare is None:
                raise Refused(Reason.FULL)
            store.delete_row(ROWS, spare.row["key"])


def _current(table: HostedTable | None, if_missing: Reason) -> HostedTable:
    if table is None:
        raise Refused(if_missing)
    table.check_in_date()
    return table


def _unused(table: HostedTable) -> HostedTable:
    if table.row["guest"]:
        raise Refused(Reason.USED)
    if table.saved.closed_by is not None:
        raise Refused(Reason.CANCELLED)
    return table


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except CannotSave:
        raise Refused(Reason.CANNOT_SAVE) from None
