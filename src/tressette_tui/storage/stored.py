"""A deal and a match as they are kept."""

import os
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property

from tressette_tui.engine import Card, Deal, Match, Record, Result, Rules


def new_key() -> int:
    """Random, so that windows need not agree on it, and small enough for JSON."""
    return int.from_bytes(os.urandom(7)) % (2**53 - 1) + 1


@dataclass(frozen=True)
class StoredDeal:
    """`deal` is worked out when first asked for; a list needs only `result` and `outcome`.

    While it is unfinished, `deck`, `deal`, `number` and `record` give away hidden cards.
    """

    deck: str = field(repr=False)
    plays: str
    result: Result  # so far
    seat: int
    opponent: str
    started: datetime
    number: int | None = field(default=None, repr=False)
    assisted: bool = False
    player_moved: bool = False  # the person has played a card, even if it was taken back
    replay: bool = False  # played again, or on from a record
    resumable_since: int | None = None  # since when it is the one to resume, in nanoseconds
    ended: int | None = None  # when its last card was played, likewise
    match_id: int | None = None
    target: int | None = None
    match_outcome: int | None = None  # on the deal that decides a match: 1 won, -1 lost
    key: int = field(default_factory=new_key)
    id: int = 0  # given by the database

    @classmethod
    def of(cls, deal: Deal, seat: int, opponent: str, number: int | None = None) -> "StoredDeal":
        now = datetime.now().astimezone().replace(microsecond=0)
        deck, plays = " ".join(deal.deck), " ".join(deal.plays)
        return cls(deck, plays, deal.result, seat, opponent, now, number)

    def at(self, deal: Deal) -> "StoredDeal":
        """The same stored deal with other cards played."""
        return replace(self, plays=" ".join(deal.plays), result=deal.result)

    @cached_property
    def deal(self) -> Deal:
        return Deal(tuple(map(Card, self.deck.split())), self.rules).play_all(self.plays.split())

    @property
    def rules(self) -> Rules:
        return self.result.rules

    @property
    def played(self) -> int:
        """How many cards."""
        return (len(self.plays) + 1) // 3

    @property
    def finished(self) -> bool:
        return len(self.plays) == len(self.deck)

    @property
    def outcome(self) -> int | None:
        """For the person: 1 won, 0 level, -1 lost, and None while it is unfinished."""
        if not self.finished:
            return None
        winner = self.result.winner
        return 0 if winner is None else 1 if winner == self.seat else -1

    @property
    def game(self) -> int:
        """What a window holds: a whole match, or a deal that is in none."""
        return self.match_id or self.key

    @property
    def in_progress(self) -> bool:
        """Said of a game's last deal: there is more to play."""
        return not self.finished or (self.match_id is not None and self.match_outcome is None)

    @property
    def record(self) -> Record:
        date = self.started.date().isoformat()
        return Record(self.deal, self.seat, self.number, self.opponent, date)


@dataclass(frozen=True)
class StoredMatch:
    """`deals` is oldest first, and only the last can be unfinished."""

    id: int
    target: int
    deals: tuple[StoredDeal, ...]

    @property
    def player(self) -> int:
        """The person's index in `match`."""
        return self.deals[0].seat

    @property
    def assisted(self) -> bool:
        return any(deal.assisted for deal in self.deals)

    @cached_property
    def match(self) -> Match:
        results: list[Result] = []
        for deal in (deal for deal in self.deals if deal.finished):
            result = deal.result
            if deal.seat != Match().seat(self.player, len(results)):
                # Damage took a deal from the middle. The others' points stay with their owners.
                result = Result(result.rules, result.thirds[::-1], result.declared[::-1])
            results.append(result)
        return Match(self.target, tuple(results))
