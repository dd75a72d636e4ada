"""A grade for each card, from the chance that it gave up as far as the player could see."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from tressette_tui.ai.network.forecast import hand_value
from tressette_tui.coach.appraisal import Appraisal, appraise
from tressette_tui.coach.explain import why_worse
from tressette_tui.coach.reasons import Reason
from tressette_tui.engine import Card, Deal, View
from tressette_tui.engine.declarations import declarations_in


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    FORCED = "forced"


LIMITS = {Grade.BLUNDER: 0.12, Grade.MISTAKE: 0.06, Grade.INACCURACY: 0.03}


@dataclass(frozen=True)
class Graded:
    """`value` and `lost` are chances of winning, or expected points under traditional rules."""

    index: int  # in the deal's plays
    card: Card
    best: Card
    value: float  # before the card
    lost: float
    grade: Grade
    reason: Reason | None  # only for an error
    exact: bool
    thirds_lost: int  # in an exact ending, even if the result is the same


def _grade(appraisal: Appraisal, card: Card) -> Grade:
    if len(appraisal.values) == 1:
        return Grade.FORCED
    passed = Grade.GOOD if appraisal.is_worse(card) else Grade.BEST
    return next((g for g, limit in LIMITS.items() if appraisal.surely_lost(card) >= limit), passed)


def grade(view: View, card: Card) -> Graded:
    if card not in view.legal:
        raise ValueError(f"{card} may not be played here")
    card, appraisal = Card(card), appraise(view)
    mark, thirds_lost = _grade(appraisal, card), appraisal.thirds_lost(card)
    return Graded(
        index=len(view.plays),
        card=card,
        best=appraisal.best,
        value=appraisal.values[appraisal.best],
        lost=appraisal.lost(card),
        grade=mark,
        reason=why_worse(view, appraisal, card) if mark in LIMITS or thirds_lost else None,
        exact=appraisal.exact,
        thirds_lost=thirds_lost,
    )


def review(deal: Deal, seat: int) -> Iterator[Graded]:
    """One for each card that the seat has played so far, each worked out when it is asked for."""
    for index, card in enumerate(deal.plays):
        before = deal.rewound(index)
        if before.turn == seat:
            yield grade(before.view(seat), card)


def hand_quality(view: View) -> float:
    """The value of the dealt ten alone, from a view before the player's first card."""
    if len(view.plays) > view.seat:
        raise ValueError("the player has already played")
    declared = declarations_in(view.hand) if view.rules.declarations else ()
    return hand_value(view.seat, view.hand, view.rules) + sum(made.points for made in declared)
