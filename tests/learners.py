"""Stores with graded deals, made without asking the coach."""

from dataclasses import replace

from tests.positions import played
from tressette_tui.coach import VERSION
from tressette_tui.storage import StoredDeal
from tressette_tui.storage.learning import StoredError, StoredGrade


def add_deal(store, number, **fields):
    """A finished deal of random cards, from seat 0."""
    deal = StoredDeal.of(played(number), 0, "heuristic", number)
    deal = replace(deal, ended=store.now(), player_moved=True, **fields)
    store.save(deal)
    return deal


def add_graded(store, given_up, errors=(), number=0, share=1, turns=()):
    """Each error is a cost and a topic. They go to the first cards that were a choice."""
    stored = add_deal(store, number)
    before = map(stored.deal.rewound, range(40))
    places = (len(each.plays) for each in before if each.turn == 0 and len(each.legal) > 1)
    errors = tuple(StoredError(place, *error) for error, place in zip(errors, places, strict=False))
    store.learning.save_grade(
        StoredGrade(stored.key, stored.ended, VERSION, given_up, share, errors, tuple(turns))
    )
    return stored
