import json
from statistics import mean

import pytest
from hypothesis import given, settings

from tests.positions import deals, played, position
from tressette_tui import ai
from tressette_tui.ai import sparring
from tressette_tui.cli import main
from tressette_tui.engine import Card


def chances(view, given_up):
    return sparring.odds(view, sparring.costs(view), sparring.care_for(given_up))


@pytest.mark.parametrize("given_up", [1, 6, 12])
@pytest.mark.parametrize(
    ("led", "hand"), [("3c", "Ac 4c"), ("2c", "Ac Kc"), ("4d", "Ac 5c 3s 2s Ks Qs Js 3b 2b Kb")]
)
def test_it_never_throws_an_ace_on_a_lost_trick_while_the_monte_lasts(given_up, led, hand):
    view = position(led, hand).play(led).view(1)
    assert "Ac" in view.legal
    assert "Ac" not in chances(view, given_up)


@settings(max_examples=25)
@given(deal=deals(min_plays=28, max_plays=37))
def test_in_the_ending_it_gives_up_an_ace_only_if_every_other_card_costs_more(deal):
    view = deal.view(deal.turn)
    costs = sparring.costs(view)
    for card in chances(view, 12):
        if card.rank == "A" and view.led and not card.beats(view.led):
            assert all(costs[other] > costs[card] for other in costs if other.rank != "A")


def test_a_higher_number_gives_up_more():
    positions = [played(number, number % 20) for number in range(30)]
    views = [(view := deal.view(deal.turn), sparring.costs(view)) for deal in positions]
    lost = [
        mean(
            sum(chance * costs[card] for card, chance in sparring.odds(view, costs, care).items())
            for view, costs in views
        )
        for care in map(sparring.care_for, (1, 3, 6, 9, 12))
    ]
    assert lost == sorted(set(lost))


def test_of_two_equally_bad_cards_the_tempting_one_is_likelier():
    view = position("3c 6d Js").view(0)
    odds = sparring.odds(view, {Card("Js"): 0, Card("3c"): 1.5, Card("6d"): 1.5}, 2)
    assert odds["Js"] > odds["3c"] > 5 * odds["6d"]


def test_at_0_it_is_the_master():
    view = played(3, 6).view(played(3, 6).turn)
    assert ai.opponent("sparring:0")(view) == ai.opponent("master")(view)


@pytest.mark.parametrize(("number", "value"), [("0", 0), ("12", 12), ("5.25", 5.25), (".5", 0.5)])
def test_its_number_is_a_decimal(number, value):
    assert ai.check_name(f"sparring:{number}") == value


@pytest.mark.parametrize("number", ["", "-1", "12.1", "nan", "inf", "1e1", "3,5", "2:3", "9" * 999])
@pytest.mark.parametrize("command", [["bot"], ["arena", "random"]])
def test_any_other_number_is_refused_with_the_range(command, number, capsys):
    assert main([*command, f"sparring:{number}"]) == 2
    assert "from 0 to 12" in capsys.readouterr().err


@pytest.mark.slow
def test_the_arena_takes_it(capsys):
    assert main(["arena", "sparring:1.5", "sparring:12", "--deals", "8", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["margin"] > 0


def test_it_errs_most_where_the_rules_of_thumb_do():
    view = position("6d 6c 6s Jb").view(0)
    habit = sparring.by_habit(view)
    best, other = [card for card in view.legal if card != habit and card.rank not in "32A"][:2]
    odds = sparring.odds(view, {best: 0, habit: 1, other: 1}, sparring.care_for(5))
    assert odds[habit] > odds[best] > odds[other]
