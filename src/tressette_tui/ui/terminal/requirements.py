"""What the game needs of its surroundings."""

import locale
import os
import sys
from importlib.util import find_spec

from tressette_tui.text.catalogue import _

_PLAYABLE_ENCODINGS = ("utf8", "ansi_x3.41968", "usascii", "ascii", "646")


def require_terminal() -> str | None:
    """Why the game cannot be shown here, in one line, or None if it can."""
    if has_other_driver():
        return None
    if not os.isatty(0):
        return _("the game needs a terminal, and standard input is not one")
    if not os.isatty(1):
        return _("the game needs a terminal, and standard output is not one")
    if (term := os.environ.get("TERM")) in ("dumb", "unknown"):
        return _(
            "the game needs a terminal that can move its cursor, not {term}", term="TERM=" + term
        )
    # ASCII is what an unset or missing locale gives, and says nothing about the terminal.
    encoding = locale.getencoding()
    if sys.platform != "win32" and encoding.lower().replace("-", "") not in _PLAYABLE_ENCODINGS:
        # Not translated: this terminal could not show the translation.
        return f"the game needs a UTF-8 terminal and locale, and this locale uses {encoding}"
    return None


def has_other_driver() -> bool:
    """Whether Textual was told to draw elsewhere, as it is for a browser."""
    return "TEXTUAL_DRIVER" in os.environ


def has_termios() -> bool:
    return find_spec("termios") is not None
