"""A grade for each card, from the thirds that it gave up as far as the player could see."""

from collections.abc import Iterator

from tressette_tui.coach.appraisal import NEAR_TIE, appraise
from tressette_tui.coach.causes import compare, with_surer_odds
from tressette_tui.coach.grades import BLUNDER, MISTAKE, Grade, Graded
from tressette_tui.engine import Card, Deal, View


def grade(view: View, card: Card) -> Graded:
    """Any legal card may be asked about, which is how "what about this card?" is answered."""
    if card not in view.legal:
        raise ValueError(f"{card} may not be played here")
    card, appraisal = Card(card), appraise(view)
    best, cost, lost = appraisal.advised, appraisal.cost(card), appraisal.lost(card)
    threw_win = appraisal.exact and not view.rules.whole_points and lost > 0
    if len(view.legal) == 1:
        mark = Grade.FORCED
    elif not appraisal.is_error(card) and appraisal.is_wasteful(card) and cost < NEAR_TIE:
        mark = Grade.NO_DIFFERENCE
    elif not appraisal.is_error(card):
        mark = Grade.BEST if appraisal.is_as_good(card) else Grade.GOOD
    elif threw_win or cost >= BLUNDER:
        mark = Grade.BLUNDER
    else:
        mark = Grade.MISTAKE if cost >= MISTAKE else Grade.INACCURACY
    comparison = compare(appraisal, card) if card != best else None
    if comparison and appraisal.is_error(card):
        comparison = with_surer_odds(view, comparison)
    return Graded(
        view=view,
        card=card,
        best=best,
        grade=mark,
        cost=cost,
        value=appraisal.forecasts[appraisal.best].value,
        lost=lost,
        comparison=comparison,
        threw_win=threw_win,
    )


def review(deal: Deal, seat: int, until: int | None = None) -> Iterator[Graded]:
    """A grade for each of a seat's cards before the play `until`, worked out when asked for."""
    for index, card in enumerate(deal.plays[:until]):
        before = deal.rewound(index)
        if before.turn == seat:
            yield grade(before.view(seat), card)
