import shutil

import numpy as np
import pytest
from hypothesis import given, settings

from tests.batches import batch_of
from tests.positions import deals
from tressette_tui.ai import ending_search
from tressette_tui.ai.network.masks import NUMBER, THIRDS, masks_of
from tressette_tui.training import solver

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")


@given(deals(min_plays=20, max_plays=38))
def test_the_compiled_solver_equals_the_python_one_from_any_guess(deal):
    deal = deal.rewound(len(deal.plays) // 2 * 2)
    hands = deal.hand(deal.turn), deal.hand(1 - deal.turn)
    masks = (np.array([masks_of(hand)] * 3) for hand in hands)
    taken = solver.leader_takes(*masks, np.array([-5, 9, 99]))
    assert list(taken) == [ending_search.leader_takes(*hands, guess=9)] * 3


@settings(max_examples=15)
@given(deals(min_plays=20, max_plays=20))
def test_the_reward_is_the_win_and_the_lead_in_each_rule_sets_points(deal):
    seat = deal.turn
    mine = deal.thirds[seat] + ending_search.leader_takes(deal.hand(seat), deal.hand(1 - seat), 9)
    first, second = (mine, 35 - mine) if seat == 0 else (35 - mine, mine)
    lead = first // 3 - second // 3 if deal.rules.whole_points else (first - second) / 3
    outcome = solver.exact_outcomes(batch_of(deal), np.zeros(1))[0]
    assert list(outcome) == pytest.approx([1 if first > second else -1, lead])


@settings(max_examples=15)
@given(deals(min_plays=20, max_plays=20))
def test_the_fates_are_those_of_a_best_line(deal):
    _, lead, *fates = solver.exact_outcomes(batch_of(deal), np.zeros(1), fates=True)[0]
    assert set(fates) <= {-1, 1}
    for trick in deal.tricks:
        assert fates[NUMBER[trick.lead]] == fates[NUMBER[trick.reply]] == 1 - 2 * trick.winner
    first = int((35 + np.dot(fates, [*THIRDS, 3])) // 2)
    in_points = first // 3 - (35 - first) // 3
    assert lead == pytest.approx(in_points if deal.rules.whole_points else (2 * first - 35) / 3)
