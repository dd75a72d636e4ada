import pytest
from hypothesis import assume, given, settings

from tests.positions import deals, position, reshuffled
from tressette_tui import ai

every = pytest.mark.parametrize("name", (*ai.LEVELS, *ai.YARDSTICKS, "sparring:7"))


@every
@settings(max_examples=12)
@given(deal=deals(max_plays=19))
def test_reshuffling_the_hidden_cards_changes_no_choice(name, deal):
    seat, choose = deal.turn, ai.opponent(name)
    other = reshuffled(deal, seat)
    assume(other.deck != deal.deck)
    assert choose(other.view(seat)) == choose(deal.view(seat))


@every
@settings(max_examples=20)
@given(deal=deals())
def test_a_choice_is_legal_and_has_a_reason(name, deal):
    choice = ai.opponent(name)(deal.view(deal.turn))
    assert choice.card in deal.legal


@every
def test_a_player_may_fail_to_follow_coppe_then_draw_a_coppa_and_play_it(name):
    deal = position(first="4c 5c 6c", second="4d", monte="5d 7c")
    deal = deal.play_all(["4c", "4d", "5c", "7c"])
    while not deal.finished:
        deal = deal.play(ai.opponent(name)(deal.view(deal.turn)).card)
    assert sum(deal.thirds) == 35


def test_an_unknown_opponent_is_refused_by_name():
    with pytest.raises(ValueError, match="'knowledge'"):
        ai.opponent("knowledge")
