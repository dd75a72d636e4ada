import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.positions import deals, position
from tressette_tui.ai.knowledge import Knowledge
from tressette_tui.engine import DECK, STANDARD, TRADITIONAL, Card, Suit


def after_a_void_in_coppe(rules=STANDARD):
    deal = position(first="4c 5c 3d", second="4d 5d", monte="6d 7c 7d Kd", rules=rules)
    return deal.play("4c").play("4d")


@given(deals(), st.sampled_from([0, 1]))
def test_a_chance_of_0_or_1_is_true_and_the_chances_add_up_to_the_other_hand(deal, seat):
    known, other = Knowledge(deal.view(seat)), deal.hand(1 - seat)
    assert all(known.chance(card) > 0 for card in other)
    assert set(known.held) <= set(other)
    assert sum(map(known.chance, DECK)) == pytest.approx(len(other))


@given(deals(min_plays=20), st.sampled_from([0, 1]))
def test_the_other_hand_is_known_once_the_monte_is_empty(deal, seat):
    assert Knowledge(deal.view(seat)).held == deal.hand(1 - seat)


def test_at_first_an_unseen_card_is_held_one_time_in_three():
    known = Knowledge(position(first="Ac").view(0))
    assert known.chance(Card("3c")) == pytest.approx(1 / 3)
    assert known.chance_beaten(Card("Ac")) == pytest.approx(1 - 20 / 30 * 19 / 29)


def test_after_failing_to_follow_only_the_card_drawn_since_can_be_of_that_suit():
    known = Knowledge(after_a_void_in_coppe().view(0))
    assert known.chance(Card("7c")) == pytest.approx(1 / 19)
    assert known.chance_to_follow(Suit.COPPE) == pytest.approx(8 / 19)


def test_once_that_card_is_played_only_the_next_draw_can_be():
    known = Knowledge(after_a_void_in_coppe().play("5c").play("7c").view(0))
    assert known.chance(Card("3c")) == pytest.approx(1 / 17)


def test_draws_since_a_void_are_counted_and_exhaust_a_suit_up_to_one():
    deal = after_a_void_in_coppe()
    known = Knowledge(deal.view(0))
    assert (known.draws_since_void(Suit.COPPE), known.exhausted(Suit.COPPE)) == (1, True)
    assert known.draws_since_void(Suit.DENARI) is None
    known = Knowledge(deal.play("3d").play("5d").view(0))
    assert (known.draws_since_void(Suit.COPPE), known.exhausted(Suit.COPPE)) == (2, False)


def test_a_shown_draw_is_surely_held_and_leaves_no_doubt_about_a_dry_suit():
    known = Knowledge(after_a_void_in_coppe(TRADITIONAL).view(0))
    assert "7c" in known.held
    assert known.chance(Card("3c")) == 0


def test_declared_cards_are_surely_held():
    deal = position(first="4d", second="Ac 2c 3c", rules=TRADITIONAL).play("4d")
    assert Knowledge(deal.view(0)).held == ("3c", "2c", "Ac")
