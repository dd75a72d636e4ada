"""A table between two people: what each may ask of it, and what each is told.

The players are its two sides, which stay the same from deal to deal while their seats alternate.
"""

import json
import secrets
from dataclasses import dataclass, field, replace
from functools import lru_cache

from tressette_tui.engine import (
    DECK,
    Card,
    Deal,
    IllegalCard,
    Match,
    Record,
    Result,
    Rules,
    UnknownCard,
    View,
    write_record,
)
from tressette_tui.engine.decided import dodges_declarations
from tressette_tui.game.friends.terms import WEEK, Reason, Refused, Terms, deck_hash
from tressette_tui.wire.bots import Message, request_for

HOST, GUEST = 0, 1


@dataclass(frozen=True)
class FriendTable:
    """Immutable. Each pair is the host's, then the guest's, unless it says otherwise."""

    terms: Terms
    names: tuple[str, str]
    first_leader: int  # the side that leads the first deal
    number: int = 0  # of the deal, from 1; it is 0 until the guest sits down
    deck: str = field(default="", repr=False)
    salt: str = field(default="", repr=False)
    plays: str = ""
    conceded: int | None = None  # a seat
    earlier: tuple[Result, ...] = ()  # this match's deals before this one
    wins: tuple[int, int] = (0, 0)  # of the deals before this one
    ready: int | None = None  # the side that has asked for the next deal
    closed_by: int | None = None

    @classmethod
    def laid(cls, terms: Terms, host_name: str) -> "FriendTable":
        """Nothing is dealt yet, or a host could invite again and again for a good hand."""
        return cls(terms, (host_name, ""), secrets.randbelow(2))

    def joined(self, guest_name: str) -> "FriendTable":
        return replace(self, names=(self.names[HOST], guest_name))._dealt()

    @property
    def record(self) -> Record:
        return Record(_replayed(self.deck, self.plays, self.terms.rules), conceded=self.conceded)

    @property
    def over(self) -> bool:
        return self.conceded is not None or len(self.plays) == len(self.deck) > 0

    def seat_of(self, side: int) -> int:
        return (side + self.first_leader + max(0, self.number - 1)) % 2

    def after(self, side: int, request: Message) -> "FriendTable":
        """The table after that side's request. Raises `Refused`."""
        kinds = request.keys() & {"card", "concede", "ready", "close"}
        if len(kinds) != 1:
            raise Refused(Reason.MALFORMED, "send one of card, concede, ready and close")
        if self.closed_by is not None:
            raise Refused(Reason.CLOSED)
        if "card" in kinds:
            return self._played(side, request)
        if "close" in kinds:
            if request["close"] is not True:
                raise Refused(Reason.MALFORMED, "close must be true")
            return replace(self, closed_by=side, ready=None)
        (kind,) = kinds
        if type(request[kind]) is not int:
            raise Refused(Reason.MALFORMED, f"{kind} must be the number of the deal")
        if not 0 < request[kind] == self.number or self.over != (kind == "ready"):
            raise Refused(Reason.STALE)
        if kind == "concede":
            if dodges_declarations(self.record.deal.view(self.seat_of(side))):
                raise Refused(Reason.ILLEGAL, "lead first, so that the other player can declare")
            return replace(self, conceded=self.seat_of(side))
        return self._next_deal() if self.ready == 1 - side else replace(self, ready=side)

    def state_for(self, side: int, friend_connected: bool, changed: float) -> Message:
        """All that one side is sent. Until the deal is over, its cards come from its view alone."""
        seat, wins = self.seat_of(side), self._wins()
        state = request_for(View(seat, (), rules=self.terms.rules)) | self.terms.message()
        state |= {"thirds": (0, 0), **dict.fromkeys(("last_drawn", "deck_hash", "salt", "record"))}
        if self.number:
            record = self.record
            state |= request_for(record.deal.view(seat))
            state["thirds"] = record.result.thirds
            state["last_drawn"] = next(reversed(record.deal.drawn(seat)), None)
            state["deck_hash"] = deck_hash(record.deal.deck, self.salt)
            if self.over:
                state |= {"salt": self.salt, "record": write_record(replace(record, seat=seat))}
        if self.over or self.closed_by is not None:
            state["legal"] = ()
        if self.terms.rules.whole_points:
            state["match"] = {
                "player": (seat + len(self.earlier)) % 2,
                "results": [{"thirds": r.thirds, "declared": r.declared} for r in self._results()],
            }
        return state | {
            "deal": self.number,
            "tally": (wins[side], wins[1 - side]),
            "ready": self.ready == side,
            "friend": {
                "name": self.names[1 - side],
                "connected": friend_connected,
                "ready": self.ready == 1 - side,
            },
            "closed": {side: "you", 1 - side: "friend", None: None}[self.closed_by],
            "expires": int(changed) + WEEK,
        }

    def to_text(self) -> str:
        earlier = [(result.thirds, result.declared) for result in self.earlier]
        return json.dumps(vars(self) | {"terms": self.terms.message(), "earlier": earlier})

    @classmethod
    def from_text(cls, text: str) -> "FriendTable":
        values = json.loads(text)
        terms = values["terms"] = Terms.read(values["terms"])
        values["earlier"] = [Result(terms.rules, *map(tuple, r)) for r in values["earlier"]]
        return cls(**values | {name: tuple(values[name]) for name in ("names", "wins", "earlier")})

    def _played(self, side: int, request: Message) -> "FriendTable":
        index, number = request.get("index"), request.get("deal", self.number)
        if type(index) is not int:
            raise Refused(Reason.MALFORMED, "index must be the length of plays")
        if not self.number or self.over or (number, index) != (self.number, self._played_count):
            raise Refused(Reason.STALE)
        deal = self.record.deal
        # Before the rules are asked, since their refusal names cards of whoever is to play.
        if deal.turn != self.seat_of(side):
            raise Refused(Reason.NOT_YOUR_TURN)
        try:
            return replace(self, plays=" ".join(deal.play(request["card"]).plays))
        except UnknownCard:
            raise Refused(Reason.ILLEGAL, "that is not a card") from None
        except IllegalCard:
            raise Refused(Reason.ILLEGAL, "that card is not in legal") from None

    @property
    def _played_count(self) -> int:
        return len(self.plays.split())

    def _results(self) -> tuple[Result, ...]:
        return (*self.earlier, self.record.result) if self.over else self.earlier

    def _wins(self) -> tuple[int, int]:
        winner = self.record.result.winner if self.over else None
        host, guest = (self.wins[side] + (winner == self.seat_of(side)) for side in (HOST, GUEST))
        return host, guest

    def _next_deal(self) -> "FriendTable":
        match = Match(self.terms.target, self._results())
        goes_on = self.terms.rules.whole_points and match.winner is None
        return replace(self, earlier=match.results if goes_on else (), wins=self._wins())._dealt()

    def _dealt(self) -> "FriendTable":
        deck = " ".join(secrets.SystemRandom().sample(DECK, len(DECK)))
        fresh = replace(self, deck=deck, salt=secrets.token_hex(16), plays="")
        return replace(fresh, number=self.number + 1, conceded=None, ready=None)


@lru_cache(maxsize=512)
def _replayed(deck: str, plays: str, rules: Rules) -> Deal:
    """Cached, so that each new card is played onto the deal before it."""
    if not plays:
        return Deal(tuple(map(Card, deck.split())), rules)
    earlier, _, last = plays.rpartition(" ")
    return _replayed(deck, earlier, rules).play(last)
