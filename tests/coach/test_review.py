import pytest
from hypothesis import assume, given, settings

from tests.minimax import best_thirds
from tests.positions import deals, played, position, reshuffled
from tressette_tui.ai.network import forecast
from tressette_tui.coach import review as reviews
from tressette_tui.coach.appraisal import Appraisal
from tressette_tui.coach.hint import hint
from tressette_tui.coach.reasons import Reason, Why
from tressette_tui.coach.review import Grade, grade, hand_quality, review
from tressette_tui.coach.tracker import tracker
from tressette_tui.engine import DECK, STANDARD, TRADITIONAL, Card, Rules, Suit

STRONG = "3d 2d Ad 3c 2c Ac 3s 2s 3b 2b"
WEAK = "4d 5d 6d 4c 5c 6c 4s 5s 4b 5b"


@pytest.fixture(autouse=True)
def fewer_imagined_deals(monkeypatch):
    monkeypatch.setattr(forecast, "_WORLDS", 48)


@settings(max_examples=10)
@given(deals(max_plays=19))
def test_reshuffling_the_hidden_cards_changes_no_hint_and_no_grade(deal):
    seat, card = deal.turn, deal.legal[0]
    twin = reshuffled(deal, seat)
    assume(twin.deck != deal.deck)
    advice, graded = hint(deal.view(seat)), grade(deal.view(seat), card)
    assert (hint(twin.view(seat)), grade(twin.view(seat), card)) == (advice, graded)
    assert advice.card == graded.best


def test_reshuffling_the_hidden_cards_changes_no_review():
    deal = played(4, 9, TRADITIONAL)
    twin = reshuffled(deal, 1)
    assert twin.deck != deal.deck
    assert list(review(twin, 1)) == list(review(deal, 1))


@given(deals(min_plays=32))
def test_an_ending_is_graded_by_plain_minimax(deal):
    seat, card = deal.turn, deal.legal[-1]
    thirds = {held: best_thirds(deal.play(held), seat) for held in deal.legal}
    most, *rest = sorted(thirds.values(), reverse=True)

    def value(taken):
        return taken // 3 + deal.result.declared[seat] if deal.rules.whole_points else taken >= 18

    graded, advice = grade(deal.view(seat), card), hint(deal.view(seat))
    assert graded.exact and advice.exact
    assert (graded.best, thirds[graded.best]) == (advice.card, most)
    assert (graded.value, graded.lost) == (value(most), value(most) - value(thirds[card]))
    assert graded.thirds_lost == most - thirds[card]
    second = rest[0] if rest else most
    assert (advice.thirds_margin, advice.margin) == (most - second, value(most) - value(second))


def test_thirds_thrown_away_in_a_decided_ending_are_pointed_out():
    endings = (played(number, 30) for number in range(12))
    grades = [grade(deal.view(deal.turn), card) for deal in endings for card in deal.legal]
    harmless = [graded for graded in grades if graded.thirds_lost and not graded.lost]
    assert {graded.grade for graded in harmless} == {Grade.GOOD}
    assert any(graded.reason for graded in harmless)


@pytest.mark.parametrize(
    ("lost", "noise", "expected"),
    [
        (0.004, 0, Grade.BEST),
        (0.029, 0, Grade.GOOD),
        (0.031, 0, Grade.INACCURACY),
        (0.031, 0.005, Grade.GOOD),
        (0.061, 0, Grade.MISTAKE),
        (0.119, 0, Grade.MISTAKE),
        (0.121, 0, Grade.BLUNDER),
    ],
)
def test_grades_start_at_three_six_and_twelve_points(lost, noise, expected, monkeypatch):
    view = played(1, 0).view(0)
    best, card = view.legal[:2]
    appraisal = Appraisal({best: 0.5, card: 0.5 - lost}, {card: noise}, {}, 1)
    monkeypatch.setattr(reviews, "appraise", lambda view: appraisal)
    assert grade(view, card).grade == expected


@pytest.mark.parametrize("rules", [STANDARD, TRADITIONAL])
def test_giving_an_ace_to_a_three_is_an_error_with_its_reason(rules):
    first, second = "3d 7d 2c 6c 5c As Qs 4s Kb 6b", "Ad 4d 3c Kc 2s Js 7s 3b Qb 5b"
    view = position(first, second, rules=rules).play("3d").view(1)
    graded = grade(view, "Ad")
    assert (graded.best, graded.grade) == ("4d", Grade.BLUNDER)
    assert graded.reason == Reason(Why.GIVES_THIRDS, Suit.DENARI, (Card("Ad"),))
    assert hint(view).margin == graded.lost


def test_equal_cards_are_both_best():
    view = position("3d", "5d 4d").play("3d").view(1)
    assert {grade(view, card).grade for card in ("5d", "4d")} == {Grade.BEST}
    assert (hint(view).reason.why, hint(view).margin) == (Why.ALL_EQUAL, 0)


def test_a_forced_card_is_not_graded_but_has_a_value():
    graded = grade(position("3d", "Ad").play("3d").view(1), "Ad")
    assert (graded.grade, graded.lost, graded.reason) == (Grade.FORCED, 0, None)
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
    with pytest.raises(ValueError, match="already played"):
        hand_quality(played(1, 1).view(0))


@pytest.mark.parametrize("seat", [0, 1])
def test_a_strong_hand_is_worth_more_than_a_weak_one_in_either_seat(seat):
    deal = position(*[STRONG, WEAK][:: 1 - 2 * seat])
    assert hand_quality(deal.view(seat)) > 0.9
    assert hand_quality(deal.view(1 - seat)) < 0.1


def test_a_hands_points_count_its_declarations_and_nothing_seen_later():
    deal = position(WEAK, STRONG, rules=TRADITIONAL)
    plain = position(WEAK, STRONG, rules=Rules(traditional=True))
    quality = hand_quality(deal.view(1))
    assert quality - hand_quality(plain.view(1)) == pytest.approx(3 + 3 + 4 + 4, abs=0.7)
    assert quality == hand_quality(deal.play("4d").view(1))


@given(deals(max_plays=40))
def test_the_tracker_puts_each_card_where_the_player_knows_it_is(deal):
    tallies = tracker(deal.view(0))
    gone, held, shown, out = (
        [card for tally in tallies for card in getattr(tally, group) if card.suit is tally.suit]
        for group in ("played", "held", "shown", "out")
    )
    assert sorted(gone + held + shown + out) == sorted(DECK)
    assert (set(gone), tuple(held)) == (set(deal.plays), deal.hand(0))
    face_up = {card for made in deal.declarations(1) for card in made.cards}
    face_up |= set(deal.drawn(1) if deal.rules.shown_draws else ())
    assert set(shown) == face_up & set(deal.hand(1))
