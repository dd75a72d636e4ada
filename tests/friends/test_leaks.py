"""No seat is told of a card that its player has not seen."""

import random
from dataclasses import replace

import pytest

from tests.friends.leaks import cards_named, seen_by, watch_deals
from tests.friends.pairs import DEAL, MATCH
from tressette_tui.engine import Deal
from tressette_tui.game.friends.formats import SavedTable


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "language"), [("standard", "ar"), ("traditional", "it")])
async def test_neither_socket_names_an_unseen_card(home, rules, language):
    counts = await watch_deals(home, 3, rules, language, random.Random(1), wide=language == "it")
    assert min(counts[f"{kind} mentions of seen cards"] for kind in ("page", "program")) > 600


async def test_the_search_finds_a_card_that_is_given_away(home, monkeypatch):
    honest = SavedTable.state_for

    def careless(table, *arguments):
        return honest(table, *arguments) | {"bottom": table.deck[-2:]}

    monkeypatch.setattr(SavedTable, "state_for", careless)
    with pytest.raises(AssertionError, match="the program was told of"):
        await watch_deals(home, 1, "standard", "en", random.Random(1))
    assert cards_named('"#card-Kb", "il tre di coppe", "a3d4"', "it") == {"Kb", "3c"}
    assert cards_named("الـ2 باستوني، آص ديناري", "ar") == {"2b", "Ad"}


@pytest.mark.parametrize("terms", [DEAL, MATCH])
def test_a_state_is_the_same_wherever_the_unseen_cards_lie(terms):
    dice, compared = random.Random(2), 0
    for number in range(60):
        deal, seat = Deal.numbered(number, terms.rules), number % 2
        for _ in range(number % 20):
            deal = deal.play(dice.choice(deal.legal))
        unseen = [card for card in deal.deck if card not in seen_by(deal, seat)]
        moved = dict(zip(unseen, dice.sample(unseen, len(unseen)), strict=True))
        try:
            twin = Deal([moved.get(c, c) for c in deal.deck], terms.rules).play_all(deal.plays)
        except ValueError:  # the opponent could now have followed suit
            continue
        if twin.declarations(1 - seat) == deal.declarations(1 - seat):
            table = SavedTable(terms, ("", ""), 0, 1, " ".join(deal.deck), "", " ".join(deal.plays))
            tables = (table, replace(table, deck=" ".join(twin.deck)))
            one, other = (each.state_for(seat, True, 0) for each in tables)
            assert {key for key in one if one[key] != other[key]} == {"deck_hash"}
            compared += 1
    assert compared > 20
