"""Picks the reason to give: one that is true of a card and not of the card it is compared with."""

from collections.abc import Iterable

from tressette_tui.ai.knowledge import Knowledge
from tressette_tui.coach.appraisal import Appraisal
from tressette_tui.coach.reasons import Reason, Why
from tressette_tui.coach.traits import about, drawbacks, merits, takes_last_trick
from tressette_tui.engine import Card, View

_GRAVEST = {Why.LAST_TRICK, Why.ACE_EXPOSED, Why.CATCHES_ACE, Why.ACE_HOME}


def _apart(reasons: Iterable[Reason], shared: Iterable[Reason]) -> list[Reason]:
    kinds = {reason.why for reason in shared}
    return [reason for reason in reasons if reason.why not in kinds]


def _last_trick(view: View, best: Card, rival: Card) -> list[Reason]:
    decides = takes_last_trick(view, best) and takes_last_trick(view, rival) is False
    return [about(Why.LAST_TRICK, best)] if decides else []


def _wins_deal(view: View, appraisal: Appraisal, rival: Card) -> list[Reason]:
    decides = appraisal.exact and not view.rules.whole_points and appraisal.lost(rival)
    return [about(Why.WINS_DEAL, appraisal.best)] if decides else []


def why_best(view: View, appraisal: Appraisal) -> Reason | None:
    best, *others = appraisal.values
    if not others:
        return about(Why.ONLY_CARD, best)
    scores = appraisal.thirds or appraisal.values
    rivals = [card for card in others if scores[card] != scores[best]]
    if not rivals:
        # Estimates can agree by accident, so they count only for neighbours in one suit.
        return about(Why.ALL_EQUAL, best) if appraisal.exact or _one_run(view) else None
    rivals = [card for card in rivals if appraisal.is_worse(card)] or rivals
    known = Knowledge(view)
    reasons = list(merits(known, best))
    apart = [_apart(reasons, merits(known, rival)) for rival in rivals]
    found = (
        _last_trick(view, best, rivals[0])
        or apart[0]
        or [reason for reason in reasons if 2 * sum(reason in each for each in apart) >= len(apart)]
        or _wins_deal(view, appraisal, rivals[-1])
    )
    return found[0] if found else None


def _one_run(view: View) -> bool:
    high, low = view.legal[0], view.legal[-1]
    live = (*view.out, *([view.led] if view.led else []))
    alike = all(card.suit == low.suit and card.thirds == low.thirds for card in view.legal)
    return alike and not any(card.beats(low) and high.beats(card) for card in live)


def why_worse(view: View, appraisal: Appraisal, card: Card) -> Reason | None:
    known, best = Knowledge(view), appraisal.best
    found = [
        *_last_trick(view, best, card),
        *_apart(drawbacks(known, card), drawbacks(known, best)),
        *_apart(merits(known, best), merits(known, card)),
        *_wins_deal(view, appraisal, card),
    ]
    return min(found, key=lambda reason: reason.why not in _GRAVEST, default=None)
