"""A deal and a match as the database holds them."""

import hashlib
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import datetime, tzinfo
from functools import cached_property
from random import SystemRandom
from typing import Any

from tressette_tui.engine import Card, Deal, Match, Record, Result, Rules
from tressette_tui.storage.errors import Damaged
from tressette_tui.storage.rows import Row

FRIEND = "friend:"  # before a person's name in `opponent`, so that it is never taken for a level

_COLUMN_NAMES = {"player_moved": "touched", "resumable_since": "waiting"}  # by field
_ENDING = ("conceded", "called", "needed", "auto_from")  # fields that a `Record` has too
_RESULT_COLUMNS = ("thirds_0", "thirds_1", "declared_0", "declared_1")


def new_key() -> int:
    """A row's identity: random, so that windows need not agree on it, and exact in JSON."""
    return SystemRandom().randrange(1, 2**53)


def fingerprint(deck: str) -> int:
    """A hash that is equal for the same hands and monte, in whatever order a hand is written."""
    cards = deck.split()
    text = "".join(sorted(cards[:10]) + sorted(cards[10:20]) + cards[20:])
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:7])


@dataclass(frozen=True)
class StoredDeal:
    """A row of the table `deals`. Each field but `result` is a column, as is each of `Rules`.

    While it is unfinished, `deck`, `deal`, `number` and `record` give away hidden cards.
    """

    deck: str = field(repr=False)
    plays: str
    result: Result  # so far, or the final one if it was cut short
    seat: int
    opponent: str
    started: datetime
    number: int | None = field(default=None, repr=False)
    assisted: bool = False
    player_moved: bool = False  # the person has played a card or asked for a hint
    replay: bool = False  # played again, or on from a record
    resumable_since: int | None = None  # from `Store.now`, while it is the deal to resume
    ended: int | None = None  # from `Store.now`, once it is finished
    match_id: int | None = None
    target: int | None = None
    match_outcome: int | None = None  # on the deal that decides a match: 1 won, -1 lost
    key: int = field(default_factory=new_key)
    id: int = 0  # given by the database
    conceded: int | None = None  # the seat that gave up; `deal` then stays unfinished
    called: int | None = None  # likewise, the seat that called out
    needed: int | None = None  # and the points that it lacked before this deal
    auto_from: int | None = None  # the index in the plays from which the game played for the person
    # A bit for each trick with a hint or an undo, the first lowest. If the deal is assisted and
    # there is none, no card counts as the person's own: the deck was known, or it was not recorded.
    helped: int | None = None
    strength: float | None = None  # the thirds a deal that `sparring` was set to give up
    daily: str | None = None  # the date of which it is the deal of the day

    def __post_init__(self) -> None:
        if self.conceded is not None:
            object.__setattr__(self, "result", self.result.conceded_by(self.conceded))
        if self.called is not None:
            object.__setattr__(self, "result", self.result.called_by(self.called, self.needed or 0))

    @classmethod
    def of(
        cls,
        deal: Deal,
        seat: int,
        opponent: str,
        number: int | None = None,
        zone: tzinfo | None = None,
    ) -> "StoredDeal":
        now = datetime.now().astimezone(zone).replace(microsecond=0)
        deck, plays = " ".join(deal.deck), " ".join(deal.plays)
        return cls(deck, plays, deal.result, seat, opponent, now, number)

    @classmethod
    def from_row(cls, row: Row) -> "StoredDeal":
        # These columns are outside the checksum, so at least their type is checked.
        unchecked = (row.get(name, "") or 0 for name in ("key", "match_id", "waiting", "ended"))
        if not all(isinstance(number, int) for number in unchecked):
            raise Damaged(f"row {row.get('id')} of deals is damaged")
        values: dict[str, Any] = {}
        for each in fields(cls):
            value = row.get(_COLUMN_NAMES.get(each.name, each.name))
            values[each.name] = bool(value) if each.type is bool else value
        score = tuple(row[name] for name in _RESULT_COLUMNS)
        rules = Rules(*(bool(row.get(each.name)) for each in fields(Rules)))
        values["result"] = Result(rules, score[:2], score[2:])
        values["started"] = datetime.fromisoformat(row["started"])
        return cls(**values)

    def to_row(self) -> Row:
        names = (each.name for each in fields(self) if each.name != "result")
        return {
            **{_COLUMN_NAMES.get(name, name): getattr(self, name) for name in names},
            **dict(zip(_RESULT_COLUMNS, self.result.thirds + self.result.declared, strict=True)),
            **asdict(self.rules),
            "started": self.started.isoformat(),
            "fingerprint": fingerprint(self.deck),
            "outcome": self.outcome,
        }

    def at(self, deal: Deal) -> "StoredDeal":
        """The same stored deal with other cards played."""
        return replace(self, plays=" ".join(deal.plays), result=deal.result)

    def ending_as(self, record: Record) -> "StoredDeal":
        """With the record's concession or call, and the cards that the game played in it."""
        ending = {name: getattr(record, name) for name in _ENDING}
        return replace(self, **ending)

    def with_help(self, trick: int) -> "StoredDeal":
        """After a hint or an undo, with so many tricks finished."""
        if self.assisted and not self.helped:
            return self
        return replace(self, assisted=True, helped=(self.helped or 0) | 1 << trick)

    def was_helped(self, trick: int) -> bool:
        """Whether the card played with so many tricks finished was not the person's own."""
        return bool(self.helped >> trick & 1) if self.helped else self.assisted

    @property
    def bot(self) -> str:
        """The opponent's name with its strength, as in "sparring:6.1"."""
        return self.opponent if self.strength is None else f"{self.opponent}:{self.strength}"

    @property
    def interrupts(self) -> bool:
        """Whether the person's own game waits while it is played, and comes back after it."""
        return self.replay or self.daily is not None

    @cached_property
    def deal(self) -> Deal:
        return Deal(tuple(map(Card, self.deck.split())), self.rules).play_all(self.plays.split())

    @property
    def rules(self) -> Rules:
        return self.result.rules

    @property
    def played(self) -> int:
        """The number of cards played."""
        return len(self.plays.split())

    @property
    def finished(self) -> bool:
        """Whether it was played out, conceded or ended by a call."""
        played_out = len(self.plays) == len(self.deck)
        return played_out or self.conceded is not None or self.called is not None

    @property
    def outcome(self) -> int | None:
        """For the person: 1 won, 0 level, -1 lost, and None while it is unfinished."""
        if not self.finished:
            return None
        if self.result.winner is None:
            return 0
        return 1 if self.result.winner == self.seat else -1

    @property
    def game(self) -> int:
        """The key of its game: its match's, or its own if it is in no match."""
        return self.match_id or self.key

    @property
    def in_progress(self) -> bool:
        """Whether its game has more to play. Ask it only of a game's last deal."""
        return not self.finished or (self.match_id is not None and self.match_outcome is None)

    @property
    def record(self) -> Record:
        date = self.started.date().isoformat()
        ending = {name: getattr(self, name) for name in _ENDING}
        return Record(self.deal, self.seat, self.number, self.bot, date, **ending)


@dataclass(frozen=True)
class StoredMatch:
    """The deals of one match. `deals` is oldest first, and only the last can be unfinished."""

    id: int
    target: int
    deals: tuple[StoredDeal, ...]

    @property
    def player(self) -> int:
        """The person's index in `match`."""
        return self.deals[0].seat

    @cached_property
    def match(self) -> Match:
        results: list[Result] = []
        for deal in self.deals:
            if not deal.finished:
                continue
            result = deal.result
            if deal.seat != Match().seat(self.player, len(results)):
                # An earlier deal was lost to damage, so the seats no longer alternate.
                result = result.swapped()
            results.append(result)
        return Match(self.target, tuple(results))
