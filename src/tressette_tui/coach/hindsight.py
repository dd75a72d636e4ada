"""What can be said of a deal once it is over. Unlike a hint or a grade, it may read both hands."""

from collections.abc import Iterable

from tressette_tui import ai
from tressette_tui.ai.network.forecast import dealt_thirds
from tressette_tui.coach.appraisal import appraise
from tressette_tui.coach.grades import Graded, Luck, choices_of
from tressette_tui.engine import Deal, Record
from tressette_tui.engine.rules import TOTAL_THIRDS

_ROUGH = 64  # imagined hands, for the opponent's cards: only their sum is shown


def luck(deal: Deal, seat: int, grades: Iterable[Graded]) -> Luck | None:
    """Splits a finished deal's result. The draws are what the deal and the play leave over."""
    if not deal.finished:
        return None
    choices = choices_of(deal, 1 - seat)
    half, taken = TOTAL_THIRDS / 2, deal.thirds[seat]
    dealt = round(dealt_thirds(deal, seat) - half, 1)
    own = round(-sum(graded.cost for graded in grades), 1)
    other = round(sum(appraise(view, _ROUGH).cost(card) for view, card in choices), 1)
    return Luck(taken, dealt, round(taken - half - dealt - own - other, 1), own, other)


def played_by_master(record: Record) -> Record:
    """The same deck against the same opponent, with the master in the person's seat."""
    name = ai.opponent_named(record.opponent) or ai.DEFAULT_LEVEL
    deal, master = record.deal.rewound(), ai.opponent("master")
    other = ai.opponent_in(record.opponent)
    while not deal.finished:
        player = master if deal.turn == (record.seat or 0) else other
        deal = deal.play(player(deal.view(deal.turn)).card)
    return Record(deal, record.seat, record.number, name, record.date)
