import sys
from concurrent.futures import ThreadPoolExecutor
from statistics import mean

import pytest
from hypothesis import example, given

from tests.minimax import best_thirds
from tests.positions import deals, played
from tressette_tui import ai
from tressette_tui.ai import ending, ending_search
from tressette_tui.ai.ending import Ending
from tressette_tui.engine import Card


def cards(text):
    return tuple(map(Card, text.split()))


def values(deal):
    return Ending.of(deal.view(deal.turn)).values()


@given(deals(min_plays=32))
@example(played(2, 30))
def test_the_solver_equals_plain_minimax(deal):
    assert values(deal) == {card: best_thirds(deal.play(card), deal.turn) for card in deal.legal}


@pytest.mark.parametrize("name", ["expert", "master"])
@pytest.mark.parametrize("number", range(4))
def test_a_whole_ending_goes_as_the_solver_foresaw(name, number):
    deal = played(number, 20)
    seat, foreseen = deal.turn, max(values(deal).values())
    while not deal.finished:
        deal = deal.play(ai.opponent(name)(deal.view(deal.turn)).card)
    assert deal.thirds[seat] == foreseen


@given(deals(min_plays=32, max_plays=37))
def test_among_equal_cards_it_leaves_the_most_room_to_go_wrong(deal):
    seat = deal.turn

    def promise(card):
        after = deal.play(card)
        value = best_thirds(after, seat)
        if after.turn == seat:
            return value, value
        return value, mean(best_thirds(after.play(reply), seat) for reply in after.legal)

    assert promise(ending.choose(deal.view(seat)).card) == max(map(promise, deal.legal))


def test_the_last_trick_goes_with_its_three_thirds_to_a_follower_who_takes_it():
    assert Ending(cards("5d"), (), 10, True, Card("4d")).values() == {"5d": 13}
    assert Ending(cards("3c"), (), 10, True, Card("4d")).values() == {"3c": 10}


def test_it_holds_back_a_winner_to_take_the_last_trick():
    position = Ending(cards("3d 4c"), cards("4d 5c"), 0, True, None)
    assert position.values() == {"3d": 1, "4c": 4}


def test_there_is_no_ending_while_the_monte_lasts():
    with pytest.raises(ValueError, match="monte"):
        values(played(1, 19))


def test_the_solver_forgets_rather_than_grows(monkeypatch):
    positions = [played(number, 28) for number in range(40)]
    ending_search.BOUNDS.clear()
    expected = list(map(values, positions))
    unbounded = len(ending_search.BOUNDS)
    monkeypatch.setattr(ending_search, "MOST_BOUNDS", 50)
    assert list(map(values, positions)) == expected
    assert len(ending_search.BOUNDS) < unbounded / 5


def test_threads_that_share_and_clear_the_bounds_get_the_same_values(monkeypatch):
    positions = [played(number // 2, 26) for number in range(24)]
    expected = list(map(values, positions))
    monkeypatch.setattr(ending_search, "MOST_BOUNDS", 200)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(3) as pool:
            assert list(pool.map(values, positions)) == expected
    finally:
        sys.setswitchinterval(interval)


@given(deals(max_plays=19))
def test_the_expert_opens_like_the_heuristic(deal):
    view = deal.view(deal.turn)
    assert ai.opponent("expert")(view) == ai.opponent("heuristic")(view)
