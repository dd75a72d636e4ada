"""What one server allows. docs/reference/web.md states the same figures."""

import sys
from contextlib import suppress
from dataclasses import dataclass, replace
from time import monotonic

from tressette_tui.game.friends.server import MOST_TABLES

DAY = 24 * 3600
HERE = "here"
"""The address of a program on the server's own machine. No limit for an address applies to it."""

_FILES_FOR_A_VISITOR = 6  # a socket, the database's three files, and up to two locks
_ADDRESSES_KEPT = 10_000
_SPARE_FILES = 200  # the workers' pipes, and connections accepted but not yet counted


@dataclass(frozen=True)
class Limits:
    visitors: int = 300
    visitors_at_address: int = 100
    stored_visitors: int = 10_000
    newcomers_a_day_at_address: int = 300
    starts_a_second_at_address: float = 1
    waiting_connections: int = 500  # those that hold no socket
    sockets_at_address: int = 200
    silent_seconds: float = 10
    proxy_silent_seconds: float = 150  # Caddy reuses a connection that has been idle for 120
    idle_seconds: float = 30 * 60
    expecting_seconds: float = 3 * 3600  # in place of that, for one who may hear from a friend
    heartbeat_seconds: float = 5  # a page that has vanished is given up after one and a half
    device_link_seconds: float = 5 * 60
    players_in_browser: int = 10
    absent_seconds: float = 10 * 60
    absent_visitors: int = 50  # whose apps wait for their pages to come back
    late_seconds: float = 2
    message_bytes: int = 1024
    # Between friends: these figures are in docs/reference/friends.md.
    events_per_second: int = 200
    event_burst: int = 1000
    tables: int = MOST_TABLES
    tables_a_day_at_address: int = 50
    guesses_at_address: int = 30  # unknown invitations and tokens
    guesses_a_second_at_address: float = 0.1
    seat_ping_seconds: float = 3  # after three of these in silence, a seat counts as away
    seat_silent_seconds: float = 300
    useless_messages: int = 100  # on one seat's socket: those that change nothing
    useless_messages_per_second: float = 5

    @property
    def sockets(self) -> int:
        """Twice the visitors: a socket may be waiting for a seat, or on its way out."""
        return 2 * self.visitors + 10

    def within_open_files(self) -> "Limits":
        """Asks the system for enough open files, and lowers the limits if it gives fewer."""
        wanted = self.visitors * (_FILES_FOR_A_VISITOR + 1) + self.waiting_connections
        share = (_allow_open_files(wanted + _SPARE_FILES) - _SPARE_FILES) / wanted
        if share >= 1:
            return self
        return replace(
            self,
            visitors=max(1, int(self.visitors * share)),
            waiting_connections=max(10, int(self.waiting_connections * share)),
        )


def _allow_open_files(wanted: int) -> int:
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return wanted
    most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


class Allowance:
    """Permits a burst of something, and after that only so much a second."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left, self._counted_at = burst, monotonic()

    def spend(self, amount: float = 1) -> bool:
        """False, and nothing is spent, if there is not that much left."""
        if self.left() < amount:
            return False
        self._left -= amount
        return True

    def left(self) -> float:
        now = monotonic()
        self._left = min(self._burst, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        return self._left


class ByAddress:
    """An allowance for each address."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._rate = burst, per_second
        self._allowances: dict[str, Allowance] = {}  # the one used longest ago first

    def spend(self, address: str) -> bool:
        allowance = self._allowances.pop(address, None) or Allowance(*self._rate)
        self._allowances[address] = allowance
        if len(self._allowances) > _ADDRESSES_KEPT:
            del self._allowances[next(iter(self._allowances))]
        return address == HERE or allowance.spend()

    def has_left(self, address: str) -> bool:
        return address not in self._allowances or self._allowances[address].left() >= 1
