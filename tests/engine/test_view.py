from dataclasses import astuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.positions import ALL_RULES, deals, played, reshuffled
from tressette_tui.engine import Card, Deal, Match, View

seats = st.sampled_from([0, 1])


def cards_in(value):
    if isinstance(value, Card):
        return {value}
    return set().union(*map(cards_in, value)) if isinstance(value, tuple) else set()


@given(deals(max_plays=40), seats)
def test_a_view_holds_the_own_hand_the_plays_the_shown_cards_and_no_others(deal, seat):
    shown = set()
    if deal.rules.traditional:
        shown = set(deal.deck[20 : 40 - len(deal.monte)])
        shown |= {card for made in deal.declarations(1 - seat) for card in made.cards}
    view = deal.view(seat)
    assert cards_in(astuple(view)) == {*deal.hand(seat), *deal.plays, *shown}
    assert set(view.shown(1 - seat)) == shown & set(deal.hand(1 - seat))


@given(deals(max_plays=40), seats)
def test_a_view_agrees_with_its_deal(deal, seat):
    view = deal.view(seat)
    assert view.legal == (deal.legal if deal.turn == seat else ())
    assert set(view.out) == {*deal.hand(1 - seat), *deal.monte}
    assert view.other_count == len(deal.hand(1 - seat))
    assert view.declarations(1 - seat) == deal.declarations(1 - seat)


@settings(max_examples=40)
@given(deals(max_plays=24), seats)
def test_reshuffling_the_hidden_cards_changes_no_view(deal, seat):
    assert reshuffled(deal, seat).view(seat) == deal.view(seat)


def test_reshuffling_really_changes_the_other_hand():
    for rules in ALL_RULES:
        for plays in (0, 5, 12):
            deal = played(plays, plays, rules)
            assert reshuffled(deal, 0).hand(1) != deal.hand(1)


@pytest.mark.parametrize("seat", [2, -1, None, "0"])
def test_there_is_no_third_seat_from_which_to_see_the_monte(seat):
    deal = Deal.numbered(7).play("5c").play("Ac")
    view = deal.view(0)
    calls = [deal.view, deal.hand, deal.dealt, deal.drawn, deal.declarations, view.shown]
    calls += [view.declarations, deal.tricks[0].card_of, lambda seat: View(seat, ())]
    for call in [*calls, lambda player: Match().seat(player, 0)]:
        with pytest.raises(ValueError, match="a seat is 0 or 1"):
            call(seat)
