"""The names of the things that a player can choose."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tressette_tui.engine import Rules
from tressette_tui.storage.stored import FRIEND
from tressette_tui.text.arabic import display
from tressette_tui.text.catalogue import _, pgettext

friend_name: ContextVar[str] = ContextVar("friend_name", default="")


def name_of_friend(opponent: str | None) -> str:
    """Short enough for a table. Empty for the computer, and for a friend who gave none."""
    name = opponent[len(FRIEND) :] if opponent and opponent.startswith(FRIEND) else ""
    return "" if name.isdigit() else shortened(name, 14)


@contextmanager
def against(opponent: str | None) -> Iterator[str]:
    """Within it, sentences call the opponent by name if that is a friend who has one."""
    before = friend_name.set(name_of_friend(opponent))
    try:
        yield friend_name.get()
    finally:
        friend_name.reset(before)


def shortened(name: str, cells: int) -> str:
    cuts = (name[:length].rstrip() + "…" for length in reversed(range(len(name))))
    return next((text for text in (name, *cuts) if len(display(text, False, "off")) <= cells), "")


def opponent_name(level: str, room: int = 40) -> str:
    """`room` is the most cells that a friend's name may take."""
    if level.startswith(FRIEND):
        name = shortened(level.removeprefix(FRIEND), room)
        return _("Friend: {name}", name=name) if name else _("Friend")
    return {
        "beginner": _("Beginner"),
        "heuristic": _("Amateur"),
        "expert": _("Expert"),
        "book": _("Scholar"),
        "master": _("Master"),
        "sparring": _("Sparring"),
        "random": _("Random"),
        "greedy": _("Greedy"),
    }.get("sparring" if level.startswith("sparring:") else level, level)


def opponent_style(level: str) -> str:
    return {
        "beginner": _("Makes a learner's mistakes, so you will often win."),
        "heuristic": _("Plays sensibly, and guards its aces."),
        "expert": _("Never slips in the last ten tricks."),
        "book": _("Follows the book, and never slips at the end."),
        "master": _("The strongest. It has played millions of deals."),
        "sparring": _("Plays at your level, and errs as people do."),
    }[level]


def rules_name(rules: Rules) -> str:
    return {
        "standard": pgettext("rules", "Standard"),
        "traditional": pgettext("rules", "Traditional"),
    }[rules.name]


def rules_summary(rules: Rules) -> str:
    return {
        "standard": _("Draws are hidden, and 18 thirds win the deal."),
        "traditional": _("As in Italy: draws are shown, with declarations and a match."),
    }[rules.name]


def speed_name(speed: str) -> str:
    return {
        "slow": _("Slow"),
        "normal": _("Normal"),
        "fast": _("Fast"),
        "instant": _("Instant"),
    }[speed]


def card_names_label(naming: str) -> str:
    return {
        "italian": pgettext("card names", "Italian"),
        "arabic": pgettext("card names", "Arabic"),
    }[naming]


def card_style(style: str) -> str:
    return {"auto": _("Automatic"), "pictures": _("Pictures"), "blocks": _("Blocks")}[style]


def yes_or_no(on: bool) -> str:
    return _("Yes") if on else _("No")
