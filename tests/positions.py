"""Deals for tests: written as text, played at random, or with their hidden cards reshuffled."""

import random

from hypothesis import strategies as st

from tressette_tui.engine import DECK, STANDARD, TRADITIONAL, Deal, Rules

ALL_RULES = (STANDARD, TRADITIONAL, Rules(traditional=True))


def position(first="", second="", monte="", rules=STANDARD):
    """A deal with these cards in each hand and on top of the monte; the rest fill the gaps."""
    parts = [first.split(), second.split(), monte.split()]
    rest = [card for card in DECK if not any(card in part for part in parts)]
    for part, size in zip(parts, (10, 10, 20), strict=True):
        part += [rest.pop() for _ in range(size - len(part))]
    return Deal(tuple(card for part in parts for card in part), rules)


def played(number, plays=40, rules=STANDARD):
    """Deal `number` after so many random legal cards."""
    deal, rng = Deal.numbered(number, rules), random.Random(number)
    for _ in range(plays):
        deal = deal.play(rng.choice(deal.legal))
    return deal


def deals(min_plays=0, max_plays=39, rules=ALL_RULES):
    numbers = st.integers(0, 10**12 - 1)
    return st.builds(played, numbers, st.integers(min_plays, max_plays), st.sampled_from(rules))


def reshuffled(deal, seat, seed=0):
    """The same plays from a deck in which cards hidden from `seat` have changed places."""
    rng, other = random.Random(seed), 1 - seat
    places = [deal.deck.index(card) for card in deal.view(seat).unseen]
    for _ in range(20 if len(places) > 1 else 0):
        deck = list(deal.deck)
        a, b = rng.sample(places, 2)
        deck[a], deck[b] = deck[b], deck[a]
        try:
            swapped = Deal(tuple(deck), deal.rules).play_all(deal.plays)
        except ValueError:  # the other player would have had to follow suit
            continue
        if swapped.declarations(other) == deal.declarations(other):
            deal = swapped
    return deal
