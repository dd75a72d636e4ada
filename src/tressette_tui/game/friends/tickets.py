"""What a player keeps of a friend's table: the way back to it, and what it has shown them."""

import json
import time
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from enum import StrEnum
from typing import Literal

import msgspec

from tressette_tui.engine import View
from tressette_tui.game.friends.formats import read_terms, write_terms
from tressette_tui.game.friends.invitations import WEEK, deck_hash, digest, new_token
from tressette_tui.game.friends.report import Report
from tressette_tui.game.game import Terms
from tressette_tui.storage import Store, StoredDeal
from tressette_tui.storage.stored import new_key
from tressette_tui.wire.bots import Message, checked, to_json
from tressette_tui.wire.friends import Offer, State

_ROWS = "tickets"
_BETWEEN_GAMES = 3600  # seconds for which a table is worth going back to, for a rematch
_REMEMBERED = 4 * WEEK  # the other player's moves may keep the table alive unseen


class Surprise(StrEnum):
    """How a table differs from what the player last saw of it. Only the last is a charge."""

    WENT_BACK = "went-back"  # the server has lost moves that it had shown
    MOVED_ON = "moved-on"  # a deal has ended unseen, as when the seat is on two computers
    DECK_CHANGED = "deck-changed"  # no one deck gives both the hash and the cards shown


class _Stored(msgspec.Struct):
    """The column `seat` of `tickets`. Format 1 had no number and no `surprise`."""

    code: str
    origin: str
    port: int
    hosting: bool
    bot: str
    seated: bool
    secret: str
    key: int
    terms: Offer
    report: State | None
    changed: float
    deal_started: float
    seen: tuple[tuple[int, str], ...]
    surprise: Surprise | None = None
    format: Literal[1, 2] = 1


@dataclass(frozen=True)
class Ticket:
    code: str  # the invitation's
    origin: str = ""  # of the server, unless it is the player's own
    port: int = 0  # on which a terminal's own server gave the invitation
    hosting: bool = False
    bot: str = ""
    seated: bool = True  # the player has not chosen to leave the table's screen
    secret: str = field(default_factory=new_token, repr=False)  # what the `Transport` asks for
    key: int = field(default_factory=new_key)
    terms: Terms = field(default_factory=Terms)
    report: Report | None = None  # the latest
    changed: float = field(default_factory=time.time)  # when the game last moved on
    deal_started: float = 0
    seen: tuple[tuple[int, str], ...] = ()  # this deal's views: the cards played, and a hash
    surprise: Surprise | None = None  # until the player next acts, or a void deal is followed

    @property
    def waiting(self) -> bool:
        """Whether there is something to go back to."""
        report = self.report
        patience = _BETWEEN_GAMES if report and report.game_over else WEEK
        return not (report and report.sent.closed) and time.time() < self.changed + patience

    @property
    def void(self) -> bool:
        """Whether the deal on the table stays out of the history."""
        return self.surprise is Surprise.DECK_CHANGED

    def shown(self, report: Report, unbroken: bool = False) -> "Ticket":
        """With a new report, which is `unbroken` if it came over the last one's connection."""
        last, ticket = self.report, replace(self, report=report, terms=read_terms(report.sent))
        if last is None or last.progress != report.progress:
            ticket = replace(ticket, changed=time.time())
        if not (last and last.state and last.sent.deck_hash == report.sent.deck_hash):
            surprise = _at_another_deck(last, report, unbroken)
            ticket = replace(ticket, deal_started=time.time(), seen=(), surprise=surprise)
        elif not self.void and _has_lost_moves(last, report):
            ticket = replace(ticket, surprise=Surprise.WENT_BACK)
        if report.state is None:
            return ticket
        view, record = report.state.view, report.record
        before = last.state.view.plays if last and last.state else ()
        # A view that came after lost cards says nothing of the line that was played instead.
        seen = {n: was for n, was in ticket.seen if view.plays[:n] == before[:n]}
        honest = seen.setdefault(len(view.plays), _hash_of(view)) == _hash_of(view)
        if record:
            honest &= deck_hash(record.deal.deck, report.sent.salt or "") == report.sent.deck_hash
            honest &= all(_hash_of(record.deal.rewound(n).view(view.seat)) == seen[n] for n in seen)
        surprise = ticket.surprise if honest else Surprise.DECK_CHANGED
        return replace(ticket, seen=tuple(seen.items()), surprise=surprise)

    def save(self, store: Store) -> None:
        """With its deal, if that is over and not yet in the history. A bot's deals stay out."""
        if not (self.bot or self.void) and (deal := self._finished_deal(store)):
            kept = store.by_key(deal.key)  # it ends otherwise if the server lost its last cards
            if not kept or (kept.plays, kept.result) != (deal.plays, deal.result):
                store.save(replace(deal, ended=store.now()))
        sent = self.report and self.report.sent
        values: Message = vars(self) | {"terms": write_terms(self.terms), "report": sent}
        seat = to_json(_Stored(**values, format=2))
        store.save_row(_ROWS, {"key": self.key, "changed": int(self.changed), "seat": seat})

    def delete(self, store: Store) -> None:
        store.delete_row(_ROWS, self.key)

    def _finished_deal(self, store: Store) -> StoredDeal | None:
        """Its key follows from the seat and the deck, so that it is stored only once."""
        report = self.report
        if not (report and (state := report.state) and (record := state.record)):
            return None
        deal = replace(
            StoredDeal.of(record.deal, state.view.seat, state.opponent).ending_as(record),
            key=self._key_for(f"{report.sent.deck_hash}"),
            started=datetime.fromtimestamp(int(self.deal_started)).astimezone(store.zone),
            player_moved=True,
        )
        if (match := state.match) is None:
            return deal
        id = self._key_for(f"match after deal {report.sent.deal - len(match.results)}")
        return replace(deal, match_id=id, target=match.target, match_outcome=state.match_outcome)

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


def _at_another_deck(last: Report | None, report: Report, unbroken: bool) -> Surprise | None:
    if not (last and last.state):
        return None
    ahead = report.sent.deal - last.sent.deal
    if ahead > 0:
        return None if ahead == 1 and last.record else Surprise.MOVED_ON
    # A server can lose a deal only by stopping, which breaks the connection.
    return Surprise.DECK_CHANGED if unbroken else Surprise.WENT_BACK


def _has_lost_moves(last: Report, report: Report) -> bool:
    shown = last.sent.plays
    return report.sent.plays[: len(shown)] != shown or bool(last.record and not report.record)


def _long_ago() -> float:
    return time.time() - _REMEMBERED


def _read(text: str) -> Ticket:
    stored = checked(json.loads(text), _Stored)
    values = {each.name: getattr(stored, each.name) for each in fields(Ticket)}
    report = Report.read(stored.report) if stored.report else None
    return replace(Ticket(**values), terms=read_terms(stored.terms), report=report)


def _hash_of(view: View) -> str:
    shown = (view.seat, view.hand, view.plays, view.rules.name, view.drawn, view.declared)
    return digest(json.dumps(shown))[:16]
