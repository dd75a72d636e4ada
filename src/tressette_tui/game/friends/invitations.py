"""Invitations, names and tokens, and the hash that seals a deck."""

import hashlib
import re
import secrets
from collections.abc import Iterable
from typing import NamedTuple

from tressette_tui.engine.records.record import plain
from tressette_tui.game.game import Terms
from tressette_tui.wire.friends import LONGEST_NAME, Reason, Refused

DAY = 24 * 3600
WEEK = 7 * DAY  # for an invitation to be used
LASTS = 730 * DAY  # a table, from its last move
INVITATION_PATH = "/j/"

_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is easily misread
_CODE_LENGTH = 16  # 79 bits, and a home network's link still fits a QR code of 29 squares
_INVITATION = re.compile(
    rf"(?P<scheme>https?://)?(?P<host>\[[0-9a-f:.]+\]|[\w.-]+)(?P<port>:[0-9]{{1,5}})?"
    rf"{INVITATION_PATH}(?P<code>[a-z0-9]{{{_CODE_LENGTH}}})/?(?:[?#]\S*)?"
)
_AROUND_A_LINK = " <>\"'«»“”()[].,;!،"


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
    def read(cls, text: str) -> "Invitation":
        """From a link as people paste or type it: in quotes, in capitals, or without `http://`."""
        link = plain(text, 400).lower()
        found = _INVITATION.fullmatch(link) or _INVITATION.fullmatch(link.strip(_AROUND_A_LINK))
        if not found or int((found["port"] or ":1")[1:]) not in range(1, 2**16):
            example = cls("http://HOST:PORT", "CODE")
            raise Refused(Reason.MALFORMED, f"an invitation is a whole link, like {example}")
        origin = f"{found['scheme'] or 'http://'}{found['host']}{found['port'] or ''}"
        return cls(origin, found["code"])


def checked_name(text: str | None) -> str:
    """The name on one line, without controls or direction marks. None is no name."""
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
