import random
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.positions import ALL_RULES, position
from tressette_tui.ai import heuristic
from tressette_tui.ai.heuristic_weights import LEAD_WEIGHTS, REPLY_WEIGHTS
from tressette_tui.ai.knowledge import Knowledge
from tressette_tui.engine import DECK, STANDARD, TRADITIONAL, Card, Deal, Rules, View

ORDER = "4567JQKA23"


def choice(deal):
    return heuristic.choose(deal.view(deal.turn))


def ending(hand, other, led=""):
    """Seat 0's view of these last cards. The earlier plays serve only to be gone."""
    hand, other, led = ([Card(card) for card in text.split()] for text in (hand, other, led))
    gone = [card for card in DECK if card not in hand + other + led]
    rng = random.Random(0)
    while True:
        view = View(0, tuple(hand), (*rng.sample(gone, len(gone)), *led))
        # Nobody has failed to follow a suit that they still hold.
        dry = {(1 - t.leader, t.lead.suit) for t in view.tricks[10:] if t.lead.suit != t.reply.suit}
        if view.turn == 0 and not any((1, card.suit) in dry for card in other + led):
            return view


def broken_rule(deal, card):
    """The first two rules, checked from the deal's own history with none of the opponent's code."""
    seat, hand = deal.turn, deal.hand(deal.turn)
    if led := deal.led:
        if card[1] == led[1] and ORDER.index(card[0]) > ORDER.index(led[0]):
            return None
        if card[0] not in "4567" and any(other[0] in "4567" for other in deal.legal):
            return "kept a 4-7"
        if card[0] == "A" and any(other[0] != "A" for other in deal.legal):
            return "gave up an ace"
    elif card[0] == "A" and any(other[0] != "A" for other in hand):
        suit = card[1]
        dry = any(
            len(deal.drawn(1 - seat)[index:]) <= 1
            for index, trick in enumerate(deal.tricks)
            if trick.leader == seat and trick.lead[1] == suit != trick.reply[1]
        )
        if not dry and not {"3" + suit, "2" + suit} <= {*hand, *deal.plays}:
            return "led an ace"
    return None


@given(st.integers(0, 10**12 - 1), st.sampled_from(ALL_RULES), st.sampled_from([0, 0.5, 1]))
def test_the_heuristic_never_breaks_its_first_two_rules(number, rules, wildness):
    deal, rng = Deal.numbered(number, rules), random.Random(number)
    while not deal.finished:
        card = choice(deal).card
        assert broken_rule(deal, card) is None
        deal = deal.play(rng.choice(deal.legal) if rng.random() < wildness else card)


def test_the_checker_catches_each_breach():
    deal = position(first="3d Ac", second="Ad Kd 4d")
    assert broken_rule(deal, "Ac") == "led an ace"
    assert broken_rule(deal.play("3d"), "Kd") == "kept a 4-7"
    assert broken_rule(position(first="3d", second="Ad Kd").play("3d"), "Ad") == "gave up an ace"


def test_void_in_the_suit_led_with_an_ace_and_a_4_it_throws_the_4():
    deal = position(first="4d", second="Ac 4s 3c 2c Kc Qc Jc Ks Qs Js").play("4d")
    assert choice(deal).card == "4s"


def test_it_gives_up_a_figure_before_an_ace():
    deal = position(first="3d", second="Ad Kd").play("3d")
    assert choice(deal).card == "Kd"


def test_playing_second_it_takes_a_figure_with_its_ace():
    deal = position(first="Kd", second="3d Ad 4d").play("Kd")
    assert choice(deal).card == "Ad"


def test_it_does_not_spend_a_3_on_a_worthless_trick():
    assert choice(position(first="7d", second="3d 4d").play("7d")).card == "4d"


def test_it_does_not_spend_a_3_where_a_re_will_do():
    assert choice(position(first="Qd", second="3d Kd").play("Qd")).card == "Kd"


def test_it_takes_an_ace_with_the_lower_of_its_3_and_2():
    assert choice(position(first="Ad", second="3d 2d 4d").play("Ad")).card == "2d"


def test_it_may_lead_an_ace_only_while_the_other_player_has_drawn_one_card_since_a_void():
    deal = position(first="4c Ac 3d", second="4d 5d").play("4c").play("4d")
    assert "Ac" in heuristic.options(Knowledge(deal.view(0)))
    assert "Ac" not in heuristic.options(Knowledge(deal.play("3d").play("5d").view(0)))


def test_it_cashes_an_ace_whose_3_and_2_are_gone():
    view = ending("Ac 4d 4s", other="Kc 3d 3s")
    assert heuristic.choose(view).card == "Ac"


def test_with_only_aces_it_leads_one():
    assert heuristic.choose(ending("Ac Ad", other="3c 3d")).card in ("Ac", "Ad")


def test_it_leads_its_loser_first_to_take_the_last_trick():
    assert heuristic.choose(ending("3b Jb", other="2b Kb")).card == "Jb"


def test_it_ducks_trick_19_to_take_the_last():
    assert heuristic.choose(ending("3b 4b", other="2b", led="Kb")).card == "4b"


def test_it_does_not_lead_into_an_ace_that_was_shown_as_it_was_drawn():
    def lead(rules, drawn):
        deal = position("Kd 4c 5c Kc Qc 4s 5s Ks Qs 3b", "4d", f"2b {drawn}", rules)
        return choice(deal.play("Kd").play("4d")).card

    shown = Rules(traditional=True)
    assert lead(STANDARD, "Ac") == lead(STANDARD, "As")
    assert (lead(shown, "Ac")[1], lead(shown, "As")[1]) == ("s", "c")


def test_it_does_not_lead_into_an_ace_that_was_declared():
    def lead(rules, aces):
        deal = position(
            "Kd 4c 5c Kc 4s 5s Ks Kb Qb Jb", f"4d Ad Ab {aces} 5d 6d 7d Jd Qd 3d", "5b 6b", rules
        )
        return choice(deal.play("Kd").play("4d")).card

    assert lead(Rules(traditional=True), "Ac") == lead(Rules(traditional=True), "As")
    assert (lead(TRADITIONAL, "Ac")[1], lead(TRADITIONAL, "As")[1]) == ("s", "c")


@pytest.mark.parametrize("plays", [0, 1, 20, 21])
def test_every_weight_belongs_to_a_term(plays):
    deal = Deal.numbered(0)
    for _ in range(plays):
        deal = deal.play(deal.legal[0])
    view = deal.view(deal.turn)
    terms, *_ = heuristic.options(Knowledge(view)).values()
    assert terms.keys() == (REPLY_WEIGHTS if view.led else LEAD_WEIGHTS).keys()


def test_the_heuristic_imports_only_the_standard_library():
    code = (
        "import sys; before = {*sys.modules}; import tressette_tui.ai.heuristic; "
        "print(*{m.split('.')[0] for m in {*sys.modules} - before} - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"tressette_tui"]
