"""Translation of all text on screen, into the language of whoever is reading it.

One process can serve many players. Each player's task says once, with `read_as`, whose language
and card names apply, and the tasks that it starts inherit that.
"""

import gettext
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple, Protocol

LOCALES = Path(__file__).with_name("locales")
# Each language by its own name for itself.
LANGUAGES = {"en": "English", "it": "Italiano", "ar": "العربية"}


class Reader(Protocol):
    """Someone who reads the game's text. A player's `Settings` are one."""

    @property
    def language(self) -> str: ...
    @property
    def names(self) -> str: ...


class FixedReader(NamedTuple):
    language: str = "en"
    names: str = "italian"


_ENGLISH = FixedReader()
_reader: ContextVar[Reader] = ContextVar("reader", default=_ENGLISH)


def read_as(reader: Reader) -> None:
    _reader.set(reader)


def use_language(language: str) -> None:
    read_as(FixedReader(language, naming()))


def language() -> str:
    return _reader.get().language


def naming() -> str:
    """Which card names the reader sees: "italian" or "arabic"."""
    return _reader.get().names


def right_to_left() -> bool:
    return language() == "ar"


def _(message: str, /, **places: object) -> str:
    """The message in the player's language, with its named places filled in."""
    return _translated(language(), None, message).format(**places)


def pgettext(context: str, message: str, /, **places: object) -> str:
    """Like `_`, for a word that is translated in more than one way."""
    return _translated(language(), context, message).format(**places)


def ngettext(one: str, many: str, n: int, /, **places: object) -> str:
    """Like `_`, in the plural form for `n`, which fills the place `{n}`."""
    return _plural(language(), one, many, n).format(n=n, **places)


@lru_cache(maxsize=1024)
def _plural(language: str, one: str, many: str, n: int) -> str:
    return _catalogue(language).ngettext(one, many, n)


@cache
def _translated(language: str, context: str | None, message: str) -> str:
    catalogue = _catalogue(language)
    return catalogue.pgettext(context, message) if context else catalogue.gettext(message)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    with (LOCALES / f"{language}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)
