"""Each reason is checked against the real deal, with the cards that the coach could not see."""

import random
from collections import Counter

import pytest

from tests.positions import ALL_RULES, reshuffled
from tressette_tui import ai
from tressette_tui.ai.ending import Ending
from tressette_tui.ai.knowledge import Knowledge
from tressette_tui.ai.network import forecast
from tressette_tui.coach import traits
from tressette_tui.coach.appraisal import appraise
from tressette_tui.coach.explain import why_best, why_worse
from tressette_tui.coach.reasons import Why
from tressette_tui.engine import Deal

FAULTS = {Why.ACE_EXPOSED, Why.TOP_SPENT, Why.GIVES_THIRDS, Why.UNGUARDS}


def values(deal):
    return Ending.of(deal.view(deal.turn)).values()


def last_trick_winners(deal):
    if deal.finished:
        return {deal.tricks[-1].winner}
    thirds = values(deal)
    best = [card for card in thirds if thirds[card] == max(thirds.values())]
    return {seat for card in best for seat in last_trick_winners(deal.play(card))}


def all_equal(deal):
    if not deal.monte_count:
        return len(set(values(deal).values())) == 1
    live = [*deal.hand(1 - deal.turn), *deal.monte, *deal.plays[len(deal.tricks) * 2 :]]
    kinds = {(card.suit, card.thirds, sum(map(card.beats, live))) for card in deal.legal}
    return len(kinds) == 1


def ran_out(deal, suit):
    other = 1 - deal.turn
    failed = [t for t in deal.tricks if t.lead.suit == suit != t.card_of(other).suit]
    return bool(failed) and len(deal.drawn(other)[failed[-1].number - 1 :]) <= 1


def is_true(reason, deal):
    """The sentences of `Why`, said again in terms of what the engine then does."""
    card, *others = reason.cards
    me, suit, ace = deal.turn, reason.suit, "A" + reason.suit
    after, theirs = deal.play(card), deal.hand(1 - me)
    ends = [after] if deal.led else [after.play(reply) for reply in after.legal]
    tricks = [end.tricks[-1] for end in ends]
    wins = all(trick.winner == me for trick in tricks)
    catches = wins and all(trick.card_of(1 - me) == ace for trick in tricks)
    takers = [held for held in deal.legal if deal.led and deal.play(held).turn == me]
    lengths = Counter(held.suit for held in deal.hand(me))
    out = {*theirs, *deal.monte}
    checks = {
        Why.ONLY_CARD: lambda: deal.legal == (card,),
        Why.ALL_EQUAL: lambda: all_equal(deal),
        Why.CATCHES_ACE: lambda: catches,
        Why.ACE_HOME: lambda: deal.led and wins and card.thirds == 3,
        Why.FIGURE_HOME: lambda: deal.led and wins and card.rank in "JQK",
        Why.TAKES_TRICK: lambda: card == min(takers, key=lambda held: held.strength),
        Why.KEEPS_TOP: lambda: (
            deal.led.rank != "A"
            and others
            and all(top.rank in "32" and top in takers and top in after.hand(me) for top in others)
        ),
        Why.LEAVES_LEAD: lambda: takers and after.turn != me,
        Why.WEAKEST: lambda: (
            deal.led and not takers and all(held.strength >= card.strength for held in deal.legal)
        ),
        Why.WORTHLESS: lambda: card.rank in "4567",
        Why.ACE_SAFE: lambda: card == ace and wins and not {"3" + suit, "2" + suit} & set(theirs),
        Why.SUIT_EXHAUSTED: lambda: not deal.led and ran_out(deal, suit),
        Why.SURE_WINNER: lambda: not deal.led and wins,
        Why.FORCES_TOP: lambda: (
            not deal.led
            and others
            and all(top.rank in "32A" and top in out for top in others)
            and all(trick.winner == me or trick.reply in others for trick in tricks)
        ),
        Why.LONG_SUIT: lambda: not deal.led and lengths[suit] == max(lengths.values()),
        Why.LAST_TRICK: lambda: last_trick_winners(after) == {me},
        Why.WINS_DEAL: lambda: values(deal)[card] >= 18 > min(values(deal).values()),
        Why.ACE_EXPOSED: lambda: (
            not deal.led
            and card == ace
            and others
            and all(t in out and t.beats(ace) for t in others)
        ),
        Why.TOP_SPENT: lambda: card.rank in "32" and (not catches or deal.monte_count),
        Why.GIVES_THIRDS: lambda: deal.led and not wins and card.thirds,
        Why.UNGUARDS: lambda: (
            [held for held in deal.hand(me) if held.suit == suit and held != card] == others
            and any(higher.beats(others[0]) for higher in out)
        ),
    }
    return card.suit == suit and bool(checks[reason.why]())


def positions(count):
    """Plausible play with some wild cards, under every rule set."""
    for number in range(count):
        deal, rng = Deal.numbered(number, ALL_RULES[number % 4 % 3]), random.Random(number)
        while not deal.finished:
            yield deal
            sound = ai.opponent("heuristic")(deal.view(deal.turn)).card
            deal = deal.play(sound if rng.random() < 0.7 else rng.choice(deal.legal))


@pytest.fixture(scope="module")
def advice():
    """Each position, with its best card's reason and those of its worse cards."""
    found = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(forecast, "_WORLDS", 16)
        for deal in positions(16):
            view = deal.view(deal.turn)
            appraisal = appraise(view)
            worse = filter(appraisal.is_worse, view.legal)
            errors = {card: why_worse(view, appraisal, card) for card in worse}
            found.append((deal, appraisal.best, why_best(view, appraisal), errors))
    return found


def test_every_reason_given_is_true_and_every_kind_is_given(advice):
    given = set()
    for deal, _, merit, errors in advice:
        for reason in filter(None, {merit, *errors.values()}):
            assert is_true(reason, deal), (reason, deal.deck, deal.plays)
            given.add(reason.why)
    assert given == set(Why)


def test_every_trait_of_every_card_is_true_however_the_hidden_cards_lie():
    for index, deal in enumerate(positions(12)):
        known = Knowledge(deal.view(deal.turn))
        if index % 5 == 0:
            deal = reshuffled(deal, deal.turn)
        for card in deal.legal:
            for reason in (*traits.merits(known, card), *traits.drawbacks(known, card)):
                assert is_true(reason, deal), (reason, deal.deck, deal.plays)


def test_a_hint_gives_a_merit_of_its_card_that_another_card_lacks(advice):
    for deal, best, reason, _ in advice:
        if reason and reason.why not in (Why.ONLY_CARD, Why.ALL_EQUAL):
            known = Knowledge(deal.view(deal.turn))
            kinds = [{merit.why for merit in traits.merits(known, card)} for card in deal.legal]
            assert reason.cards[0] == best
            assert reason.why not in FAULTS | set.intersection(*kinds)


def test_an_error_gets_its_own_fault_or_a_merit_of_the_better_card(advice):
    for deal, best, _, errors in advice:
        known = Knowledge(deal.view(deal.turn))
        for card, reason in errors.items():
            if reason:
                fault = reason.why in FAULTS
                shared = traits.drawbacks(known, best) if fault else traits.merits(known, card)
                assert reason.cards[0] == (card if fault else best)
                assert reason.why not in {other.why for other in shared}


def test_most_hints_and_most_errors_have_a_reason(advice):
    hints = [reason for deal, _, reason, _ in advice if len(deal.legal) > 1]
    errors = [reason for *_, errors in advice for reason in errors.values()]
    assert hints.count(None) < 0.25 * len(hints)
    assert errors.count(None) < 0.3 * len(errors)
