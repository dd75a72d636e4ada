"""Grading a stored deal for the level: which of its cards are the player's own, and their cost."""

from collections.abc import Sequence

from tressette_tui.coach import VERSION
from tressette_tui.engine import Card, View
from tressette_tui.engine.decided import takes_the_rest
from tressette_tui.storage import Store, StoredDeal
from tressette_tui.storage.learning import StoredError, StoredGrade

# Only so many of the latest deals are graded: each takes a second or two of processor time.
HORIZON = 100
# How much of a deal each trick's card stands for, by where the bots give up their thirds.
_WEIGHTS = (2, 2, 2, 2, 2, 3, 3, 4, 4, 6, 2, *[1] * 8, 0)

Cost = tuple[float, StoredError | None]  # the thirds that a card gave up, and its error if any


def waiting(store: Store) -> list[StoredDeal]:
    """The deals to grade, newest first."""
    return store.learning.ungraded(VERSION, HORIZON)


def choices(stored: StoredDeal) -> list[tuple[View, Card]]:
    """The cards that the player chose unaided, each with what they could see."""
    return [(view, card) for view, card in _own_cards(stored) if len(view.legal) > 1]


def cost_of(view: View, card: Card) -> Cost:
    """The slow part. It loads the coach, and NumPy with it."""
    from tressette_tui.coach.review import grade
    from tressette_tui.learning.topics import topic_of

    graded = grade(view, card)
    if not (graded.is_error and graded.comparison):
        return graded.cost, None
    topic = topic_of(view, graded.comparison)
    return graded.cost, StoredError(graded.index, round(graded.cost, 2), topic and topic.value)


def save_grade(store: Store, stored: StoredDeal, costs: Sequence[Cost]) -> None:
    """`costs` has one entry for each of the deal's `choices`."""
    tricks = {len(view.tricks) for view, _card in _own_cards(stored)}
    if stored.auto_from is not None:
        view = stored.deal.rewound(stored.auto_from).view(stored.seat)
        if tricks and takes_the_rest(view) is not None:  # there was nothing left to get wrong
            tricks.update(range(len(_WEIGHTS) - len(view.hand), len(_WEIGHTS)))
    share = sum(_WEIGHTS[trick] for trick in tricks) / sum(_WEIGHTS) if costs else 0
    errors = tuple(error for _cost, error in costs if error)
    given_up = sum(cost for cost, _error in costs)
    grade = StoredGrade(stored.key, stored.ended or 0, VERSION, given_up, share, errors)
    store.learning.save_grade(grade)


def grade_now(store: Store, stored: StoredDeal) -> None:
    save_grade(store, stored, [cost_of(*choice) for choice in choices(stored)])


def _own_cards(stored: StoredDeal) -> list[tuple[View, Card]]:
    deal, own = stored.deal, []
    for index, card in enumerate(deal.plays[: stored.auto_from]):
        before = deal.rewound(index)
        if before.turn == stored.seat and not stored.was_helped(len(before.tricks)):
            own.append((before.view(stored.seat), card))
    return own
