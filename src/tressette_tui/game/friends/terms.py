"""What both ends agree on: the kind of game, names, invitations, the deck's hash and refusals."""

import hashlib
import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from tressette_tui.engine import STANDARD, Rules
from tressette_tui.engine.match import TARGETS
from tressette_tui.engine.records.record import plain
from tressette_tui.wire.bots import Message

WEEK = 7 * 24 * 3600
LONGEST_NAME = 20
INVITATION_PATH = "/j/"
TOKEN = re.compile("[0-9a-f]{64}")

_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is easily misread
_CODE_LENGTH = 16  # 79 bits, and a home network's link still fits a QR code of 29 squares
_INVITATION = re.compile(
    rf"(?P<scheme>https?://)?(?P<host>\[[0-9a-f:.]+\]|[\w.-]+)(?P<port>:[0-9]{{1,5}})?"
    rf"{INVITATION_PATH}(?P<code>[a-z0-9]{{{_CODE_LENGTH}}})/?(?:[?#]\S*)?"
)
_AROUND_A_LINK = " <>\"'«»“”()[].,;!،"


class Reason(StrEnum):
    """Why something was refused. The last four are found by a player's own program."""

    MALFORMED = "malformed"
    LONG_NAME = "long-name"
    UNKNOWN_INVITATION = "unknown-invitation"
    USED = "used"
    CANCELLED = "cancelled"
    EXPIRED = "expired"
    UNKNOWN_TOKEN = "unknown-token"
    NOT_YOUR_TURN = "not-your-turn"
    STALE = "stale"
    ILLEGAL = "illegal"
    CLOSED = "closed"
    FULL = "full"
    TOO_MANY = "too-many"
    UNREACHABLE = "unreachable"
    GARBLED = "garbled"
    DECK_CHANGED = "deck-changed"
    OTHER_WINDOW = "other-window"


_EXPLANATIONS = {
    Reason.MALFORMED: "the request is not one that this server knows",
    Reason.LONG_NAME: f"a name has at most {LONGEST_NAME} characters",
    Reason.UNKNOWN_INVITATION: "there is no such invitation; check the link, or ask for a new one",
    Reason.USED: "this invitation has been used; ask for a new one",
    Reason.CANCELLED: "this invitation was cancelled",
    Reason.EXPIRED: "this has expired: invitations and tables wait for a week",
    Reason.UNKNOWN_TOKEN: "no seat on this server has that token",
    Reason.NOT_YOUR_TURN: "it is not your turn",
    Reason.STALE: "the game is not at that point",
    Reason.ILLEGAL: "the rules do not allow that card",
    Reason.CLOSED: "the table has been closed",
    Reason.FULL: "this server has no room for another table; please try later",
    Reason.TOO_MANY: "too many requests; please wait a little",
    Reason.UNREACHABLE: "the server does not answer; is your friend's game still open?",
    Reason.GARBLED: "the server's answer is not a game of Tressette",
    Reason.DECK_CHANGED: "the cards do not match the hash given before play; the deal is void",
    Reason.OTHER_WINDOW: "this game is being played in another window",
}


class Refused(Exception):
    """Its text is for programs and the command line. A screen translates `reason` instead."""

    def __init__(self, reason: Reason, explanation: str = "") -> None:
        super().__init__(explanation or _EXPLANATIONS[reason])
        self.reason = reason

    @classmethod
    def read(cls, message: Message) -> "Refused":
        """From a server's error. Its own words are dropped, since it may say anything."""
        return cls(next((r for r in Reason if r == message.get("code")), Reason.GARBLED))

    def message(self) -> Message:
        return {"error": str(self), "code": self.reason.value}


@dataclass(frozen=True)
class Terms:
    """The kind of game at a table. `target` matters only under rules played as a match."""

    rules: Rules = STANDARD
    target: int = TARGETS[0]

    @classmethod
    def read(cls, message: Message) -> "Terms":
        name, target = message.get("rules", "standard"), message.get("target")
        declarations = message.get("declarations")
        if name == "standard" and target is None and not declarations:
            return cls()
        if name == "standard":
            raise Refused(Reason.MALFORMED, "target and declarations belong to traditional rules")
        if name != "traditional":
            raise Refused(Reason.MALFORMED, "rules must be standard or traditional")
        if not (target is None or (type(target) is int and target in TARGETS)):
            raise Refused(Reason.MALFORMED, f"target must be one of {', '.join(map(str, TARGETS))}")
        if not isinstance(declarations, bool | None):
            raise Refused(Reason.MALFORMED, "declarations must be true or false")
        return cls(Rules(True, declarations is not False), target or TARGETS[0])

    def message(self) -> Message:
        more = {"declarations": self.rules.declarations, "target": self.target}
        return {"rules": self.rules.name, **(more if self.rules.traditional else {})}


class Preview(NamedTuple):
    """What a guest sees before sitting down."""

    host_name: str
    terms: Terms


class Invitation(NamedTuple):
    origin: str  # such as http://192.168.1.5:8000
    code: str

    def __str__(self) -> str:
        return f"{self.origin}{INVITATION_PATH}{self.code}"

    @property
    def is_for_this_computer(self) -> bool:
        return bool(re.fullmatch(r"\w+://(localhost|127\.[\d.]+|\[::1\])(:\d+)?", self.origin))

    @classmethod
    def read(cls, text: object) -> "Invitation":
        """From a link as people paste or type it: in quotes, in capitals, or without `http://`."""
        link = plain(text, 400).lower() if isinstance(text, str) else ""
        found = _INVITATION.fullmatch(link) or _INVITATION.fullmatch(link.strip(_AROUND_A_LINK))
        if not found or int((found["port"] or ":1")[1:]) not in range(1, 2**16):
            example = cls("http://HOST:PORT", "CODE")
            raise Refused(Reason.MALFORMED, f"an invitation is a whole link, like {example}")
        origin = f"{found['scheme'] or 'http://'}{found['host']}{found['port'] or ''}"
        return cls(origin, found["code"])


def checked_name(text: object) -> str:
    """The name on one line, without controls or direction marks. None is no name."""
    if not isinstance(text, str | None):
        raise Refused(Reason.MALFORMED, "name must be text")
    name = plain(text or "")
    if len(name) > LONGEST_NAME:
        raise Refused(Reason.LONG_NAME)
    return name


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def new_token() -> str:
    return secrets.token_hex(32)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def deck_hash(deck: Iterable[str], salt: str) -> str:
    return digest(" ".join((salt, *deck)))
