"""Positions in which an earlier coach said something useless or wrong. The player is seat 0."""

import pytest

from tests.positions import position
from tressette_tui import ai
from tressette_tui.ai.network.forecast import Forecast
from tressette_tui.coach.appraisal import Appraisal
from tressette_tui.coach.causes import compare
from tressette_tui.coach.grades import Grade
from tressette_tui.coach.hindsight import luck, played_by_master
from tressette_tui.coach.hint import hint
from tressette_tui.coach.reasons import Why
from tressette_tui.coach.review import grade, review
from tressette_tui.engine import DECK, Card, Deal, Record
from tressette_tui.text import coach as says
from tressette_tui.text.book import name
from tressette_tui.text.hints import hint_line

PLAYS = {
    18: "5s Ks 4d Ad 7s Js 4c Ac Qs 4s 4b Jb 5c Jc 6s 3s 6d Jd 5d Qd"
    " 2s As Kd 7d 2d 6c 3d 7c Qc Kc 2c 5b 3c 6b Kb 7b 2b Qb Ab 3b",
    7: "4d Kd 6c Qc 4b 5b 5s Ks 4s 6s Kc 5c 2s 3s 6b Jb 6d Ad Jc Ac"
    " As 7s 4c 7c 3c 7d 2c Jd Qs Qb Js Kb 5d 2d 3d Qd 2b Ab 3b 7b",
    101: "4s 6b Js 7d As 5s Qs 5d Ks 4b 3s 4d 2b Jb 2d Ad 3d Qd Jd 6s"
    " 6d 7s Kd 4c 2s 5c 6c Ac Qb Kb 7c Qc Kc Jc 2c 5b 3c 7b Ab 3b",
    914349109411: "2c 4c 2b 5b Kb Ab 5s Qs Qd Ad 7s Js Qc Kc 4d 2s 5d 2d Qb 3b"
    " As 6s Ac Jc Jd 6d Kd Jb 3d 7c 7d 7b Ks 4s 3s 6b 3c 5c 6c 4b",
    61705968757: "Qc Ac 5d Jd 7c Jc 4s As 4c 6c 7s 5s 5b Ab 5c 3c 6b Qb Kc Qd"
    " 4d Ad 4b 7b 6d 2d Jb Kb 7d 3d 2b 3b Kd Js 2c Ks 6s 2s 3s Qs",
}


def whole(number):
    return Deal.numbered(number).play_all(PLAYS[number].split())


def graded_at(number, trick):
    deal = whole(number)
    index = 2 * trick - 2 + deal.tricks[trick - 1].leader
    return grade(deal.rewound(index).view(0), deal.plays[index])


def said(graded):
    return " ".join(says.what_about(graded))


def test_an_error_in_the_ending_gets_both_lines_and_the_prize_that_tells():
    graded = graded_at(18, 19)
    assert graded.comparison.lines == (("Ab", "Qb", "2b", "3b"), ("2b", "Qb", "Ab", "3b"))
    assert "throws the win away" in said(graded) and "A♣ Q♣ · 2♣ 3♣" in said(graded)
    assert (graded.comparison.cause.odds.prize, graded.maxim) == ("Ab", None)


def test_an_ace_that_takes_the_trick_is_told_what_keeping_it_gains_and_costs():
    graded = graded_at(18, 4)
    assert (graded.card, graded.best, graded.reason) == ("Ac", "Jc", Why.FIGURE_HOME)
    assert graded.comparison.cause.odds.prize == "Jc"


def test_a_low_lead_gets_a_maxim_and_a_cause():
    graded = graded_at(18, 6)
    assert (graded.card, graded.reason) == ("4b", Why.LETS_HOME)
    assert "fante di bastoni" in said(graded) and name(graded.maxim) in said(graded)


def test_a_deal_lost_by_throwing_everything_away_has_its_errors(rough):
    deal = whole(914349109411)
    grades = list(review(deal, 0))
    assert deal.thirds == (5, 30)
    assert sum(graded.is_error for graded in grades) >= 4
    (two,) = (graded for graded in grades if graded.card == "2s")
    assert two.value < 0.02
    assert (two.is_error, two.reason) == (True, Why.GIVES_THIRDS)


def test_an_ace_thrown_when_all_is_lost_makes_no_difference():
    graded = graded_at(7, 19)
    assert (graded.card, graded.best, graded.reason) == ("Ab", "7b", Why.NO_DIFFERENCE)
    assert says.grade_name(graded) == "No difference"
    assert graded.grade is Grade.NO_DIFFERENCE and not graded.is_error


def test_a_figure_thrown_in_a_lost_ending_is_not_called_best():
    view = whole(7).rewound(32).view(0)
    marks = {card: grade(view, card).grade for card in view.legal}
    assert marks["5d"] is Grade.BEST and marks["Qd"] is Grade.NO_DIFFERENCE


def test_with_the_monte_empty_a_hint_says_only_what_is_certain():
    for number in (7, 18):
        for plays in range(24, 38):
            deal = whole(number).rewound(plays)
            words = " ".join(
                [hint_line(each := hint(deal.view(deal.turn))), *says.hint_detail(each)]
            )
            assert not any(doubt in words for doubt in ("could", "%", "about"))


@pytest.mark.slow
def test_fine_draws_count_as_luck():
    deal = whole(101)
    split = luck(deal, 0, review(deal, 0))
    assert split.draws > max(4, split.deal, split.other_play)
    assert says.luck_summary(split).startswith("You were lucky")


@pytest.mark.slow
def test_the_master_that_one_watches_is_the_master_that_one_plays():
    replay = played_by_master(Record(whole(18), opponent="heuristic")).deal
    for index, card in enumerate(replay.plays):
        before = replay.rewound(index)
        player = ai.opponent(("master", "heuristic")[before.turn])
        assert player(before.view(before.turn)).card == card


def view_after(number, plays):
    deal = Deal.numbered(number).play_all(plays.split())
    return deal.view(deal.turn)


def test_a_hint_does_not_lead_an_ace_into_a_known_higher_card_when_another_lead_is_as_good():
    plays = "4b Jb 5s Js 5b 6b 6s 3s 4s As 4d 2d 5c Jc 5d 6d 6c Qc 4c Kc Ac 2c 3c 7d"
    given = hint(view_after(3300036, plays))
    assert (given.card, "Ab" in given.as_good) == ("7c", True)


@pytest.mark.parametrize(("guards", "needed"), [("Qd 7d 6d", False), ("Qd 7d", True)])
def test_a_guard_is_named_only_if_the_ace_would_miss_it(guards, needed):
    view = position(f"Ad {guards} 5c 4c 5s 4s 5b 4b"[:29], "3d 2d").view(0)
    fates, found = dict.fromkeys([*DECK, None], 0.5), {}
    found["4c"] = Forecast(0.6, 19, fates | {"Ad": 0.9}, 0, {})
    found["7d"] = Forecast(0.5, 18, fates, 0, {})
    appraisal = Appraisal(view, {Card(card): each for card, each in found.items()})
    assert (compare(appraisal, Card("7d")).why is Why.KEEPS_GUARD) == needed


def test_an_ace_is_never_called_too_low():
    plays = "3d 7d 2s 6b 5b Qb 5s Ks 7c Jc 4s Js Ad 2d 5d Kd Ac 3c Qs 6s As 7s 3s 4d 4c 2c Qd Jd"
    assert "could be captured" in said(grade(view_after(4400130, f"{plays} 6d 5c"), "Ab"))
