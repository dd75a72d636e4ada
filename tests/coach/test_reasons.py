"""Each reason is checked against the real deal, with the cards that the coach could not see."""

import random
from functools import cache

import pytest

from tests.minimax import best_thirds
from tests.positions import ALL_RULES, position
from tressette_tui import ai
from tressette_tui.ai.ending import Ending
from tressette_tui.ai.network import forecast
from tressette_tui.coach import review
from tressette_tui.coach.appraisal import appraise
from tressette_tui.coach.causes import compare, gain_in
from tressette_tui.coach.hint import hint, unanswered
from tressette_tui.coach.reasons import ACCOUNTS, Why, thirds_of
from tressette_tui.coach.review import grade
from tressette_tui.coach.typical import lines_of
from tressette_tui.engine import DECK, TRADITIONAL, Card, Deal
from tressette_tui.text import coach as says
from tressette_tui.text.catalogue import FixedReader, read_as

# An ending with an idea that random deals seldom give.
TRAPPED_ACE = (
    "6s 7s 2c 3c 5d 7d 3d 2d 4c Ac 4s 5s Ad 4b 5c Qc 7c Kc 4d Kd"
    " As 5b Js 6d Qs 6b Ks 7b 2s Jd 3s Jc 6c Jb"
)


def positions(count):
    """Plausible play with some wild cards, under every rule set."""
    yield Deal.numbered(3300053).play_all(TRAPPED_ACE.split())
    for number in range(count):
        deal, rng = Deal.numbered(number, ALL_RULES[number % 4 % 3]), random.Random(number)
        while not deal.finished:
            if len(deal.plays) not in range(20, 24):  # the slowest to solve
                yield deal
            sound = ai.opponent("heuristic")(deal.view(deal.turn)).card
            deal = deal.play(sound if rng.random() < 0.7 else rng.choice(deal.legal))


@cache
def advice(count):
    """Each position with its appraisal, its hint and the grade of each card."""
    found = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(forecast, "WORLDS", 16)
        patch.setattr(review, "with_surer_odds", lambda view, comparison: comparison)
        for deal in positions(count):
            view = deal.view(deal.turn)
            found.append((deal, appraise(view), hint(view), [grade(view, c) for c in view.legal]))
    appraise.cache_clear()
    return found


@pytest.fixture(params=[2, pytest.param(16, marks=pytest.mark.slow)])
def cases(request):
    return advice(request.param)


def comparisons(cases):
    for deal, _, hinted, grades in cases:
        for each in (*hinted.reasons, *(graded.comparison for graded in grades)):
            if each:
                yield deal, each


def takes_last_trick(deal, seat):
    if deal.finished:
        return deal.tricks[-1].winner == seat
    results = (takes_last_trick(deal.play(card), seat) for card in deal.legal)
    return any(results) if deal.turn == seat else all(results)


def is_true(each, deal):
    """What the sentence of each code takes for granted, said again in the engine's terms."""
    me, led, better, worse = deal.turn, deal.led, each.better, each.worse
    hand, out = deal.hand(me), {*deal.hand(1 - me), *deal.monte}
    prize = each.cause and each.cause.odds.prize

    def wins(card):
        after = deal.play(card)
        ends = [after] if led else [after.play(reply) for reply in after.legal]
        return all(end.tricks[-1].winner == me for end in ends)

    def threaten(cards, card):
        return cards and all(other in out and other.beats(card) for other in cards)

    def home(ranks):
        return led and prize == better and wins(better) and better.rank in ranks

    def exposed():
        return not led and prize == worse and threaten(each.cards, worse)

    def catches():
        return prize == led and wins(better) and not wins(worse)

    def length(card):
        return sum(held.suit == card.suit for held in hand)

    def follows(card):
        return each.lines[0][each.lines[0].index(card) + 1]

    def taker(line, card):
        return next(t.winner for t in deal.play_all(line).tricks if card in (t.lead, t.reply))

    def spent():
        beaters = {card for card in out if card.beats(better)}
        return threaten(each.cards, better) and beaters & {*deal.hand(1 - me)} <= {*each.cards}

    checks = {
        Why.GIVES_THIRDS: lambda: led and prize == worse and not wins(worse),
        Why.ACE_EXPOSED: lambda: exposed() and worse.rank == "A",
        Why.CARD_EXPOSED: lambda: exposed() and worse.rank != "A",
        Why.ACE_HOME: lambda: home("A"),
        Why.FIGURE_HOME: lambda: home("JQK23"),
        Why.CATCHES_ACE: lambda: catches() and led.rank == "A",
        Why.CATCHES_CARD: lambda: catches() and led.rank != "A",
        Why.LEAD_NOW: lambda: not led and prize == better and (each.cards or wins(better)),
        Why.KEEPS_LEAD: lambda: not led and wins(better) and any(c.beats(worse) for c in out),
        Why.LETS_HOME: lambda: not led and threaten([prize], worse),
        Why.DRAWS_OUT: lambda: not led and prize in out and better.beats(prize),
        Why.DRIVES_OUT: lambda: not led and spent(),
        Why.KEEPS_CATCHER: lambda: prize in out and worse.beats(prize),
        Why.KEEPS_GUARD: lambda: (
            each.cards[0] in hand
            and (each.cards[0].beats(worse) or all(map(worse.beats, each.cards)))
            and threaten(each.cards[1:], each.cards[0])
        ),
        Why.KEEPS_WINNER: lambda: (
            each.lines[0][-2:].count(worse)
            if each.lines
            else not any(card.beats(worse) for card in out)
        ),
        Why.KEEPS_STRENGTH: lambda: (
            taker(each.lines[0], worse) == me
            if each.lines
            else worse.thirds and prize.suit == worse.suit
        ),
        Why.KEEPS_LENGTH: lambda: (
            follows(worse).suit != worse.suit if each.lines else length(worse) >= 3
        ),
        Why.WEARS_DOWN: lambda: prize is None and not led and length(better) >= 3,
        Why.SAVES_CARD: lambda: prize in hand,
        Why.WINS_CARD: lambda: prize in out or prize == led,
        Why.LAST_TRICK_ODDS: lambda: each.cause and prize is None,
        Why.TAKES_MORE: lambda: each.thirds[0] > each.thirds[1],
        Why.RUNS_SUIT: lambda: not led and taker(each.lines[0], better) == me,
        Why.PASSES_LEAD: lambda: taker(each.lines[0], better) != me == taker(each.lines[1], worse),
        Why.DARES_CAPTURE: lambda: (
            not led
            and threaten(each.cards, better)
            and taker(each.lines[0], better) == me != taker(each.lines[1], better)
            and Ending.of(deal.view(me)).after(better).after(each.cards[-1]).value(0)
            >= each.thirds[0]
        ),
        Why.LOST_ANYWAY: lambda: (
            all(taker(line, better) != me for line in each.lines)
            and taker(each.lines[0], worse) == me
        ),
        Why.LAST_TRICK: lambda: each.last_trick_forced,
        Why.WINS_DEAL: lambda: each.thirds[0] >= 18 > each.thirds[1],
        Why.NEAR_TIE: lambda: deal.monte and each.thirds[0] - each.thirds[1] < 0.4,
        Why.NO_DIFFERENCE: lambda: not deal.monte and each.thirds[0] == each.thirds[1],
        Why.SURER_WIN: lambda: each.values[0] != each.values[1],
    }
    theirs = [card for card in deal.hand(1 - me) if card.suit == better.suit]
    rules_of_thumb = {
        Why.ACE_SAFE: lambda: better.rank == "A" and wins(better),
        Why.SUIT_EXHAUSTED: lambda: len(theirs) <= 1,
        Why.FORCES_TOP: lambda: {c for c in theirs if c.beats(better)} <= {*each.principle.cards},
        Why.SPARE_WINNER: lambda: (
            wins(better)
            and any(card != better and card.suit == better.suit and wins(card) for card in hand)
        ),
    }
    assert {*checks, *rules_of_thumb} == set(Why)
    assert not each.last_trick_forced or takes_last_trick(deal.play(better), me)
    assert not each.principle or rules_of_thumb[each.principle.why]()
    return bool(checks[each.why]())


def test_every_reason_given_is_true(cases):
    for deal, each in comparisons(cases):
        assert is_true(each, deal), (each, deal.deck, deal.plays)


@pytest.mark.slow
def test_every_kind_of_reason_is_given():
    given = (part for _, each in comparisons(advice(16)) for part in (each, each.principle))
    assert {part.why for part in given if part} == set(Why)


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


def test_few_hints_give_only_reasons_that_are_as_true_of_an_error(cases):
    vague = [
        bool(unanswered(appraisal, list(hinted.reasons), errors))
        for _, appraisal, hinted, grades in cases
        if not appraisal.exact and (errors := [g.card for g in grades if g.is_error])
    ]
    assert sum(vague) < 0.12 * len(vague)


def test_an_endings_lines_are_legal_best_play_with_the_totals_that_are_promised(cases):
    for deal, each in comparisons(cases):
        for line, card, thirds in zip(
            each.lines or (), (each.better, each.worse), each.thirds, strict=False
        ):
            end = deal.play_all(line)
            assert (line[0], end.finished, end.thirds[deal.turn]) == (card, True, thirds)
            late = max(len(deal.plays) + 1, 34)
            assert best_thirds(end.rewound(late), deal.turn) == thirds


def test_everything_can_be_said_in_each_language(cases):
    said = {}
    try:
        for language in ("en", "it", "ar"):
            read_as(FixedReader(language, "arabic" if language == "ar" else "italian"))
            said[language] = [
                line
                for _, _, hinted, grades in cases
                for lines in (says.hint_lines(hinted), *map(says.card_lines, grades))
                for line in lines
            ]
    finally:
        read_as(FixedReader())
    assert all(line.endswith(".") and "None" not in line for line in said["en"])
    assert all(a != b != c != a for a, b, c in zip(*said.values(), strict=True))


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
