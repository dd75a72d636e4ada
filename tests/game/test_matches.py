from itertools import count

import pytest

from tests.positions import played
from tests.sittings import new_game, play, window
from tressette_tui.engine import Record
from tressette_tui.game import sitting as module
from tressette_tui.game.actions import Hint


@pytest.fixture(autouse=True)
def numbers_in_order(monkeypatch):
    monkeypatch.setattr(module, "_new_number", count(100).__next__)


def play_match(sitting):
    """Gives the person's points and the opponent's, added up deal by deal."""
    mine = theirs = 0
    while True:
        points = play(sitting).deal.result.points
        mine, theirs = mine + points[sitting.view.seat], theirs + points[1 - sitting.view.seat]
        if sitting.match.winner is not None:
            return mine, theirs
        seat = sitting.view.seat
        sitting.next_deal()
        assert sitting.view.seat == 1 - seat


@pytest.mark.parametrize("seat", [0, 1])
def test_a_match_is_played_to_its_target_and_counted_as_one(seat):
    with window(target=31, seat=seat) as sitting:
        mine, theirs = play_match(sitting)
        match, player = sitting.match, sitting.player
        assert (match.points[player], match.points[1 - player]) == (mine, theirs)
        assert max(mine, theirs) >= 31
        [standing] = sitting.store.standings()
        assert (standing.matches_won, standing.matches_lost) == (mine > theirs, mine < theirs)
        assert standing.counted == len(match.results)
        stored = sitting.store.match(sitting.store.deals()[0].match_id)
        assert (stored.match, stored.player) == (match, player)
        assert not sitting.take_up(1)
        sitting.next_deal()
        assert (sitting.match.results, sitting.match.target) == ((), 31)


def test_a_match_with_a_hint_is_counted_apart():
    with window(target=21) as sitting:
        sitting.seat.act(Hint())
        play_match(sitting)
        [standing] = sitting.store.standings()
        assert (standing.matches_won + standing.matches_lost, standing.matches_assisted) == (0, 1)


def test_a_match_resumes_between_two_deals_and_inside_one():
    with window(target=51, seat=1) as left:
        play(left)
    with window() as sitting:
        assert (sitting.deal, sitting.match, sitting.player) == (left.deal, left.match, 1)
        sitting.next_deal()
        deal = play(sitting, 3).deal
    with window() as sitting:
        assert (sitting.deal, sitting.view.seat, sitting.match) == (deal, 0, left.match)


def test_a_finished_match_is_not_resumed():
    with window(target=21) as sitting:
        play_match(sitting)
    with window() as sitting:
        assert sitting.match is None and not sitting.deal.plays


def test_the_seed_of_a_matchs_finished_deal_deals_it_again():
    with window(target=51, number=7) as sitting:
        play(sitting)
    with window(number=7) as sitting:
        assert sitting.assisted and sitting.deal.plays == ()


@pytest.mark.parametrize("restart_after", [None, 0, 9, 40])
def test_a_deal_played_again_leaves_the_match_alone(restart_after):
    with window(target=51) as sitting:
        match = play(sitting).match
        sitting.play_again(sitting.record, other_seat=True)
        assert sitting.match is None
        if restart_after is None:
            play(sitting).next_deal()
        else:
            play(sitting, restart_after)
    with window() as sitting:
        if restart_after is not None:
            assert sitting.seat.state.extra == (restart_after < 40)
            play(sitting).next_deal()
        assert (sitting.match, sitting.view.seat, sitting.deal.plays) == (match, 1, ())
        assert not sitting.assisted


def test_a_new_game_during_a_replay_leaves_the_match_in_the_history():
    with window(target=51) as sitting:
        match = play(sitting).match
        sitting.play_again(sitting.record)
        new_game(sitting, rules="standard")
        play(sitting)
    with window() as sitting:
        assert not sitting.deal.plays
        assert sitting.take_up(1) and sitting.match == match and not sitting.deal.plays


def test_the_match_behind_a_replay_can_be_taken_up():
    with window(target=51) as sitting:
        deal = play(sitting, 5).deal
        sitting.play_again(Record(played(1)))
        assert sitting.take_up(1) and sitting.deal == deal
        assert sitting.store.count() == 1


def test_leaving_a_match_does_not_redeal_its_untouched_deal():
    with window(target=51) as sitting:
        play(sitting).next_deal()
        deal = sitting.deal
        new_game(sitting, rules="standard")
        assert sitting.store.standings()[0].matches_lost == 0
        assert sitting.take_up(1) and sitting.deal == deal
