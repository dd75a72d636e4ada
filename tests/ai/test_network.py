import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import example, given

from tests.batches import batch_of
from tests.positions import deals, played, position
from tressette_tui import ai
from tressette_tui.ai.knowledge import Knowledge
from tressette_tui.ai.network.batch import DealBatch
from tressette_tui.ai.network.features import features
from tressette_tui.ai.network.lookahead import imagine
from tressette_tui.ai.network.masks import CARDS, COUNT, masks_of, spread
from tressette_tui.ai.network.networks import SHIPPED, shipped
from tressette_tui.engine import TRADITIONAL, Deal

openings = deals(max_plays=19)
DECLARING = position(first="Ad Ac As 4b", second="3b 2b Ab 3d 3c", rules=TRADITIONAL)


def named(truths):
    return {card for card, true in zip(CARDS, truths, strict=True) if true}


def same(first, second):
    return all(np.array_equal(a, b) for a, b in zip(first, second, strict=True))


@given(openings)
@example(DECLARING)
@example(DECLARING.play("4b"))
def test_the_table_follows_the_engine(deal):
    seen = batch_of(deal)
    assert (seen.turn[0], tuple(seen.thirds[0])) == (deal.turn, deal.thirds)
    assert named(spread(seen.monte[0])) == set(deal.monte)
    for seat in (0, 1):
        assert named(spread(seen.hands[0, seat])) == set(deal.hand(seat))
        assert named(spread(seen.shown[0, seat])) == set(deal.view(1 - seat).shown(seat))
    assert (COUNT[seen.hands & ~seen.shown] <= seen.room).all()


@given(openings)
@example(DECLARING)
@example(DECLARING.play("4b"))
def test_a_view_gives_the_features_that_training_gave(deal):
    trained, seen = batch_of(deal), DealBatch.seen(deal.view(deal.turn))
    assert same(features(seen, all_seeing=False), features(trained, all_seeing=False))
    assert np.array_equal(seen.choices(), trained.choices())
    # Had the look-ahead imagined the true hands, the critic too would read the same.
    seen.hands, seen.monte = trained.hands.copy(), trained.monte.copy()
    first = np.zeros(1, int), trained.choices().argmax(1)
    assert same(features(seen.after(*first), True), features(trained.after(*first), True))


@given(openings)
def test_the_choices_are_the_legal_cards_without_their_equal_neighbours(deal):
    view = deal.view(deal.turn)
    live, shown = {*view.hand, *view.out, view.led}, view.shown(view.seat)

    def stands_for_itself(card):
        lower = [other for other in live if other and card.beats(other)]
        below = max(lower, key=lambda other: other.strength, default=None)
        return not (
            below in view.hand
            and below.thirds == card.thirds
            and (below.strength > 7) == (card.strength > 7)
            and (below in shown) == (card in shown)
        )

    assert named(batch_of(deal).choices()[0]) == set(filter(stands_for_itself, view.legal))


@given(openings)
def test_every_imagined_hand_fits_the_view(deal):
    view, other = deal.view(deal.turn), 1 - deal.turn
    seen, known = DealBatch.seen(view), Knowledge(view)
    worlds = imagine(seen, view.seat, np.zeros(40), 30, np.random.default_rng(0))
    assert (worlds.hands[:, view.seat] == masks_of(view.hand)).all()
    for hand, monte in zip(worlds.hands[:, other], worlds.monte, strict=True):
        held, rest = named(spread(hand)), named(spread(monte))
        assert (len(held), len(rest)) == (view.other_count, view.monte_count)
        assert held | rest == set(view.out)
        assert held >= set(view.shown(other))
        assert all(known.chance(card) > 0 for card in held)


def test_imagined_hands_follow_the_odds():
    view = played(3, 0).view(0)
    likely, unlikely = (CARDS.index(card) for card in view.out[:2])
    odds = np.zeros(40)
    odds[[likely, unlikely]] = 3, -3
    worlds = imagine(DealBatch.seen(view), 0, odds, 200, np.random.default_rng(0))
    shares = spread(worlds.hands[:, 1]).mean(0)
    assert shares[likely] > 0.8
    assert shares[unlikely] < 0.1


def test_the_names_of_the_suits_do_not_matter():
    deal, swap = played(5, 9), str.maketrans("dcsb", "csbd")
    twin = Deal(tuple(card.translate(swap) for card in deal.deck))
    twin = twin.play_all(card.translate(swap) for card in deal.plays)
    assert shipped().judge(batch_of(twin)) == pytest.approx(shipped().judge(batch_of(deal)), 1e-3)


@pytest.mark.parametrize(
    ("led", "second", "expected"),
    [("Kd", "Ad 4d", "Ad"), ("Ad", "2d 4d", "2d"), ("3d", "Ad 4d", "4d")],
)
def test_the_master_makes_the_plain_replies(led, second, expected):
    deal = position(first=led, second=second).play(led)
    assert ai.opponent("master")(deal.view(1)).card == expected


def test_the_weights_are_small_plain_arrays():
    assert SHIPPED.stat().st_size < 2_000_000
    with np.load(SHIPPED, allow_pickle=False) as weights:
        assert all(np.isfinite(array).all() for array in weights.values())


def python(code):
    env = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
    return subprocess.check_output([sys.executable, "-c", code], text=True, env=env).strip()


def test_only_the_master_and_the_advice_import_numpy():
    code = (
        "import sys, tressette_tui.ai.expert, tressette_tui.text.coach,"
        " tressette_tui.text.coach; print('numpy' in sys.modules)"
    )
    assert python(code) == "False"


@pytest.mark.parametrize("module", ["ai.master", "coach.hint", "cli.review"])
def test_the_networks_start_no_threads_and_need_no_torch(module):
    code = (
        "import sys, psutil; count = psutil.Process().num_threads; before = count();"
        f"import tressette_tui.{module}; print(count() - before, 'torch' in sys.modules)"
    )
    assert python(code) == "0 False"
