"""The causes, odds and lines behind a comparison of two cards."""

import pytest

from tests.coach.conftest import advice
from tests.minimax import best_thirds
from tests.positions import ALL_RULES, position
from tressette_tui.ai.network import forecast
from tressette_tui.coach.appraisal import appraise
from tressette_tui.coach.causes import compare, gain_in
from tressette_tui.coach.reasons import ACCOUNTS, Why, thirds_of
from tressette_tui.coach.review import grade
from tressette_tui.coach.typical import lines_of
from tressette_tui.engine import DECK, TRADITIONAL, Card, Deal


@pytest.mark.slow
def test_every_kind_of_reason_is_given():
    """But for the one that needs drawn declarations."""
    grades = [graded for *_, grades in advice(16) for graded in grades if graded.comparison]
    assert {graded.comparison.why for graded in grades} == set(Why) - {Why.KEEPS_PAIR}


def test_every_error_has_a_cause_in_the_account_that_differs_most(cases):
    errors = [(found, g) for _, found, _, grades in cases for g in grades if g.is_error]
    assert len(errors) > 50
    for appraisal, graded in errors:
        cause = graded.comparison.cause
        assert graded.reason and cause.thirds > 0 and cause.odds.prize in cause.account.prizes
        if not graded.exact:
            fates = [appraisal.forecasts[card].fates for card in (graded.best, graded.card)]
            assert cause.thirds == pytest.approx(max(gain_in(a, *fates) for a in ACCOUNTS))


def test_the_nine_accounts_hold_the_35_thirds():
    prizes = [prize for account in ACCOUNTS for prize in account.prizes]
    assert (len(ACCOUNTS), len(set(prizes)), sum(map(thirds_of, prizes))) == (9, 25, 35)


def test_the_fates_add_up_to_the_thirds_expected(cases):
    for _, appraisal, _, _ in cases:
        for found in appraisal.forecasts.values():
            total = sum(chance * thirds_of(prize) for prize, chance in found.fates.items())
            assert appraisal.exact or total == pytest.approx(found.thirds, abs=1.5)


def test_an_endings_lines_are_legal_best_play_and_differ_by_the_cost(cases):
    for deal, appraisal, _, grades in cases:
        for graded in grades if appraisal.exact else ():
            lines = graded.comparison.lines if graded.is_error else ()
            for line, card in zip(lines, (graded.best, graded.card), strict=False):
                end, thirds = deal.play_all(line), appraisal.forecasts[card].thirds
                assert (line[0], end.finished, end.thirds[deal.turn]) == (card, True, thirds)
                late = max(len(deal.plays) + 1, 34)
                assert best_thirds(end.rewound(late), deal.turn) == thirds


def test_no_card_is_best_or_good_beside_a_cheaper_loser_that_does_as_well(cases):
    for deal, _, _, grades in cases:
        losers = [each for each in grades if deal.led and not each.card.beats(deal.led)]
        praised = {each.card.thirds for each in losers if each.grade in ("best", "good")}
        best = [each.card.thirds for each in losers if each.grade == "best"]
        assert not best or max(praised) == min(best)


@pytest.mark.parametrize("rules", ALL_RULES[:2])
def test_a_typical_line_is_a_possible_deal_that_goes_as_the_cause_says(rules, rough):
    first, second = "3d 7d 2c 6c 5c As Qs 4s Kb 6b", "Ad 4d 3c Kc 2s Js 7s 3b Qb 5b"
    view = position(first, second, rules=rules).play("3d").view(1)
    comparison = grade(view, "Ad").comparison
    lines = lines_of(view, comparison)
    assert lines[0].draws == lines[1].draws
    theirs = [card for card in DECK if card not in (*view.hand, *lines[0].draws)]
    for line, card, gets in zip(lines, ("4d", "Ad"), (1, 0), strict=True):
        deal = Deal((*theirs, *view.hand, *line.draws), rules).play_all(view.plays + line.plays)
        assert (line.plays[0], deal.finished, line.fates()["Ad"]) == (card, True, gets)
        for played in (0, 1, 8, 39):
            real = deal.rewound(1 + played).view(1)
            assert (line.view(played).hand, line.view(played).drawn) == (real.hand, real.drawn)
    assert (rules == TRADITIONAL) == bool(lines[0].view().drawn[0])


def test_an_errors_odds_are_averaged_with_deals_played_on():
    view = position("3d", "Ad 4d").play("3d").view(1)
    first, surer = (
        compare(appraise(view), Card("Ad")).cause.odds,
        grade(view, "Ad").comparison.cause.odds,
    )
    played_on = [story.chance for story in forecast.stories(view, "4d", "Ad")]
    assert surer.better == pytest.approx((first.better + sum(played_on) / len(played_on)) / 2)
    assert (surer.prize, surer.worse) == ("Ad", 0)
