"""The card to play, with the maxim that says so or the cause that overrules the book."""

from dataclasses import dataclass
from statistics import fmean

from tressette_tui.ai import book
from tressette_tui.coach.appraisal import Appraisal, appraise
from tressette_tui.coach.causes import compare
from tressette_tui.coach.reasons import Comparison
from tressette_tui.engine import Card, View

# These choose a card. The others only rule cards out.
_DECISIVE = ("cash-a-safe-ace", "run-your-suit", "lead-their-void", "bring-points-home")


@dataclass(frozen=True)
class Hint:
    view: View
    card: Card
    as_good: tuple[Card, ...]  # the other cards that tie with it, or nearly
    thirds: float  # in the whole deal: expected, or in the ending certain
    maxim: str | None = None  # the id of the one that speaks for the card
    # Against the book's card if this is not it, or else against a tempting worse one.
    against: Comparison | None = None
    exception: bool = False  # every card that the book allows is an error


def hint(view: View, card: Card | None = None) -> Hint:
    """For the player whose turn it is. With `card`, it explains that good card instead."""
    appraisal, reading = appraise(view), book.read(view)
    card = card or appraisal.advised
    others = [each for each in appraisal.forecasts if each != card]
    as_good = tuple(filter(appraisal.is_as_good, others))
    worse = [each for each in others if each not in as_good]
    maxim = None
    if card in reading.broken:
        worse = [each for each in others if each in reading.cards]
    elif others and not appraisal.exact:
        maxim = _telling_maxim(appraisal, reading, card)
        worse.sort(key=lambda each: (reading.broken.get(each) != maxim, each.rank != "A"))
    against = compare(appraisal, worse[0], card) if worse else None
    exception = card in reading.broken and all(map(appraisal.is_error, reading.cards))
    return Hint(view, card, as_good, appraisal.forecasts[card].thirds, maxim, against, exception)


def _telling_maxim(appraisal: Appraisal, reading: book.Reading, card: Card) -> str:
    """The maxim that chose a card, or else the one that ruled out the worst cards."""
    view = appraisal.view
    if decisive := [maxim for maxim in reading.applied if maxim in _DECISIVE]:
        return decisive[0]
    if reading.pairs:
        return book.KEEPS_PAIRS
    if view.led and not card.beats(view.led) and "three-waits-for-the-ace" in reading.applied:
        return "three-waits-for-the-ace"

    def harm(maxim: str) -> float:
        return fmean(appraisal.cost(c) for c, broke in reading.broken.items() if broke == maxim)

    *_, last = (maxim.id for maxim in book.MAXIMS if maxim.when is book.situation(view))
    return max(reading.applied, key=harm, default=last)
