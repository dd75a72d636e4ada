"""The way in to the server's tables between friends, for its visitors and for other programs."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tressette_tui.game import Terms
from tressette_tui.game.friends.invitations import INVITATION_PATH, Invitation, Preview, new_token
from tressette_tui.game.friends.server import TableServer
from tressette_tui.game.friends.tickets import waiting_tickets
from tressette_tui.game.friends.transport import LocalTransport
from tressette_tui.screens import places
from tressette_tui.screens.friends.invitation import open_invitation
from tressette_tui.screens.friends.seating import go_back_to
from tressette_tui.screens.friends.waiting import table_in
from tressette_tui.web import addresses
from tressette_tui.web.limits import DAY, ByAddress, Limits
from tressette_tui.web.visitors.app import VisitorApp
from tressette_tui.web.visitors.page_socket import LINK_PATHS, Browser
from tressette_tui.wire.friends import Reason, Refused, Side

_GUESSES = (Reason.UNKNOWN_INVITATION, Reason.UNKNOWN_TOKEN)


class FriendTables:
    def __init__(self, home: Path, limits: Limits) -> None:
        self.server = TableServer(home, limits.tables)
        self.bound = ("127.0.0.1", 0)  # where the server listens
        tables = limits.tables_a_day_at_address
        self._tables = ByAddress(tables, tables / DAY)
        self._guesses = ByAddress(limits.guesses_at_address, limits.guesses_a_second_at_address)

    def transport_for(self, address: str) -> "CountedTransport":
        return CountedTransport(self.server, address, self._tables, self._guesses)

    def origin_for(self, site_url: str) -> str:
        """Where a friend finds this server. A visitor at the server may know it as localhost."""
        if Invitation(site_url, "").is_for_this_computer:
            for address in addresses.for_phones(self.bound[0]):
                return addresses.url(address, self.bound[1])
        return site_url

    def welcome(self, app: VisitorApp, browser: Browser) -> None:
        """Takes a visitor to the invitation that they opened, or back to the table they were at."""

        def connection_changed() -> None:
            if page := table_in(app):
                page.attend(app.connected)

        app.find_own_server = lambda: _VisitedServer(self, app, self.transport_for(browser.address))
        app.on_connection = connection_changed
        if found := re.match(rf"{INVITATION_PATH}(\w*)", browser.path.lower()):
            open_invitation(app, Invitation("", found[1]))
        elif not (table_in(app) or browser.path.startswith(LINK_PATHS)):
            for ticket in [t for t in waiting_tickets(app.settings.store) if t.seated][:1]:
                go_back_to(app, ticket)
        places.watch_friends(app)


class CountedTransport(LocalTransport):
    """It counts one address's new tables, and its wrong codes and tokens."""

    def __init__(
        self, server: TableServer, address: str, tables: ByAddress, guesses: ByAddress
    ) -> None:
        super().__init__(server)
        self._address, self._tables, self._guesses = address, tables, guesses

    async def invite(self, terms: Terms, name: str) -> tuple[str, str]:
        secret = new_token()
        return self.lay_table(terms, name, secret), secret

    def lay_table(self, terms: Terms, name: str, seat_key: str) -> str:
        if not self._tables.spend(self._address):
            raise Refused(Reason.TOO_MANY)
        return self.server.invite(terms, name, seat_key)

    async def preview(self, code: str) -> Preview:
        with self.guessing():
            return await super().preview(code)

    async def join(self, code: str, name: str, secret: str) -> None:
        with self.guessing():
            await super().join(code, name, secret)

    async def ask(self, code: str, side: Side, secret: str) -> int:
        with self.guessing():
            return await super().ask(code, side, secret)

    @contextmanager
    def guessing(self) -> Iterator[None]:
        """Past the limit even a right guess is refused, or the limit would slow nobody down."""
        if not self._guesses.has_left(self._address):
            raise Refused(Reason.TOO_MANY)
        try:
            yield
        except Refused as refusal:
            if refusal.reason in _GUESSES:
                self._guesses.spend(self._address)
            raise


@dataclass
class _VisitedServer:
    _tables: FriendTables
    _app: VisitorApp
    transport: LocalTransport
    port = 0
    must_ask = False

    def open(self, port: int = 0) -> str:
        return self._tables.origin_for(self._app.site_url)

    async def close(self) -> None:
        """The server outlives its visitors."""
