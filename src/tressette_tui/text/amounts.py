"""Numbers, with and without their units."""

from tressette_tui.text.catalogue import ngettext, pgettext


def thirds(n: int) -> str:
    return ngettext("{n} third", "{n} thirds", n)


def points(n: int) -> str:
    return ngettext("{n} point", "{n} points", n)


def cards(n: int) -> str:
    return ngettext("{n} card", "{n} cards", n)


def as_points(thirds: int) -> str:
    """7 thirds are 2⅓ points."""
    whole, rest = divmod(thirds, 3)
    return f"{whole if whole or not rest else ''}{('', '⅓', '⅔')[rest]}"


def decimal(number: float) -> str:
    return f"{number:.1f}".replace(".", pgettext("decimal mark", "."))


def percent(share: float) -> str:
    return f"{share:.0%}"
