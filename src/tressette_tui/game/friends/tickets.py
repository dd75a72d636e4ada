"""What a player keeps of a friend's table: the way back to it, and what it has shown them."""

import json
import time
from dataclasses import dataclass, field, replace
from datetime import datetime

from tressette_tui.engine import View
from tressette_tui.game.friends.report import Report
from tressette_tui.game.friends.terms import (
    WEEK,
    Reason,
    Refused,
    Terms,
    deck_hash,
    digest,
    new_token,
)
from tressette_tui.storage import Store, StoredDeal
from tressette_tui.storage.stored import new_key

_ROWS = "tickets"
_BETWEEN_GAMES = 3600  # seconds for which a table is worth going back to, for a rematch
_REMEMBERED = 4 * WEEK  # the other player's moves may keep the table alive unseen


@dataclass(frozen=True)
class Ticket:
    """`secret` is the seat's token. Within the server's own process it is the seat's key instead,
    for which no token exists, so nothing in a server's folder opens a seat from outside.
    """

    code: str  # the invitation's
    origin: str = ""  # of the server, unless it is this process
    port: int = 0  # on which a terminal's own server gave the invitation
    hosting: bool = False
    bot: str = ""
    seated: bool = True  # the player has not chosen to leave the table's screen
    secret: str = field(default_factory=new_token, repr=False)
    key: int = field(default_factory=new_key)
    terms: Terms = field(default_factory=Terms)
    report: Report | None = None  # the latest
    changed: float = field(default_factory=time.time)  # when the game last moved on
    deal_started: float = 0
    seen: tuple[tuple[int, str], ...] = ()  # this deal's views: the cards played, and a hash
    asked_for_more: bool = False

    @property
    def waiting(self) -> bool:
        """Whether there is something to go back to."""
        report = self.report
        patience = _BETWEEN_GAMES if report and report.game_over else WEEK
        return not (report and report.closed) and time.time() < self.changed + patience

    def shown(self, report: Report) -> "Ticket":
        """With a new report. Raises `Refused` if the server has not kept to the deck it hashed."""
        last, ticket = self.report, replace(self, report=report, terms=report.terms)
        if last is None or last.progress != report.progress:
            ticket = replace(ticket, changed=time.time())
        before = last.state if last else None
        if not (last and before and last.deck_hash == report.deck_hash):
            if before and not (before.record and self.asked_for_more):
                raise Refused(Reason.DECK_CHANGED)
            before = None
            ticket = replace(ticket, deal_started=time.time(), seen=(), asked_for_more=False)
        if report.state is None:
            return ticket
        view, seen = report.state.view, dict(ticket.seen)
        if before:
            # A server that lost power may have lost its last cards, and those views with them.
            seen = {n: was for n, was in seen.items() if view.plays[:n] == before.view.plays[:n]}
        if seen.setdefault(len(view.plays), _hash_of(view)) != _hash_of(view):
            raise Refused(Reason.DECK_CHANGED)
        if (record := report.record) and (
            deck_hash(record.deal.deck, report.salt) != report.deck_hash
            or any(_hash_of(record.deal.rewound(n).view(view.seat)) != seen[n] for n in seen)
        ):
            raise Refused(Reason.DECK_CHANGED)
        return replace(ticket, seen=tuple(seen.items()))

    def save(self, store: Store) -> None:
        """With its deal, if that is over and not yet in the history. A bot's deals stay out."""
        if (deal := self._finished_deal()) and not self.bot:
            kept = store.by_key(deal.key)  # it ends otherwise if the server lost its last cards
            if not kept or (kept.plays, kept.conceded) != (deal.plays, deal.conceded):
                store.save(replace(deal, ended=store.now()))
        plain = {"terms": self.terms.message(), "report": self.report and self.report.message}
        row = {
            "key": self.key,
            "changed": int(self.changed),
            "seat": json.dumps(vars(self) | plain),
        }
        store.save_row(_ROWS, row)

    def delete(self, store: Store) -> None:
        store.delete_row(_ROWS, self.key)

    def _finished_deal(self) -> StoredDeal | None:
        """Its key follows from the seat and the deck, so that it is stored only once."""
        report = self.report
        if not (report and (state := report.state) and (record := state.record)):
            return None
        deal = replace(
            StoredDeal.of(record.deal, state.view.seat, state.opponent),
            key=self._key_for(report.deck_hash),
            started=datetime.fromtimestamp(int(self.deal_started)).astimezone(),
            conceded=record.conceded,
            player_moved=True,
        )
        if (match := state.match) is None:
            return deal
        outcome = None if match.winner is None else 1 if match.winner == state.player else -1
        match_id = self._key_for(f"match after deal {report.number - len(match.results)}")
        return replace(deal, match_id=match_id, target=match.target, match_outcome=outcome)

    def _key_for(self, subject: str) -> int:
        return int(digest(f"{self.secret} {subject}")[:13], 16) + 1


def tickets(store: Store, key: int | None = None) -> list[Ticket]:
    """All of them, the latest first, or the one with this key."""
    clause = "WHERE changed > ?1 AND key = ifnull(?2, key) ORDER BY changed DESC, id DESC"
    return [_read(row["seat"]) for row in store.read_rows(_ROWS, clause, _long_ago(), key)]


def waiting_tickets(store: Store) -> list[Ticket]:
    """The games that the player can go back to, the latest first."""
    return [ticket for ticket in tickets(store) if ticket.waiting and not ticket.bot]


def ticket_for(store: Store, origin: str, code: str, bot: str = "") -> Ticket | None:
    """The seat that this player has, or has asked for, with that invitation."""
    wanted = (origin, code, bot)
    return next((t for t in tickets(store) if (t.origin, t.code, t.bot) == wanted), None)


def forget_old_tickets(store: Store) -> None:
    for row in store.read_rows(_ROWS, "WHERE changed <= ?", _long_ago()):
        store.delete_row(_ROWS, row["key"])


def _long_ago() -> float:
    return time.time() - _REMEMBERED


def _read(text: str) -> Ticket:
    values = json.loads(text)
    values["terms"] = Terms.read(values["terms"])
    values["report"] = values["report"] and Report.read(values["report"])
    return Ticket(**values | {"seen": tuple(map(tuple, values["seen"]))})


def _hash_of(view: View) -> str:
    shown = (view.seat, view.hand, view.plays, view.rules.name, view.drawn, view.declared)
    return digest(json.dumps(shown))[:16]
