import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.positions import deals, played, position
from tressette_tui.engine import DECK, Card, Deal, Fault, IllegalCard, UnknownCard

FIRST, SECOND = 0, 1
STRONGEST_FIRST = "32AKQJ7654"


@given(deals(max_plays=40))
def test_the_forty_cards_are_always_in_a_hand_the_monte_or_the_plays(deal):
    assert sorted(deal.hand(0) + deal.hand(1) + deal.monte + deal.plays) == sorted(DECK)
    assert len(set(DECK)) == 40


@given(deals(40, 40))
def test_a_whole_deal_gives_35_thirds(deal):
    assert deal.finished
    assert sum(deal.thirds) == 35


@given(deals())
def test_a_card_is_accepted_just_when_it_is_held_and_follows_suit_if_it_can(deal):
    hand = deal.hand(deal.turn)
    suit = deal.plays[-1][1] if len(deal.plays) % 2 else None
    allowed = [card for card in hand if card[1] == suit] or hand
    for card in DECK:
        if card in allowed:
            assert deal.play(card).plays == (*deal.plays, card)
        else:
            with pytest.raises(IllegalCard) as refusal:
                deal.play(card)
            assert refusal.value.fault is (Fault.MUST_FOLLOW if card in hand else Fault.NOT_HELD)


@given(deals(max_plays=18))
def test_the_winner_draws_first_and_leads(deal):
    before = deal.rewound(len(deal.plays) // 2 * 2)
    after = before.play(before.legal[0])
    after = after.play(after.legal[0])
    winner = after.tricks[-1].winner
    assert before.monte[0] in after.hand(winner)
    assert before.monte[1] in after.hand(1 - winner)
    assert after.monte == before.monte[2:]
    assert after.turn == winner


@given(deals(20, 38))
def test_nobody_draws_after_the_tenth_trick(deal):
    after = deal.play(deal.legal[0])
    assert deal.monte == ()
    assert set(after.hand(0) + after.hand(1)) < set(deal.hand(0) + deal.hand(1))


def test_the_stronger_card_of_the_suit_led_takes_the_trick():
    for lead in STRONGEST_FIRST:
        for reply in STRONGEST_FIRST.replace(lead, ""):
            deal = position(first=f"{lead}c", second=f"{reply}c").play(f"{lead}c").play(f"{reply}c")
            stronger = STRONGEST_FIRST.index(reply) < STRONGEST_FIRST.index(lead)
            assert deal.tricks[0].winner == (SECOND if stronger else FIRST)


def test_an_ace_is_three_thirds_a_low_card_nothing_and_any_other_one():
    assert [Card(rank + "s").thirds for rank in "A234567JQK"] == [3, 1, 1, 0, 0, 0, 0, 1, 1, 1]


def test_an_off_suit_three_does_not_take_the_trick():
    deal = position(first="4d", second="3c").play("4d").play("3c")
    assert deal.tricks[-1].winner == FIRST
    assert deal.thirds == (1, 0)


def test_the_follower_who_takes_trick_20_gets_its_cards_and_three_thirds():
    deal = position(
        first="3d 2d Ad Kd Qd Jd 7d 6d 5d 4d",
        second="3s 2s As Ks Qs Js 7s 6s 5s 4s",
        monte="3c 4c 2c 3b Ac 2b Kc Ab Qc 7b Jc 6b 7c 5b 6c 4b 5c Qb Jb Kb",
    ).play_all(
        "3d 3s 2d 2s Ad As Kd Ks Qd Qs Jd Js 7d 7s 6d 6s 5d 5s 4d 4s "  # noqa: SIM905
        "3c 4c 2c 3b Ac 2b Kc Ab Qc 7b Jc 6b 7c 5b 6c 4b 5c Qb".split()
    )
    assert deal.thirds == (30, 0)
    deal = deal.play("Jb").play("Kb")
    assert deal.tricks[-1].winner == SECOND
    assert deal.thirds == (30, 5)


def test_the_only_card_of_the_suit_led_must_be_played_though_just_drawn():
    deal = position(first="4d 5d", second="4c", monte="3s 7d").play_all(["4d", "4c", "5d"])
    before = deal.view(SECOND)
    with pytest.raises(IllegalCard, match="does not follow denari, and the player holds 7d"):
        deal.play(deal.hand(SECOND)[-1])
    assert deal.view(SECOND) == before
    assert deal.legal == ("7d",)


def test_no_card_is_played_after_the_last_trick():
    with pytest.raises(IllegalCard) as refusal:
        played(1).play("3c")
    assert refusal.value.fault is Fault.DEAL_OVER


@pytest.mark.parametrize("text", ["", "8d", "3x", "3cc", "3C", 3, None, ["3c"]])
def test_text_that_is_no_card_is_a_different_error_from_an_illegal_card(text):
    with pytest.raises(UnknownCard):
        Deal.numbered(0).play(text)


@pytest.mark.parametrize("deck", [DECK[:39], (*DECK[:39], DECK[0]), (*DECK, DECK[0])])
def test_a_deck_holds_each_card_once(deck):
    with pytest.raises(ValueError, match="each of the 40 cards once"):
        Deal(deck)


@given(deals(max_plays=40), st.integers(0, 40))
def test_a_rewound_deal_is_the_deal_as_it_stood(deal, plays):
    again = Deal(deal.deck, deal.rules).play_all(deal.plays[:plays])
    assert deal.rewound(plays) == again
    assert deal.rewound(plays).view(0) == again.view(0)


def test_printing_a_deal_does_not_show_the_deck():
    assert not [card for card in DECK if f"'{card}'" in repr(Deal.numbered(7))]


def test_deal_number_7_is_always_this_deck():
    deal = Deal.numbered(7)
    assert " ".join(deal.dealt(FIRST)) == "Ad 5c 4d 7s 4s Ks 5d 4b 2c Qc"
    assert " ".join(deal.dealt(SECOND)) == "3d Jd 6d 6c 2s 5s Kd 5b Ac 3b"
    assert " ".join(deal.monte) == "Kc 6b 7c 6s Jb Ab Qs 2d Kb 3s As 7b Jc Qb 2b 3c Js 7d 4c Qd"


@given(st.integers(0, 10**12 - 1))
def test_a_numbered_deck_is_in_the_order_of_the_sha256_of_number_and_card(number):
    deck = Deal.numbered(number).deck
    digests = [hashlib.sha256(f"{number}:{card}".encode()).hexdigest() for card in deck]
    assert digests == sorted(digests)


@pytest.mark.parametrize("number", [-1, 10**12])
def test_a_deal_number_out_of_range_is_refused(number):
    with pytest.raises(ValueError, match="from 0 to 999999999999"):
        Deal.numbered(number)
