"""What the page says when it is not showing the game, and in which language."""

import re
from contextvars import Context
from enum import StrEnum
from functools import cache

from tressette_tui.text.catalogue import LANGUAGES, _, right_to_left, use_language

_WISH = re.compile(r"\s*([a-z]+)[\w-]*\s*(?:;\s*q=([01](?:\.[0-9]*)?))?\s*")


class Ending(StrEnum):
    """Why a socket was closed. It travels as the reason, and the page shows its notice."""

    BUSY = "busy"
    FULL = "full"
    CROWDED = "crowded"
    LOST = "lost"
    IDLE = "idle"
    ELSEWHERE = "elsewhere"
    MOVED = "moved"  # it has no notice: the page loads again
    STOPPED = "stopped"
    TOO_MUCH = "too-much"
    FAILED = "failed"
    COOKIE = "cookie"


def browser_language(accept_language: str) -> str:
    """The best liked of the game's languages in that header, or English."""
    wishes = filter(None, map(_WISH.fullmatch, accept_language[:500].lower().split(",")))
    known = [(wish[1], float(wish[2] or 1)) for wish in wishes if wish[1] in LANGUAGES]
    code, weight = max(known, key=lambda wish: wish[1], default=("en", 1))
    return code if weight else "en"


@cache
def notices(code: str) -> dict[str, str]:
    return speaking(code).run(_translated)


def speaking(code: str) -> Context:
    context = Context()
    context.run(use_language, code)
    return context


def _translated() -> dict[str, str]:
    return {
        "direction": "rtl" if right_to_left() else "ltr",
        "title": _("Tressette"),
        "button": _("Back to the table"),
        "loading": _("Setting the table…"),
        Ending.LOST: _("The connection was lost. Trying again…"),
        "by-name": _("This browser cannot connect to that address. Try this one:"),
        "script": _("Please allow JavaScript for this page."),
        "address": _("The game is not at this address. Please use the one that you were given."),
        Ending.BUSY: _("Every table is taken. You will be seated as soon as one is free."),
        Ending.FULL: _("Sorry, there is no room for new players. Please tell whoever invited you."),
        "arrived": _("Your friend has come."),
        "copied": _("Copied"),
        Ending.CROWDED: _(
            "Many new players have come from your network today. Please try again later."
        ),
        Ending.IDLE: _("You have been away for a while. Your game is waiting."),
        Ending.ELSEWHERE: _("Your game is open in another tab or on another device."),
        Ending.STOPPED: _(
            "The server has been stopped. Your game will be here when it starts again."
        ),
        Ending.TOO_MUCH: _(
            "Sorry, the browser sent more than the game can take. Your game is waiting."
        ),
        Ending.FAILED: _("Sorry, something went wrong."),
        Ending.COOKIE: _("Please allow cookies for this page: one is needed to keep your games."),
    }
