"""A player's friends. A friend is the tables that the two have shared, under one name."""

from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from tressette_tui.game.friends.invitations import new_token
from tressette_tui.game.friends.tickets import ROWS, Ticket, tickets
from tressette_tui.storage import Store
from tressette_tui.storage.stored import FRIEND
from tressette_tui.wire.friends import Hello

MOST_FRIENDS = 30  # with open invitations

_PLAYER = "player-id"


class Score(NamedTuple):
    """Each pair is those won, then those lost."""

    deals: tuple[int, int] = (0, 0)
    matches: tuple[int, int] = (0, 0)

    def plus(self, *tables: Ticket) -> "Score":
        deals, matches = self
        for ticket in tables:
            if ticket.report:
                deals = _added(deals, ticket.report.sent.tally)
                matches = _added(matches, ticket.report.sent.matches or (0, 0))
        return Score(deals, matches)


def _added(one: tuple[int, int], other: tuple[int, int]) -> tuple[int, int]:
    return one[0] + other[0], one[1] + other[1]


class Friend(NamedTuple):
    """A friend's tickets, or the one ticket of an invitation that has not been answered."""

    tickets: list[Ticket]  # the one to play at comes first

    @property
    def name(self) -> str:
        report = self.tickets[0].report
        return report.friend_name if report else ""

    @property
    def met(self) -> bool:
        return bool(self.tickets[0].report and self.tickets[0].report.state)

    @property
    def score(self) -> Score:
        return Score().plus(*self.tickets)

    @property
    def tables(self) -> list[Ticket]:
        """The latest, and any other with a game unfinished."""
        first, *others = self.tickets
        return [first, *(ticket for ticket in others if ticket.unfinished)]

    def daily(self, day: str) -> tuple[int, bool] | None:
        """Their thirds and whether they had help, once both have played the deal of that day."""
        sent = (ticket.report.sent.dailies or {} for ticket in self.tickets if ticket.report)
        return next((dailies[day] for dailies in sent if day in dailies), None)

    def rename(self, store: Store, name: str) -> None:
        """Renames the friend, in the history too. The name must not be another friend's."""
        was = [FRIEND + ticket.name for ticket in self.tickets if ticket.name is not None]
        deals = [replace(d, opponent=FRIEND + name) for d in store.history() if d.opponent in was]
        store.save_together(ROWS, [replace(t, name=name).row for t in self.tickets], deals)


def friends(store: Store) -> list[Friend]:
    """The latest first."""
    by_name: dict[object, list[Ticket]] = {}
    for ticket in tickets(store):
        if not ticket.bot and (ticket.live or ticket.name is not None):
            name = ticket.key if ticket.name is None else ticket.name
            by_name.setdefault(name, []).append(ticket)
    return [Friend(sorted(each, key=_live_and_latest_first)) for each in by_name.values()]


def _live_and_latest_first(ticket: Ticket) -> tuple[bool, int]:
    # `expires` follows the server's time of the last move, on which both players agree.
    return not ticket.live, -ticket.report.sent.expires if ticket.report else 0


def score_elsewhere(store: Store, ticket: Ticket) -> Score:
    """The score at the other tables with this ticket's friend."""
    named = (each for each in tickets(store) if each.name is not None and not each.bot)
    return Score().plus(*(t for t in named if t.name == ticket.name and t.key != ticket.key))


def hello(store: Store, ticket: Ticket, watching: bool = False) -> Hello:
    """A connection's first message. It has yesterday's result too, in case the friend is behind."""
    if ticket.bot:
        return Hello(ticket.secret)
    store.remember(_PLAYER, store.setting(_PLAYER) or new_token())
    deals = (store.daily(str(store.today() - timedelta(days))) for days in (0, 1))
    dailies = {
        deal.daily: (deal.result.thirds[deal.seat], deal.assisted)
        for deal in deals
        if deal and deal.daily and deal.finished
    }
    return Hello(ticket.secret, watching, store.setting(_PLAYER), dailies or None)
