"""The cookie by which a visitor is known."""

import hashlib
import hmac
import re
import secrets
from collections.abc import Iterable

COOKIE = "tressette"
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that Chromium keeps one
_SENT = re.compile(rf"(?:^|;)\s*{COOKIE}(?:-[0-9a-f]+)?=([0-9a-f]{{32}})\s*(?=;|$)")
_RANDOM_DIGITS = 22  # the other ten are the signature


class Cookies:
    """Issues cookies, and knows them again.

    The key lasts only while the server runs. From their first game on, a visitor is known by
    their folder.
    """

    def __init__(self) -> None:
        self._key = secrets.token_bytes(32)

    def issue(self) -> str:
        return self._signed(secrets.token_hex(_RANDOM_DIGITS // 2))

    def issued(self, cookie: str) -> bool:
        return hmac.compare_digest(cookie, self._signed(cookie[:_RANDOM_DIGITS]))

    def _signed(self, digits: str) -> str:
        return (digits + hmac.digest(self._key, digits.encode(), "sha256").hex())[:32]


def cookies_in(headers: Iterable[str]) -> list[str]:
    """Those of any Tressette server. A parser would give up on other programs' odd ones."""
    return _SENT.findall(";".join(headers))


def folder_name(cookie: str) -> str:
    """It holds nothing that was sent, and does not give the cookie away."""
    return hashlib.sha256(cookie.encode()).hexdigest()[:32]


def cookie_name(cookie: str) -> str:
    """Cookies ignore the port, so under one name two servers would replace each other's."""
    return f"{COOKIE}-{folder_name(cookie)[:8]}"
