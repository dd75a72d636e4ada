"""What is said of a player's level, for the progress page and the command alike."""

from collections.abc import Mapping
from datetime import date

from tressette_tui.learning.level import Level, Progress
from tressette_tui.learning.topics import ENDING
from tressette_tui.text import amounts, lessons
from tressette_tui.text.catalogue import _, ngettext


def headline(level: Level) -> str:
    return _("You give up {amount} thirds a deal.", amount=amounts.decimal(level.given_up))


def how_sure(level: Level) -> str:
    return ngettext(
        "Probably between {low} and {high}, from {n} deal.",
        "Probably between {low} and {high}, from {n} deals.",
        level.deals,
        low=amounts.decimal(level.low),
        high=amounts.decimal(level.high),
    )


def trend(progress: Progress) -> str:
    """Empty unless the level has moved by more than chance."""
    if not (progress.level and progress.change):
        return ""
    amount = amounts.decimal(progress.level.given_up - progress.change)
    if progress.change < 0:
        return _("You have improved: before these deals it was {amount}.", amount=amount)
    return _("You have slipped: before these deals it was {amount}.", amount=amount)


def no_level() -> str:
    return _("Finish a deal, and your level will be here. Hinted cards do not count.")


def habit_headings() -> tuple[str, str, str]:
    return _("Maxim"), _("Kept"), _("Thirds lost")


def habit_rows(progress: Progress) -> dict[str, tuple[str, str, str]]:
    """By topic, the costliest first."""
    rows = {}
    for topic, (kept, broken, cost) in sorted(progress.habits.items(), key=lambda h: -h[1].cost):
        counted = topic not in ENDING and kept + broken
        share = f"{kept}/{kept + broken}" if counted else ""
        rows[topic] = lessons.title(topic), share, amounts.decimal(cost) if cost else "✓"
    return rows


def to_share(day: date, mine: int, levels: Mapping[str, int], assisted: bool) -> str:
    """It has no card and no score, from which the strength of the hand could be guessed."""
    matched = sum(mine >= thirds for thirds in levels.values())
    marks = "●" * matched + "○" * (len(levels) - matched)
    text = _(
        "Tressette {date} {marks} I matched {n} of the {total} levels",
        date=day,
        marks=marks,
        n=matched,
        total=len(levels),
    )
    return _("{text} (with help)", text=text) if assisted else text
