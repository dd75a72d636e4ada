import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.positions import deals, played, position
from tressette_tui.engine import STANDARD, TRADITIONAL, Match, Result, Rules

NO_DECLARATIONS = Rules(traditional=True)


def declared(deal):
    return deal.result.declared


def match_at(first, second):
    """A match after one made-up deal that leaves the players on these points."""
    return Match(21).after(Result(TRADITIONAL, (18, 17), (first - 6, second - 5)))


@given(deals(40, 40, rules=[TRADITIONAL, NO_DECLARATIONS]))
def test_the_cards_give_11_points_a_deal(deal):
    assert sum(deal.result.points) - sum(declared(deal)) == 11


@given(deals(40, 40, rules=[STANDARD]))
def test_under_standard_rules_whoever_has_18_thirds_wins(deal):
    assert deal.thirds[deal.result.winner] >= 18


def test_taking_every_trick_is_35_thirds_to_0():
    deal = position(
        first="3d 2d Ad Kd Qd Jd 7d 6d 5d 4d",
        second="3s 2s As Ks Qs Js 7s 6s 5s 4s",
        monte="3c 3b 2c 2b Ac Ab Kc Kb Qc Qb Jc Jb 7c 7b 6c 6b 5c 5b 4c 4b",
    )
    while not deal.finished:
        deal = deal.play(deal.legal[0])
    assert (deal.result.thirds, deal.result.winner) == ((35, 0), 0)


def test_33_thirds_to_2_is_11_points_to_0():
    result = Result(TRADITIONAL, (2, 33))
    assert (result.points, result.winner) == ((0, 11), 1)


def test_a_declaration_can_level_a_deal():
    result = Result(TRADITIONAL, (22, 13), (0, 3))
    assert (result.points, result.winner) == ((7, 7), None)


def test_a_declaration_can_win_a_deal_for_the_player_with_fewer_thirds():
    assert Result(TRADITIONAL, (18, 17), (0, 3)).winner == 1


@pytest.mark.parametrize(
    ("hand", "points"),
    [
        ("Ad Ac As Ab", 4),
        ("2d 2c 2s", 3),
        ("Ac 2c 3c", 3),
        ("Ac 2c 3c 3d 3s", 6),
        ("Ac 2c 3d", 0),
        ("Kd Kc Ks Kb", 0),
    ],
)
def test_declarations_score_once_each_and_may_share_a_card(hand, points):
    filled = [*hand.split(), "4d", "5d", "6d", "7d", "4c", "5c", "6c"][:10]
    assert declared(position(first=" ".join(filled), rules=TRADITIONAL))[0] == points


def test_a_napoletana_completed_by_a_draw_scores_nothing():
    deal = position(first="Ac 2c Kd", second="4d", monte="3c", rules=TRADITIONAL)
    deal = deal.play("Kd").play("4d")
    assert {"Ac", "2c", "3c"} <= set(deal.hand(0))
    assert declared(deal)[0] == 0


def test_the_second_player_declares_only_after_the_first_lead():
    deal = position(first="4d", second="Ac 2c 3c", rules=TRADITIONAL)
    assert (declared(deal), deal.view(0).declared[1]) == ((0, 0), ())
    deal = deal.play("4d")
    assert (declared(deal), deal.view(0).declared[1]) == ((0, 3), ("3c", "2c", "Ac"))


@pytest.mark.parametrize("rules", [STANDARD, NO_DECLARATIONS])
def test_nothing_is_declared_when_declarations_are_off(rules):
    deal = position(first="Ad Ac As Ab", rules=rules)
    assert (declared(deal), deal.view(1).declared) == ((0, 0), ((), ()))


def test_standard_rules_cannot_have_declarations():
    with pytest.raises(ValueError, match="traditional"):
        Rules(declarations=True)


@pytest.mark.parametrize(
    ("points", "winner"),
    [((20, 20), None), ((21, 20), 0), ((22, 24), 1), ((23, 22), 0), ((22, 22), None)],
)
def test_a_match_goes_to_the_higher_score_from_21_and_on_if_level(points, winner):
    assert match_at(*points).winner == winner


def test_the_players_change_seats_each_deal():
    result = Result(TRADITIONAL, (25, 10))
    assert Match().after(result).points == (8, 3)
    assert Match().after(result).after(result).points == (11, 11)


RESULTS = [played(number, rules=TRADITIONAL).result for number in range(30)]


@given(st.permutations(RESULTS), st.sampled_from([21, 31, 41, 51]))
def test_a_match_ends_with_one_winner_as_soon_as_there_is_one(results, target):
    match, results = Match(target), iter(results)
    while match.winner is None:
        assert max(match.points) < target or match.points[0] == match.points[1]
        match = match.after(next(results))
    assert match.points[match.winner] >= target
    assert match.points[match.winner] > match.points[1 - match.winner]
    with pytest.raises(ValueError, match="the match is over"):
        match.after(next(results))
