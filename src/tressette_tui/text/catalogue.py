"""The one catalogue that all text on screen goes through."""

import gettext
from pathlib import Path

LOCALES = Path(__file__).with_name("locales")
# Each language by its own name for itself.
LANGUAGES = {"en": "English", "it": "Italiano", "ar": "العربية"}

_language = "en"
_catalogue = gettext.NullTranslations()


def use_language(language: str) -> None:
    global _language, _catalogue
    _language = language
    _catalogue = gettext.translation("tressette", LOCALES, [language], fallback=True)


def language() -> str:
    return _language


def right_to_left() -> bool:
    return _language == "ar"


def _(message: str, /, **places: object) -> str:
    """The message in the player's language, with its named places filled in."""
    return _catalogue.gettext(message).format(**places)


def pgettext(context: str, message: str, /, **places: object) -> str:
    """Like `_`, for a word that is translated in more than one way."""
    return _catalogue.pgettext(context, message).format(**places)


def ngettext(one: str, many: str, n: int, /, **places: object) -> str:
    """Like `_`, in the plural form for `n`, which fills the place `{n}`."""
    return _catalogue.ngettext(one, many, n).format(n=n, **places)
