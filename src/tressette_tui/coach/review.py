"""A grade for each card, from the thirds that it gave up as far as the player could see."""

from collections.abc import Iterator

from tressette_tui.coach.appraisal import NEAR_TIE, appraise
from tressette_tui.coach.causes import compare, with_surer_odds
from tressette_tui.coach.grades import BLUNDER, MISTAKE, Grade, Graded, cards_of
from tressette_tui.engine import Card, Deal, View


def grade(view: View, card: Card) -> Graded:
    """The grade of any legal card, whether it was played or is only asked about."""
    if card not in view.legal:
        raise ValueError(f"{card} may not be played here")
    card, appraisal = Card(card), appraise(view)
    best, cost, lost = appraisal.advised, appraisal.cost(card), appraisal.lost(card)
    threw_win = appraisal.exact and not view.rules.whole_points and lost > 0
    is_error = appraisal.is_error(card)
    if len(view.legal) == 1:
        mark = Grade.FORCED
    elif is_error and (threw_win or cost >= BLUNDER):
        mark = Grade.BLUNDER
    elif is_error:
        mark = Grade.MISTAKE if cost >= MISTAKE else Grade.INACCURACY
    elif appraisal.is_wasteful(card) and cost < NEAR_TIE:
        mark = Grade.NO_DIFFERENCE
    else:
        mark = Grade.BEST if appraisal.is_as_good(card) else Grade.GOOD
    comparison = compare(appraisal, card) if card != best else None
    if comparison and is_error:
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
    for view, card in cards_of(deal, seat, until):
        yield grade(view, card)
