"""What a record, an unseen result and the deal of the day do to the person's own game."""

from contextlib import closing
from datetime import date

from tests.positions import played
from tests.sittings import OpenSitting, play, window
from tressette_tui.engine import Record, read_records, write_record
from tressette_tui.game import StartOptions
from tressette_tui.game.actions import Concede
from tressette_tui.storage import Store

DAY = date(2027, 3, 1)


def test_a_record_leaves_no_trace_when_only_the_computer_plays_in_it():
    with window(number=3) as sitting:
        play(sitting, 6)
    with closing(Store.open()) as store:
        play(OpenSitting(store, record=Record(played(7, 1), 0)), 1)
    with window() as sitting:
        assert (sitting.number, len(sitting.deal.plays), sitting.store.count()) == (3, 6, 1)


def test_a_decided_record_that_was_only_looked_at_is_not_played_out():
    with closing(Store.open()) as store:
        sitting = OpenSitting(store, record=Record(played(7, 38), played(7, 38).turn))
        assert sitting.seat.state.decided is not None
        sitting.next_deal()
        assert store.last_finished() is None


def test_a_result_that_was_passed_over_does_not_displace_the_next_game():
    for number, cards in ((1, 40), (2, 10)):
        with closing(Store.open()) as store:
            play(OpenSitting(store, StartOptions(number=number)), cards)
    with window() as sitting:
        assert (sitting.number, len(sitting.deal.plays)) == (2, 10)


def test_a_new_game_after_the_deal_of_the_day_would_leave_the_one_that_waits():
    with window(number=3) as sitting:
        own = play(sitting, 6).view
        sitting.play_daily(DAY)
        assert play(sitting).left_by_new_game.view == own


def test_a_decided_deal_of_the_day_resumes_where_it_was_left():
    with window() as sitting:
        sitting.play_daily(DAY)
        while sitting.seat.state.decided is None:
            play(sitting, 1)
        plays = sitting.deal.plays
        sitting.new_game()
        assert (sitting.play_daily(DAY), sitting.deal.plays) == (True, plays)


def test_a_choice_during_the_deal_of_the_day_reaches_an_untouched_game_that_waits():
    with window() as sitting:
        sitting.play_daily(DAY)
        play(sitting).choose("opponent", "master")
        sitting.next_deal()
        assert sitting.terms.opponent == "master"


def test_conceding_cannot_keep_the_opponent_from_declaring():
    with window(number=2, rules_name="traditional") as sitting:
        sitting.seat.act(Concede())
        assert sitting.seat.state.record is None
        play(sitting, 1).seat.act(Concede())
        assert sitting.record.result.points == (0, 14)


def test_a_record_keeps_the_strength_that_sparring_had():
    with window(opponent="sparring") as sitting:
        assert read_records(write_record(sitting.record))[0].opponent == "sparring:8.2"
