"""Grading a stored deal for the level: which of its cards are the player's own, and their cost."""

from collections.abc import Sequence
from itertools import takewhile

from tressette_tui.ai.book import read
from tressette_tui.coach import VERSION
from tressette_tui.coach.grades import Graded, cards_of
from tressette_tui.engine import Card, View
from tressette_tui.engine.decided import takes_the_rest
from tressette_tui.learning.level import turn_of
from tressette_tui.learning.topics import topic_of
from tressette_tui.storage import Store, StoredDeal
from tressette_tui.storage.learning import StoredError, StoredGrade, StoredTurn

# Only so many of the latest deals are graded: each takes a second or two of processor time.
HORIZON = 100
# How much of a deal each trick's card stands for, by where the bots give up their thirds.
_WEIGHTS = (2, 2, 2, 2, 2, 3, 3, 4, 4, 6, 2, *[1] * 8, 0)

Cost = tuple[StoredTurn, Graded | None]  # of one card, with its grade if it was an error


def waiting(store: Store) -> list[StoredDeal]:
    """The deals to grade, newest first."""
    return store.learning.ungraded(VERSION, HORIZON)


def choices(stored: StoredDeal) -> list[tuple[View, Card]]:
    """The cards that the player chose unaided, from more than one."""
    return [(view, card) for view, card in _unaided(stored) if len(view.legal) > 1]


def cost_of(view: View, card: Card) -> Cost:
    """What a card gave up. It is slow, and loads the coach and NumPy."""
    from tressette_tui.coach.appraisal import appraise
    from tressette_tui.coach.review import grade

    graded, appraisal, reading = grade(view, card), appraise(view), read(view)
    turn = turn_of(view, card, {each: appraisal.cost(each) for each in view.legal})
    kept = list(takewhile(lambda maxim: maxim != reading.broken.get(card), reading.applied))
    return turn._replace(kept=kept), graded if graded.is_error else None


def save_grade(store: Store, stored: StoredDeal, costs: Sequence[Cost]) -> None:
    """`costs` has one entry for each of the deal's `choices`."""
    tricks = {len(view.tricks) for view, _card in _unaided(stored)}
    if stored.auto_from is not None:
        view = stored.deal.rewound(stored.auto_from).view(stored.seat)
        if tricks and takes_the_rest(view) is not None:  # there was nothing left to get wrong
            tricks.update(range(len(_WEIGHTS) - len(view.hand), len(_WEIGHTS)))
    share = sum(_WEIGHTS[trick] for trick in tricks) / sum(_WEIGHTS) if costs else 0
    turns = tuple(turn for turn, _error in costs)
    errors = tuple(StoredError(e.index, turn.cost, topic_of(e)) for turn, e in costs if e)
    given_up = sum(turn.cost for turn in turns)
    grade = StoredGrade(stored.key, stored.ended or 0, VERSION, given_up, share, errors, turns)
    store.learning.save_grade(grade)


def _unaided(stored: StoredDeal) -> list[tuple[View, Card]]:
    own = cards_of(stored.deal, stored.seat, stored.auto_from)
    return [(view, card) for view, card in own if not stored.was_helped(len(view.tricks))]
