"""What an error is about: a maxim of the book, or one of two things in the ending."""

from typing import TYPE_CHECKING

from tressette_tui.ai.book import IDS

if TYPE_CHECKING:
    from tressette_tui.coach.grades import Graded

COUNTING, LAST_TRICK = ENDING = ("counting", "last-trick")
TOPICS = (*IDS, *ENDING)
# Former topics, which stored lessons and grades still name, each with its nearest.
FORMER = {
    "keep-three": "three-waits-for-the-ace",
    "safe-ace": "cash-a-safe-ace",
    "discard": "throw-worthless",
    "bring-home": "bring-points-home",
    "guard": "throw-worthless",
    "duck": "three-waits-for-the-ace",
    "long-suit": "run-your-suit",
    "last-fight": LAST_TRICK,
}


def topic_named(name: str | None) -> str | None:
    """The topic of that name, or the nearest to a former one. None if there is no such topic."""
    return name if name in TOPICS else FORMER.get(name or "")


def topic_of(error: "Graded") -> str | None:
    """None for an error that breaks no maxim while the monte lasts."""
    if not error.exact:
        return error.maxim
    cause = error.comparison and error.comparison.cause
    return LAST_TRICK if cause and cause.odds.prize is None else COUNTING
