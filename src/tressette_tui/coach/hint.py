"""The best card, and why."""

from dataclasses import dataclass

from tressette_tui.coach.appraisal import appraise
from tressette_tui.coach.explain import why_best
from tressette_tui.coach.reasons import Reason
from tressette_tui.engine import Card, View


@dataclass(frozen=True)
class Hint:
    """Both margins are over the next best card, and are 0 if that one is as good."""

    card: Card
    reason: Reason | None
    margin: float  # in chance of winning, or in expected points under traditional rules
    exact: bool
    thirds_margin: int  # 0 while the monte lasts


def hint(view: View) -> Hint:
    """For the player whose turn it is."""
    appraisal = appraise(view)
    best, *others = appraisal.values
    return Hint(
        card=best,
        reason=why_best(view, appraisal),
        margin=min(map(appraisal.lost, others), default=0.0),
        exact=appraisal.exact,
        thirds_margin=min(map(appraisal.thirds_lost, others), default=0),
    )
