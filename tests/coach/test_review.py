from collections import Counter

import pytest
from hypothesis import assume, given, settings

from tests.minimax import best_thirds
from tests.positions import deals, played, position, reshuffled
from tressette_tui.ai import book
from tressette_tui.ai.network.forecast import Forecast, dealt_thirds
from tressette_tui.coach import review as reviews
from tressette_tui.coach.appraisal import Appraisal, appraise
from tressette_tui.coach.grades import Grade, lesson_of, moments
from tressette_tui.coach.hindsight import luck
from tressette_tui.coach.hint import hint
from tressette_tui.coach.reasons import Why
from tressette_tui.coach.review import grade, review
from tressette_tui.engine import DECK, STANDARD, TRADITIONAL
from tressette_tui.text import coach as says
from tressette_tui.text.book import name

STRONG = "3d 2d Ad 3c 2c Ac 3s 2s 3b 2b"
WEAK = "4d 5d 6d 4c 5c 6c 4s 5s 4b 5b"
ACE_UNDER_THREE = "3d 7d 2c 6c 5c As Qs 4s Kb 6b", "Ad 4d 3c Kc 2s Js 7s 3b Qb 5b"

pytestmark = pytest.mark.usefixtures("rough")


@settings(max_examples=6)
@given(deals(max_plays=19))
def test_reshuffling_the_hidden_cards_changes_no_hint_and_no_grade(deal):
    seat, card = deal.turn, deal.legal[0]
    twin = reshuffled(deal, seat)
    assume(twin.deck != deal.deck)
    advice, graded = hint(deal.view(seat)), grade(deal.view(seat), card)
    appraise.cache_clear()
    assert (hint(twin.view(seat)), grade(twin.view(seat), card)) == (advice, graded)
    assert advice.card == graded.best


def test_reshuffling_the_hidden_cards_changes_no_review():
    deal = played(4, 9, TRADITIONAL)
    twin = reshuffled(deal, 1)
    assert twin.deck != deal.deck
    grades = list(review(deal, 1))
    appraise.cache_clear()
    assert list(review(twin, 1)) == grades


@settings(max_examples=25)
@given(deals(min_plays=32))
def test_an_ending_is_graded_by_plain_minimax(deal):
    seat, card = deal.turn, deal.legal[-1]
    thirds = {held: best_thirds(deal.play(held), seat) for held in deal.legal}
    most = max(thirds.values())

    def value(taken):
        return taken // 3 + deal.result.declared[seat] if deal.rules.whole_points else taken >= 18

    graded, advice = grade(deal.view(seat), card), hint(deal.view(seat))
    assert graded.exact
    assert (graded.best, thirds[graded.best]) == (advice.card, most)
    assert (graded.value, graded.lost) == (value(most), value(most) - value(thirds[card]))
    assert (graded.cost, graded.is_error) == (most - thirds[card], most > thirds[card])
    assert {advice.card, *advice.as_good} == {held for held in thirds if thirds[held] == most}


def test_thirds_thrown_away_in_a_decided_ending_are_errors_and_a_thrown_win_is_a_blunder():
    endings = (played(number, 30) for number in range(30))
    grades = [grade(deal.view(deal.turn), card) for deal in endings for card in deal.legal]
    marks = {(graded.cost, graded.threw_win): graded.grade for graded in grades}
    assert [marks[cost, False] for cost in (1, 2, 3)] == ["inaccuracy", "mistake", "blunder"]
    assert {graded.grade for graded in grades if graded.threw_win} == {Grade.BLUNDER}
    first, *rest = moments(grades)
    assert first.threw_win and len(rest) == 2


@pytest.mark.parametrize(
    ("cost", "lost", "expected"),
    [
        (0.14, 0.01, Grade.BEST),
        (0.16, 0.01, Grade.GOOD),
        (0.39, 0.04, Grade.GOOD),
        (0.41, 0, Grade.INACCURACY),
        (1.19, 0.1, Grade.INACCURACY),
        (1.21, 0, Grade.MISTAKE),
        (2.49, 0.2, Grade.MISTAKE),
        (2.51, 0, Grade.BLUNDER),
        (1.5, -0.01, Grade.GOOD),  # it pays thirds for a surer win
        (-0.5, 0.05, Grade.GOOD),  # and here the best card does
    ],
)
def test_grades_go_by_thirds_unless_they_buy_a_surer_win(cost, lost, expected, monkeypatch):
    view = played(1, 0).view(0)
    best, card = view.legal[:2]
    fates = dict.fromkeys([*DECK, None], 0.5)
    found = {best: Forecast(0.5, 18, fates, 0, {})}
    found[card] = Forecast(0.5 - lost, 18 - cost, fates, 0, {})
    monkeypatch.setattr(reviews, "appraise", lambda view: Appraisal(view, found))
    graded = grade(view, card)
    assert graded.grade == expected
    assert (graded.comparison.why is Why.SURER_WIN) == (min(cost, lost) < 0)


@pytest.mark.parametrize("rules", [STANDARD, TRADITIONAL])
def test_giving_an_ace_to_a_three_is_an_error_with_its_cause(rules):
    view = position(*ACE_UNDER_THREE, rules=rules).play("3d").view(1)
    graded = grade(view, "Ad")
    cause = graded.comparison.cause
    assert (graded.best, graded.reason, graded.cost > 1.2) == ("4d", Why.GIVES_THIRDS, True)
    assert (cause.account.what, cause.account.suit, cause.odds.worse) == ("ace", "d", 0)
    assert cause.thirds == pytest.approx(3 * cause.odds.better)


@pytest.mark.slow
def test_no_thrown_ace_passes_in_silence():
    passed = 0
    for number in range(150):
        deal = played(number, 1 + 2 * (number % 7) + 24 * (number % 2))
        view = deal.view(deal.turn)
        aces = [card for card in view.legal if card.rank == "A" and not card.beats(view.led)]
        if aces and any(not card.thirds for card in view.legal):
            graded = grade(view, aces[0])
            passed += not graded.is_error
            assert graded.is_error or graded.card == graded.best or graded.cost < 0.15
            assert graded.reason or graded.card == graded.best
    assert passed


def test_equal_cards_are_both_best():
    view = position("3d", "5d 4d").play("3d").view(1)
    assert {grade(view, card).grade for card in ("5d", "4d")} == {Grade.BEST}
    assert (hint(view).card, hint(view).as_good, hint(view).maxim) == (
        "4d",
        ("5d",),
        "lose-cheaply",
    )


def test_of_equal_figures_the_one_played_has_the_fate_of_the_card_played():
    found = appraise(position("3d", "Kd Qd Jd").play("3d").view(1)).forecasts
    assert [found[card].fates[card] for card in found] == [0, 0, 0]
    assert found["Jd"].fates["Kd"] == found["Kd"].fates["Qd"] > 0


def test_a_forced_card_is_not_graded_but_has_a_value():
    graded = grade(position("3d", "Ad").play("3d").view(1), "Ad")
    assert (graded.grade, graded.cost, graded.reason) == (Grade.FORCED, 0, None)
    assert 0 < graded.value < 1


@pytest.mark.parametrize("plays", [0, 1, 6, 40])
def test_a_review_has_each_card_of_its_seat_however_far_the_deal_went(plays):
    deal = played(2, plays)
    expected = [(i, card) for i, card in enumerate(deal.plays) if deal.rewound(i).turn == 1]
    assert [(graded.index, graded.card) for graded in review(deal, 1)] == expected


def test_there_is_no_advice_out_of_turn_or_on_an_illegal_card():
    deal = played(1, 0)
    with pytest.raises(ValueError, match="turn"):
        hint(deal.view(1))
    with pytest.raises(ValueError, match="may not be played"):
        grade(deal.view(0), deal.hand(1)[0])


def test_a_review_can_stop_before_the_cards_that_the_game_played():
    assert [graded.index // 2 for graded in review(played(2, 12), 0, until=4)] == [0, 1]


@pytest.mark.parametrize("seat", [0, 1])
def test_a_strong_hand_is_worth_more_than_a_weak_one_in_either_seat(seat):
    deal = position(*[STRONG, WEAK][:: 1 - 2 * seat])
    assert dealt_thirds(deal, seat) > 25
    assert dealt_thirds(deal, seat) + dealt_thirds(deal, 1 - seat) == pytest.approx(35)


@pytest.mark.slow
def test_luck_and_play_add_up_to_the_result_of_a_finished_deal():
    deal = played(2)
    grades = list(review(deal, 1))
    split = luck(deal, 1, grades)
    *parts, taken = (float(part) for _, part in says.luck_rows(split))
    assert sum(parts) == pytest.approx(taken) == deal.thirds[1]
    assert split.own_play == pytest.approx(-sum(graded.cost for graded in grades), abs=0.05)
    assert split.own_play < -3 < 3 < split.other_play  # both played at random
    assert luck(deal.rewound(39), 1, grades) is None


def test_a_review_ends_in_the_maxim_that_cost_most():
    grades = list(review(played(3, 20), 1))
    costs = Counter()
    for graded in grades:
        assert graded.maxim is None or book.read(graded.view).broken[graded.card] == graded.maxim
        costs[graded.maxim] += graded.cost * bool(graded.maxim)
    ((dearest, _),) = costs.most_common(1)
    assert len(costs) > 2 and lesson_of(grades) == dearest
    assert name(dearest) in says.review_lines(grades, None)[0]


def test_errors_in_the_ending_alone_lead_to_counting_and_none_lead_nowhere():
    grades = list(review(played(3), 1))
    assert lesson_of(grades[10:]) == "counting" and "count their hand" in says.takeaway(grades[10:])
    sound = [graded for graded in grades if not graded.is_error]
    assert lesson_of(sound) is None and says.takeaway(sound) == "You made no error in this deal."
