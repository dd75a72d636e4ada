import random

import pytest

from tressette_tui.arena.contest import Contest
from tressette_tui.arena.tally import Tally
from tressette_tui.engine import STANDARD, TRADITIONAL, Result


def tally_of(*decks):
    """Each deck is the first bot's thirds from seat 0 and from seat 1."""
    tally = Tally()
    for first, second in decks:
        tally.add([Result(STANDARD, (first, 35 - first)), Result(STANDARD, (35 - second, second))])
    return tally


def test_the_score_follows_each_bot_from_seat_to_seat():
    tally = tally_of((20, 25), (30, 9))
    assert (tally.deals, tally.wins, tally.ties, tally.win_rate) == (4, [3, 1], 0, 0.75)
    assert tally.mean_thirds == [21, 14]
    assert tally.mean_points == pytest.approx([7, 14 / 3])
    assert tally.margin == pytest.approx(7 / 3)


def test_traditional_points_are_whole_with_declarations_and_a_tie_is_half_a_win():
    tally = Tally()
    tally.add([Result(TRADITIONAL, (22, 13), (0, 3)), Result(TRADITIONAL, (10, 25))])
    assert (tally.wins, tally.ties, tally.win_rate) == ([1, 0], 1, 0.75)
    assert tally.mean_points == [7.5, 5]


def test_decks_that_the_cards_decide_give_a_narrower_interval_than_decks_won_twice():
    split = tally_of(*[(25, 10)] * 100).win_rate_interval
    swept = tally_of(*[(25, 25), (10, 10)] * 50).win_rate_interval
    assert split == pytest.approx((0.4815, 0.5185), abs=1e-4)
    assert swept == pytest.approx((0.4038, 0.5962), abs=1e-4)


def test_a_clean_sweep_is_not_called_certain():
    assert tally_of(*[(25, 25)] * 10).win_rate_interval == pytest.approx((0.679, 1), abs=1e-3)


def test_the_margin_has_students_interval_from_ten_decks():
    decks = [(19, 19), (22, 22)] * 5  # margins of 1 and 3: a standard error of 1/3
    assert tally_of(*decks[:9]).margin_interval is None
    assert tally_of(*decks).margin_interval == pytest.approx((1.246, 2.754), abs=0.002)


def test_the_intervals_cover_the_truth_about_19_times_in_20():
    rng, runs, covered = random.Random(0), 400, [0, 0]
    for _ in range(runs):
        lucks = [rng.randint(-6, 6) for _ in range(40)]
        tally = tally_of(*((rng.randint(14, 21) + x, rng.randint(14, 21) - x) for x in lucks))
        covered[0] += tally.win_rate_interval[0] <= 0.5 <= tally.win_rate_interval[1]
        covered[1] += tally.margin_interval[0] <= 0 <= tally.margin_interval[1]
    assert all(0.92 <= count / runs < 1 for count in covered)


def test_nearby_seeds_have_no_decks_in_common():
    names = ("random", "random")
    assert len({Contest(names, 50, seed).number(n) for seed in (0, 1) for n in range(50)}) == 100
