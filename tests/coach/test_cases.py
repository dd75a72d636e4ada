"""Positions in which an earlier coach said something useless or wrong. The player is seat 0."""

import pytest

from tressette_tui.coach.grades import Grade
from tressette_tui.coach.hindsight import luck, played_by_master
from tressette_tui.coach.hint import hint
from tressette_tui.coach.reasons import Why
from tressette_tui.coach.review import grade, review
from tressette_tui.engine import Deal, Record
from tressette_tui.text import coach as says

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
    return " ".join(says.card_lines(graded))


def hinted(view):
    return " ".join(says.hint_lines(hint(view)))


def test_an_error_in_the_ending_gets_both_lines_and_the_trick_that_tells():
    graded = graded_at(18, 19)
    assert graded.comparison.lines == (("Ab", "Qb", "2b", "3b"), ("2b", "Qb", "Ab", "3b"))
    assert "costs 2 thirds, and throws the win away" in said(graded)
    assert "makes sure of 18 thirds in all; after the due di bastoni" in said(graded)
    assert graded.comparison.cause.odds.prize == "Ab"


def test_an_ace_that_takes_the_trick_is_told_what_keeping_it_gains():
    graded = graded_at(18, 4)
    assert (graded.card, graded.best, graded.reason) == ("Ac", "Jc", Why.FIGURE_HOME)
    assert graded.comparison.cause.odds.prize == "Jc"
    assert "asso di coppe" in said(graded).split(". ")[-1] and "can wait" in said(graded)


def test_a_low_lead_gets_a_cause_and_not_just_a_number():
    graded = graded_at(18, 6)
    assert (graded.card, graded.reason) == ("4b", Why.LETS_HOME)
    assert "fante di bastoni" in said(graded)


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
    assert said(graded) == "No difference: the opponent takes the rest."


def test_a_hint_says_why_not_the_ace_of_a_suit_that_has_just_run_out():
    view = whole(101).rewound(2).view(0)
    assert hint(view).card == "As" or "Led now, your a" in hinted(view)


@pytest.mark.parametrize("number", [7, 3, 12, 20])
def test_a_hint_to_let_a_trick_go_answers_the_card_that_takes_it(number, rough):
    if number == 7:
        views = [Deal.numbered(7).play_all(["Ad", "3d", "6c"]).view(0)]
    else:
        deal = Deal.numbered(number)
        views = [deal.play(card).view(1) for card in deal.legal]
    for view in views:
        advice, winners = hint(view), [card for card in view.legal if card.beats(view.led)]
        answered = {advice.card, *advice.as_good[:1], *(each.worse for each in advice.reasons[:1])}
        assert not winners or answered & {*winners}
        assert number != 7 or "cavallo di coppe" in hinted(view).lower()


def test_the_last_trick_is_not_promised_where_the_opponent_can_take_it():
    view = whole(61705968757).rewound(28).view(0)
    reasons = [*hint(view).reasons, *(grade(view, card).comparison for card in view.legal)]
    assert Why.LAST_TRICK not in {reason.why for reason in reasons if reason}
    assert "make sure of the last trick" not in hinted(view)


def test_with_the_monte_empty_a_hint_says_only_what_is_certain():
    for number in (7, 18):
        for plays in range(24, 38):
            deal = whole(number).rewound(plays)
            words = hinted(deal.view(deal.turn))
            assert not any(doubt in words for doubt in ("opponent may", "%", "About as"))


@pytest.mark.slow
def test_fine_draws_count_as_luck():
    deal = whole(101)
    split = luck(deal, 0, review(deal, 0))
    assert split.draws > max(4, split.deal, split.other_play)
    assert says.luck_summary(split).startswith("You were lucky")


@pytest.mark.slow
def test_the_master_that_one_watches_plays_the_reviews_cards():
    replay = played_by_master(Record(whole(18), opponent="heuristic")).deal
    assert all(graded.card == graded.best for graded in review(replay, 0))
    assert {graded.grade for graded in review(replay, 0)} <= {Grade.BEST, Grade.FORCED}


def view_after(number, plays):
    deal = Deal.numbered(number).play_all(plays.split())
    return deal.view(deal.turn)


def test_of_two_equal_discards_the_one_that_is_lost_anyway_is_named():
    plays = "As 4s 3c 5c 2d 4d 4c Kc 4b Ab 6d 7d 5b Jb Ad 3d 5s 7s 7c 6c Ac 2c Js 6s Qs 5d Ks 7b"
    graded = grade(view_after(3300010, f"{plays} 2s Jc 3s"), "Qd")
    assert "loses your cavallo di bastoni either way" in said(graded)


def test_a_hint_does_not_lead_an_ace_into_a_known_higher_card_when_another_lead_is_as_good():
    plays = "4b Jb 5s Js 5b 6b 6s 3s 4s As 4d 2d 5c Jc 5d 6d 6c Qc 4c Kc Ac 2c 3c 7d"
    given = hint(view_after(3300036, plays))
    assert (given.card, "Ab" in given.as_good) == ("7c", True)


def test_an_ace_that_scores_under_a_higher_card_is_explained():
    plays = "3d 6d 4d Ad 5s 6s 4s 2s 6b Qb As Qs 3c 6c 5d Qd 5b 4b 7b 5c Ab 4c Jb 7d Kb Jd 2b Jc"
    graded = grade(view_after(3300078, f"{plays} 3b Qc 7s Ks"), "Kc")
    assert "since taking it would cost the opponent" in said(graded)


def test_a_three_is_a_guard_for_an_ace_against_the_two():
    graded = grade(view_after(3300110, "Ab 6c 3b 7d 4c Ac 5d Kd 7s Js 5s 6s As 2s Jd 4d"), "3d")
    assert (graded.reason, graded.comparison.cards) == (Why.KEEPS_GUARD, ("Ad", "2d"))


def test_a_low_lead_that_is_better_than_another_is_told_from_it():
    assert "in coppe is safer" in said(grade(view_after(4400022, ""), "4d"))


def test_a_three_that_should_be_kept_is_told_that_a_small_card_also_takes_the_trick():
    assert "sei di coppe is enough to take" in said(grade(view_after(4400101, "4c"), "3c"))


def test_an_ace_is_never_called_too_low():
    plays = "3d 7d 2s 6b 5b Qb 5s Ks 7c Jc 4s Js Ad 2d 5d Kd Ac 3c Qs 6s As 7s 3s 4d 4c 2c Qd Jd"
    assert "captures your asso" in said(grade(view_after(4400130, f"{plays} 6d 5c"), "Ab"))
