"""The networks, the book and the coach under drawn declarations."""

import numpy as np
import pytest
from hypothesis import given

from tests.batches import batch_of
from tests.coach.facts import is_true
from tests.positions import deals, played, position, reshuffled
from tressette_tui import ai
from tressette_tui.ai.knowledge import Knowledge
from tressette_tui.ai.network.batch import DealBatch
from tressette_tui.ai.network.features import features
from tressette_tui.ai.network.masks import masks_of
from tressette_tui.coach.hint import hint
from tressette_tui.coach.review import grade
from tressette_tui.engine import TRADITIONAL, Card, Deal, Rules
from tressette_tui.text import coach as says

DRAWN = Rules.at_home("drawn", calling_out=False)


@given(deals(max_plays=19, rules=[DRAWN]))
def test_a_batch_shows_what_the_engine_shows_and_a_view_gives_its_features(deal):
    view = deal.view(deal.turn)
    trained, seen = batch_of(deal), DealBatch.seen(view)
    assert np.array_equal(trained.shown[0], [masks_of(view.shown(seat)) for seat in (0, 1)])
    assert np.array_equal(features(seen, False).suits, features(trained, False).suits)
    held = sum(map(Knowledge(view).chance, view.out))
    assert held == pytest.approx(view.other_count)


def test_a_batchs_bonus_is_the_mean_over_the_cards_that_could_be_drawn():
    deal = position("Ad Ac 2d 3s 3b 3c 4d", "2s 2b 5d", rules=DRAWN)
    after = [
        Deal((*deal.deck[:20], *deal.monte[cut:], *deal.monte[:cut]), DRAWN).play_all(["4d", "5d"])
        for cut in range(20)
    ]
    drawn = [[sum(d.points * d.trick for d in a.declarations(s)) for s in (0, 1)] for a in after]
    assert batch_of(after[0]).bonus[0] == pytest.approx(np.mean(drawn, 0))


def two_aces(rules):
    first, second = "4d 5d 6d 4s 5s 6s 4c 5c 4b 5b", "Ad 7d Ac 7s Js 6c 7c 6b 7b Jb"
    return position(first, second, rules=rules).play("4d")


@pytest.mark.parametrize("level", ["heuristic", "expert", "book", "master"])
def test_two_aces_are_kept_for_a_third(level):
    cards = [ai.opponent(level)(two_aces(rules).view(1)).card for rules in (TRADITIONAL, DRAWN)]
    assert cards == ["Ad", "7d"]


def test_the_coach_says_why():
    view = two_aces(DRAWN).view(1)
    assert says.hint_line(hint(view)).endswith("one draw can make your asso a declaration.")
    graded = grade(view, Card("Ad"))
    assert graded.is_error and graded.reason == "keeps-pair"
    assert "one draw can make them a declaration" in says.what_about(graded)[-1]


@pytest.mark.parametrize("number", range(12))
def test_a_hint_is_true_and_reads_no_hidden_card(number):
    deal = played(number, number + 4, DRAWN)
    advice = hint(deal.view(deal.turn))
    assert is_true(says.hint_line(advice), deal) and says.hint_detail(advice)
    assert reshuffled(deal, deal.turn).view(deal.turn) == advice.view
