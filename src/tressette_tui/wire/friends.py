"""What a player's program and a friend's server say to each other: /api, as JSON."""

from collections.abc import Collection
from enum import StrEnum
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct

from tressette_tui.engine.match import TARGETS
from tressette_tui.engine.rules import TOTAL_THIRDS
from tressette_tui.wire import bots
from tressette_tui.wire.bots import BadMessage, Message

LONGEST_NAME = 20

_T = TypeVar("_T")
_Deals = Annotated[int, Meta(ge=0, le=99_999)]
_Thirds = Annotated[int, Meta(ge=0, le=TOTAL_THIRDS)]
_Points = Annotated[int, Meta(ge=0, le=99)]  # more than can be declared
_Hex = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32,64}\Z")]
_Token = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
_Number = Annotated[int, Meta(ge=0, le=9999)]
_Day = Annotated[str, Meta(pattern=r"\A[0-9-]{10}\Z")]
# Deals of the day: the thirds taken, and whether it was with help.
Dailies = Annotated[dict[_Day, tuple[_Thirds, bool]], Meta(max_length=2)]
Side = Literal["host", "guest"]


class Reason(StrEnum):
    """Why something was refused. The last five are found by a player's own program."""

    MALFORMED = "malformed"
    LONG_NAME = "long-name"
    UNKNOWN_INVITATION = "unknown-invitation"
    USED = "used"
    CANCELLED = "cancelled"
    DECLINED = "declined"
    EXPIRED = "expired"
    UNKNOWN_TOKEN = "unknown-token"
    NOT_YOUR_TURN = "not-your-turn"
    STALE = "stale"
    ILLEGAL = "illegal"
    CLOSED = "closed"
    FULL = "full"
    TOO_MANY = "too-many"
    CANNOT_SAVE = "cannot-save"
    UNREACHABLE = "unreachable"
    CERTIFICATE = "certificate"
    GARBLED = "garbled"
    DECK_CHANGED = "deck-changed"
    OTHER_WINDOW = "other-window"

    @property
    def may_pass(self) -> bool:
        """Whether asking again later can help."""
        return self in (self.TOO_MANY, self.CANNOT_SAVE, self.UNREACHABLE, self.CERTIFICATE)


_EXPLANATIONS = {
    Reason.MALFORMED: "the request is not one that this server knows",
    Reason.LONG_NAME: f"a name has at most {LONGEST_NAME} characters",
    Reason.UNKNOWN_INVITATION: "there is no such invitation; check the link, or ask for a new one",
    Reason.USED: "this invitation has been used; ask for a new one",
    Reason.CANCELLED: "this invitation was cancelled",
    Reason.DECLINED: "the other player has not agreed to give you the seat",
    Reason.EXPIRED: "this has expired: an invitation waits for a week, and a table for two years",
    Reason.UNKNOWN_TOKEN: "no seat on this server has that token",
    Reason.NOT_YOUR_TURN: "it is not your turn",
    Reason.STALE: "the game is not at that point",
    Reason.ILLEGAL: "the rules do not allow that now",
    Reason.CLOSED: "the table has been closed",
    Reason.FULL: "this server has no room for another table; please try later",
    Reason.TOO_MANY: "too many requests; please wait a little",
    Reason.CANNOT_SAVE: "the server cannot save, so nothing has changed; please try later",
    Reason.UNREACHABLE: "the server does not answer; is your friend's game still open?",
    Reason.CERTIFICATE: "the server's certificate cannot be verified, so nothing was sent to it",
    Reason.GARBLED: "the server's answer is not a game of Tressette",
    Reason.DECK_CHANGED: "the cards do not match the hash given before play; the deal is void",
    Reason.OTHER_WINDOW: "this game is being played in another window",
}


class Refused(Exception):
    """Its text is for programs and the command line. A screen translates `reason` instead."""

    def __init__(self, reason: Reason, explanation: str = "") -> None:
        super().__init__(explanation or _EXPLANATIONS[reason])
        self.reason = reason

    def message(self) -> Message:
        return {"error": str(self), "code": self.reason.value}


class Offer(Struct, frozen=True, omit_defaults=True):
    """The kind of game, and who invites to it: POST /api/tables, and an invitation's preview."""

    rules: Literal["standard", "traditional"] = "standard"
    declarations: bool | None = None
    drawn_declarations: bool = False
    calling_out: bool = False
    target: Literal[TARGETS] | None = None  # type: ignore[valid-type]
    name: str | None = None

    def __post_init__(self) -> None:
        if self.rules == "standard" and (self.target or self.declarations):
            raise ValueError("target and declarations belong to traditional rules")
        house = self.drawn_declarations, self.calling_out
        bots.check_house_rules(self.rules, self.declarations, *house)


class Joining(Struct):
    """POST /api/join and /api/ask, and POST /api/invitation, which needs only the link."""

    invitation: str
    name: str | None = None
    token: _Token | None = None
    seat: Side = "guest"  # the one that is asked for
    house_rules: bool = False  # the program knows them


class Seated(Struct):
    """The answer to /api/tables and /api/join."""

    token: str
    invitation: str = ""


class Asked(Struct):
    """The answer to /api/ask."""

    number: _Number  # the other player is shown it too; 0 once they have agreed


class Hello(Struct, frozen=True, omit_defaults=True):
    """A socket's first message."""

    token: str
    watching: bool = False  # for a list of games: the player is not at the table
    player: _Token | None = None  # identifies the player at every table, and opens no seat
    dailies: Dailies | None = None


class Score(Struct, frozen=True, omit_defaults=True):
    """A finished deal's, by seat."""

    thirds: tuple[_Thirds, _Thirds]
    declared: tuple[_Points, _Points]
    called_out: Annotated[int, Meta(ge=0, le=1)] | None = None


class MatchScore(Struct, frozen=True):
    player: int
    results: Annotated[tuple[Score, ...], Meta(max_length=60)]


class Friend(Struct, frozen=True):
    name: str
    connected: bool
    ready: bool


class State(bots.Request, frozen=True, kw_only=True):
    """All that a seat is sent, after every change."""

    rules: Literal["standard", "traditional"]
    deal: _Deals  # its number, or 0 until the guest sits down
    thirds: tuple[_Thirds, _Thirds]
    last_drawn: str | None
    deck_hash: _Hex | None
    salt: _Hex | None
    record: str | None
    tally: tuple[_Deals, _Deals]
    ready: bool
    friend: Friend
    closed: Literal["you", "friend"] | None
    expires: int
    target: Literal[TARGETS] | None = None  # type: ignore[valid-type]
    match: MatchScore | None = None
    taken: tuple[tuple[str, ...], tuple[str, ...]] | None = None  # this player's, and the friend's
    cannot_save: bool = False
    matches: tuple[_Deals, _Deals] | None = None  # won and lost at this table
    pair: _Hex | None = None  # a hash that is the same at every table of these two players
    dailies: Dailies | None = None  # the friend's, of the days that this player has played too
    asked: _Number = 0  # the number of someone who asks for the friend's seat
    dealt_again: _Deals = 0  # how many deals were replaced because a seat changed hands


class Request(Struct, frozen=True):
    """What a seat sends: {"card": CARD, "index": N}, {"close": true}, or {KIND: NUMBER}."""

    kind: str
    deal: int | None = None  # for `admit` and `decline`, the number of whoever asks
    card: Any = None
    index: int | None = None

    @classmethod
    def read(cls, sent: Message | bytes, kinds: Collection[str]) -> "Request":
        """`kinds` are the requests that the table knows, apart from `card` and `close`."""
        message = from_player(sent, Message)
        match [kind for kind in ("card", "close", *kinds) if kind in message]:
            case ["card"]:
                card = from_player(message, _Card)
                return cls("card", card.deal, card.card, card.index)
            case ["close"] if message["close"] is True:
                return cls("close")
            case [kind] if kind != "close":
                return cls(kind, from_player(message[kind], int))
        raise Refused(Reason.MALFORMED, f"send one of card, close: true, {', '.join(kinds)}")

    def message(self) -> Message:
        if self.kind == "card":
            return {"card": self.card, "index": self.index, "deal": self.deal}
        if self.kind == "close":
            return {"close": True}
        return {self.kind: self.deal}


class _Card(Struct):
    card: Any
    index: int
    deal: int | None = None


def from_player(sent: object, kind: type[_T]) -> _T:
    """A server's reading of a body, a socket's message or a part of one."""
    try:
        return bots.checked(bots.decode(sent) if isinstance(sent, bytes) else sent, kind)
    except BadMessage as error:
        raise Refused(Reason.MALFORMED, str(error)) from None


def from_server(sent: bytes, kind: type[_T]) -> _T:
    """A player's reading of an answer. A refusal's words are dropped: a server may say anything."""
    try:
        message = bots.decode(sent)
        if "error" in message:
            raise Refused(bots.checked(message.get("code"), Reason))
        return bots.checked(message, kind)
    except BadMessage:
        raise Refused(Reason.GARBLED) from None
