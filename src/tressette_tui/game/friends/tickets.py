"""What a player keeps of a friend's table: the way back to it, and what it has shown them."""

import json
import time
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from enum import StrEnum
from functools import lru_cache
from itertools import chain, count
from typing import Literal

import msgspec

from tressette_tui.engine import View
from tressette_tui.game.friends.formats import read_terms, write_terms
from tressette_tui.game.friends.invitations import WEEK, deck_hash, digest, new_token
from tressette_tui.game.friends.report import Report
from tressette_tui.game.game import Terms
from tressette_tui.storage import Store, StoredDeal
from tressette_tui.storage.stored import FRIEND, new_key
from tressette_tui.wire.bots import Message, checked, to_json
from tressette_tui.wire.friends import LONGEST_NAME, Offer, Side, State

ROWS = "tickets"
_BETWEEN_GAMES = 3600  # seconds for which a finished game is the one to come back to
_REMEMBERED = 4 * WEEK  # an invitation that nobody was seen to answer


class Surprise(StrEnum):
    """How a table differs from what the player last saw. Only `DECK_CHANGED` suggests cheating."""

    WENT_BACK = "went-back"  # the server has lost moves that it had shown
    MOVED_ON = "moved-on"  # a deal has ended unseen, as when the seat is on two computers
    DEALT_AGAIN = "dealt-again"  # a seat has gone to another device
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
    name: str | None = None
    news: bool = False
    lost: bool = False
    asked: Side | None = None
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
    name: str | None = None  # the player's own for the friend, which no other friend has
    news: bool = False  # the friend has wanted the player since they were last at the table
    lost: bool = False  # the server no longer knows the secret
    asked: Side | None = None  # the seat that the player has asked to have back

    @property
    def live(self) -> bool:
        """Whether the table is there to play at."""
        if self.report and self.report.state:
            return not (self.lost or self.report.sent.closed)
        return self.waiting

    @property
    def unfinished(self) -> bool:
        """Whether an invitation is open here, or a game is under way."""
        return self.live and not (self.report and self.report.game_over)

    @property
    def waiting(self) -> bool:
        """Whether a game or an invitation was left here not long ago."""
        report = self.report
        patience = _BETWEEN_GAMES if report and report.game_over else WEEK
        closed = self.lost or (report and report.sent.closed)
        return not closed and time.time() < self.changed + patience

    @property
    def void(self) -> bool:
        """Whether the deal on the table stays out of the history."""
        return self.surprise is Surprise.DECK_CHANGED

    def told(self, store: Store, sent: State, unbroken: bool = False) -> "Ticket":
        """With a new state, and a name for the friend once it is known who they are."""
        name, report = self.name, Report.read(sent, self.name)
        if name is None and report.state and (sent.pair or report.record):
            name = self._name_for(store, report)
            report = Report.read(sent, name)
        return replace(self.shown(report, unbroken), name=name, lost=False, asked=None)

    def shown(self, report: Report, unbroken: bool = False) -> "Ticket":
        """With a new report, which is `unbroken` if it came over the last one's connection."""
        last, ticket = self.report, replace(self, report=report, terms=read_terms(report.sent))
        if last is None or last.progress != report.progress:
            ticket = replace(ticket, changed=time.time())
        if not (last and last.state and last.sent.deck_hash == report.sent.deck_hash):
            surprise = _why_another_deck(last, report, unbroken)
            ticket = replace(ticket, deal_started=time.time(), seen=(), surprise=surprise)
        elif not self.void and _has_lost_moves(last, report):
            ticket = replace(ticket, surprise=Surprise.WENT_BACK)
        if report.state is None:
            return ticket
        view, record = report.state.view, report.record
        before = last.state.view.plays if last and last.state else ()
        # A view that came after lost cards says nothing of the line that was played instead.
        seen = {n: was for n, was in ticket.seen if view.plays[:n] == before[:n]}
        now = _hash_of(view)
        honest = seen.setdefault(len(view.plays), now) == now
        if record:
            honest &= deck_hash(record.deal.deck, report.sent.salt or "") == report.sent.deck_hash
            honest &= all(_hash_of(record.deal.rewound(n).view(view.seat)) == seen[n] for n in seen)
        surprise = ticket.surprise if honest else Surprise.DECK_CHANGED
        return replace(ticket, seen=tuple(seen.items()), surprise=surprise)

    def save(self, store: Store) -> None:
        """Saves it, and its deal if that is over and not in the history. A bot's deals stay out."""
        if not (self.bot or self.void) and (deal := self._finished_deal(store)):
            kept = store.by_key(deal.key)  # it ends otherwise if the server lost its last cards
            if not kept or (kept.plays, kept.result) != (deal.plays, deal.result):
                store.save(replace(deal, ended=store.now()))
        store.save_row(ROWS, self.row)

    @property
    def row(self) -> Message:
        sent = self.report and self.report.sent
        values: Message = vars(self) | {"terms": write_terms(self.terms), "report": sent}
        seat = to_json(_Stored(**values, format=2))
        return {"key": self.key, "changed": int(self.changed), "seat": seat}

    def delete(self, store: Store) -> None:
        store.delete_row(ROWS, self.key)

    def _name_for(self, store: Store, report: Report) -> str:
        """The history knows a friend by name, so a second Ali becomes Ali 2."""
        others = [each for each in tickets(store) if each.name is not None and each.key != self.key]
        for other in others:
            if report.sent.pair and other.report and other.report.sent.pair == report.sent.pair:
                return other.name or ""
        typed = report.friend_name
        taken = {FRIEND + (other.name or "") for other in others}
        # Once a deal has ended here, the history may have this very friend under the typed name.
        if not (self.report and (self.report.record or self.report.sent.deal > 1)):
            taken.update(standing.opponent for standing in store.standings())
        numbered = (f"{typed[: LONGEST_NAME - 3].rstrip()} {n}".strip() for n in count(2))
        return next(name for name in chain([typed], numbered) if FRIEND + name not in taken)

    def _finished_deal(self, store: Store) -> StoredDeal | None:
        """The deal for the history. Its key follows from the seat and deck, so it is kept once."""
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
    clause = "WHERE key = ifnull(?, key) ORDER BY changed DESC, id DESC"
    return [_read(row["seat"]) for row in store.read_rows(ROWS, clause, key)]


def waiting_tickets(store: Store) -> list[Ticket]:
    """The games that the player can go back to, the latest first."""
    return [ticket for ticket in tickets(store) if ticket.waiting and not ticket.bot]


def ticket_for(store: Store, origin: str, code: str, bot: str = "") -> Ticket | None:
    """The seat that this player has, or has asked for, with that invitation."""
    wanted = (origin, code, bot)
    return next((t for t in tickets(store) if (t.origin, t.code, t.bot) == wanted), None)


def forget_old_tickets(store: Store) -> None:
    """Deletes bots' old tickets and old unanswered invitations. A friend's holds the score."""
    for ticket in tickets(store):
        met = ticket.report and ticket.report.state and not ticket.bot
        if not met and ticket.changed <= time.time() - _REMEMBERED:
            ticket.delete(store)


def _why_another_deck(last: Report | None, report: Report, unbroken: bool) -> Surprise | None:
    """None for the first deal, and for the one that follows a deal that was seen to end."""
    if not (last and last.state):
        return None
    if report.sent.dealt_again > last.sent.dealt_again and report.sent.deal == last.sent.deal:
        return Surprise.MOVED_ON if report.record else Surprise.DEALT_AGAIN
    ahead = report.sent.deal - last.sent.deal
    if ahead > 0:
        return None if ahead == 1 and last.record else Surprise.MOVED_ON
    # A server can lose a deal only by stopping, which breaks the connection.
    return Surprise.DECK_CHANGED if unbroken else Surprise.WENT_BACK


def _has_lost_moves(last: Report, report: Report) -> bool:
    shown = last.sent.plays
    return report.sent.plays[: len(shown)] != shown or bool(last.record and not report.record)


@lru_cache(maxsize=256)  # a list of friends is read again at every redraw
def _read(text: str) -> Ticket:
    stored = checked(json.loads(text), _Stored)
    values = {each.name: getattr(stored, each.name) for each in fields(Ticket)}
    report = Report.read(stored.report, stored.name) if stored.report else None
    return replace(Ticket(**values), terms=read_terms(stored.terms), report=report)


def _hash_of(view: View) -> str:
    shown = (view.seat, view.hand, view.plays, view.rules.name, view.drawn, view.declared)
    return digest(json.dumps(shown))[:16]
