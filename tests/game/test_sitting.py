import time

import pytest

from tests.positions import played
from tests.sittings import OpenSitting, new_game, play, window
from tressette_tui.ai import DEFAULT_LEVEL
from tressette_tui.engine import STANDARD, TRADITIONAL, Deal, IllegalCard, Record, Rules
from tressette_tui.game import StartOptions, Terms
from tressette_tui.game.actions import Hint, Undo
from tressette_tui.storage import Store


def terms(opponent=DEFAULT_LEVEL, rules=STANDARD, target=21):
    return Terms(rules, target, opponent)


def test_a_seed_deals_that_number_with_the_person_first_unless_told():
    with window(number=7) as sitting:
        assert (sitting.deal, sitting.number, sitting.view.seat) == (Deal.numbered(7), 7, 0)
        assert sitting.view.legal and sitting.match is None
    with window(number=8) as sitting:
        assert sitting.view.seat == 0
    with window(number=9, seat=1) as sitting:
        assert sitting.view == Deal.numbered(9).view(1)
        assert not sitting.view.legal


def test_each_card_is_saved_before_play_returns():
    with window(number=7) as sitting:
        for _ in range(5):
            play(sitting, 1)
            assert Store.snapshot().deal(sitting.id).deal == sitting.deal


def test_a_refused_card_changes_nothing():
    with window(number=7) as sitting:
        before = sitting.store.deals()
        with pytest.raises(IllegalCard):
            sitting.play(sitting.deal.hand(1)[0])
        assert (sitting.deal, sitting.store.deals()) == (Deal.numbered(7), before)


@pytest.mark.parametrize("seat", [0, 1])
def test_undo_goes_back_to_each_of_the_persons_turns(seat):
    with window(number=7, seat=seat) as sitting:
        turns = []
        for _ in range(39):
            turns += [sitting.deal] * bool(sitting.view.legal)
            play(sitting, 1)
        while turns:
            assert Undo() in sitting.seat.state.actions
            sitting.seat.act(Undo())
            assert sitting.deal == turns.pop()
        assert Undo() not in sitting.seat.state.actions
    with window() as again:
        assert (again.deal, again.assisted) == (sitting.deal, True)


def test_a_finished_deal_cannot_be_undone_or_become_assisted():
    with window() as sitting:
        play(sitting)
        sitting.seat.act(Undo())
        sitting.seat.act(Hint())
        assert sitting.deal.finished and not sitting.assisted


def test_a_deal_with_a_hint_is_counted_apart():
    with window() as sitting:
        sitting.seat.act(Hint())
    with window() as sitting:
        [standing] = play(sitting).store.standings()
        assert (standing.counted, standing.assisted) == (0, 1)


def test_the_first_lead_alternates_within_and_across_runs():
    seats = []
    for _ in range(2):
        with window() as sitting:
            for _ in range(2):
                seats.append(sitting.view.seat)
                play(sitting).next_deal()
            seats.append(play(sitting).view.seat)
    assert seats == [0, 1, 0, 1, 0, 1]


def test_the_tally_outlives_a_restart_but_not_a_long_break(monkeypatch):
    with window(number=7) as sitting:
        won = 0
        for _ in range(4):
            won += play(sitting).deal.thirds[sitting.view.seat] >= 18
            sitting.next_deal()
        assert sitting.seat.state.tally == (won, 4 - won)
    with window() as sitting:
        assert sitting.seat.state.tally == (won, 4 - won)
    tomorrow = time.time() + 24 * 3600
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    with window() as sitting:
        assert sitting.seat.state.tally == (0, 0)


UNFINISHED = {"number": 7, "seat": 1, "opponent": "expert", "target": 31}


@pytest.mark.parametrize(
    "flags",
    [{}, {"number": 7}, {"rules_name": "traditional"}, {"declarations": "dealt"}, UNFINISHED],
    ids=str,
)
def test_an_unfinished_deal_resumes_with_its_own_opponent_and_rules(flags):
    with window(**UNFINISHED) as left:
        play(left, 7)
    with window(**flags) as sitting:
        assert (sitting.deal, sitting.view.seat, sitting.number) == (left.deal, 1, 7)
        assert sitting.terms == terms("expert", TRADITIONAL, 31)
        assert not sitting.assisted and sitting.store.count() == 1


@pytest.mark.parametrize(
    ("flags", "setup"),
    [
        ({"new": True}, terms()),
        ({"number": 8}, terms()),
        ({"seat": 0}, terms()),
        ({"opponent": "master"}, terms("master")),
        ({"rules_name": "standard"}, terms()),
        ({"target": 21}, terms(rules=TRADITIONAL)),
        ({"declarations": "off"}, terms(rules=Rules(traditional=True))),
    ],
    ids=str,
)
def test_a_flag_that_asks_for_something_else_leaves_the_deal_in_the_history(flags, setup):
    with window(**UNFINISHED) as left:
        id = play(left, 7).id
    with window(**flags) as sitting:
        assert (sitting.terms, sitting.deal.plays) == (setup, ())
        assert sitting.store.standings() == []
        assert sitting.take_up(id)
        assert (sitting.deal, sitting.terms.opponent) == (left.deal, "expert")


def test_a_flag_holds_for_its_run_and_no_longer():
    with window(opponent="master") as sitting:
        play(sitting).next_deal()
        assert sitting.terms.opponent == "master"
    with window() as sitting:
        sitting.choices.choose("opponent", "beginner")
        assert sitting.terms.opponent == "master"
        play(sitting).next_deal()
        assert sitting.terms.opponent == "beginner"


def test_flags_fill_in_from_what_was_chosen():
    chosen = {"opponent": "expert", "rules": "traditional", "declarations": "off", "target": "41"}
    with window() as sitting:
        new_game(sitting, **chosen)
    for flags, setup in [
        ({"rules_name": "traditional"}, terms("expert", Rules(traditional=True), 41)),
        ({"rules_name": "standard"}, terms("expert", STANDARD, 41)),
        ({"target": 51}, terms("expert", Rules(traditional=True), 51)),
    ]:
        with window(**flags) as sitting:
            assert sitting.next_terms == setup


def test_a_choice_beside_a_flag_does_not_make_the_flag_last():
    with window(rules_name="traditional") as sitting:
        sitting.choose("declarations", "off")
        assert sitting.terms.rules == Rules(traditional=True)
    with window() as sitting:
        assert sitting.next_terms.rules == STANDARD


def test_a_flag_holds_while_another_choice_is_changed_and_changed_back():
    with window(declarations="off") as sitting:
        sitting.choose("rules", "standard")
        sitting.choose("rules", "traditional")
        assert sitting.terms.rules == Rules(traditional=True)


def test_a_deck_is_assisted_after_a_hint_even_if_no_card_was_played():
    with window(number=7) as sitting:
        sitting.seat.act(Hint())
    with window(number=7, new=True) as sitting:
        assert sitting.assisted


@pytest.mark.parametrize("flags", [{}, {"target": 21}], ids=["a deal", "the end of a match"])
def test_a_result_that_was_never_shown_is_there_after_a_restart(flags):
    store = Store.in_memory()
    left = play(OpenSitting(store, StartOptions(**flags)))
    while left.match and left.match.winner is None:
        left.next_deal()
        play(left)
    sitting = OpenSitting(store)
    assert sitting.seat.state == left.seat.state
    sitting.result_seen()
    assert not OpenSitting(store).deal.plays


def test_a_result_that_the_first_release_left_on_a_phone_is_there_too():
    store = Store.in_memory()
    left = play(OpenSitting(store))
    store.remember("at-result", "yes")
    assert OpenSitting(store).deal == left.deal


def test_a_deal_left_for_another_is_not_resumed_unasked():
    with window() as sitting:
        new_game(play(sitting, 4), opponent="beginner")
        play(sitting).next_deal()
        assert sitting.terms.opponent == "beginner"
        play(sitting)
    with window() as sitting:
        assert [deal.played for deal in sitting.store.deals()] == [0, 40, 40, 4]


def test_an_untouched_deal_resumes_but_does_not_litter_the_history():
    with window(number=7, seat=1) as sitting:
        play(sitting, 1)
    with window() as again:
        assert again.deal == sitting.deal
        new_game(again, rules="traditional")
    with window(number=7) as again:
        assert again.store.count() == 1 and not again.assisted


@pytest.mark.parametrize("cards", [1, 40])
def test_a_deck_that_was_played_before_is_assisted(cards):
    with window(number=7) as sitting:
        play(sitting, cards).seat.act(Undo())
    with window(number=7, seat=1, target=21) as sitting:
        assert sitting.assisted


def test_a_deck_is_the_same_in_whatever_order_a_record_writes_its_hands():
    deal = Deal.numbered(7)
    with window() as sitting:
        sitting.play_on(Record(Deal(deal.hand(0) + deal.hand(1) + deal.monte)))
        play(sitting)
    with window(number=7) as sitting:
        assert sitting.assisted


def test_a_deal_becomes_assisted_if_its_deck_was_played_while_it_lay_in_the_history():
    with window(number=7) as sitting:
        id = play(sitting, 2).id
    with window(number=7, new=True) as sitting:
        assert play(sitting).take_up(id) and sitting.assisted


def test_only_an_unfinished_deal_can_be_taken_up():
    with window() as sitting:
        finished = play(sitting).id
        sitting.next_deal()
        deal = sitting.deal
        assert not sitting.take_up(finished) and not sitting.take_up(999)
        assert sitting.take_up(sitting.id) and sitting.deal == deal


@pytest.mark.parametrize("other_seat", [False, True])
def test_a_deal_played_again_leaves_the_record_of_wins_alone(other_seat):
    with window(number=7, seat=1, opponent="expert") as sitting:
        [before], tally = play(sitting).store.standings(), sitting.seat.state.tally
        sitting.play_again(sitting.record, other_seat)
        assert (sitting.deal, sitting.view.seat) == (Deal.numbered(7), 1 - other_seat)
        assert sitting.assisted and sitting.number == 7
        [after] = play(sitting).store.standings()
        assert (after.wins, after.losses, after.assisted) == (before.wins, before.losses, 1)
        assert sitting.seat.state.tally == tally
        sitting.next_deal()
        assert (sitting.view.seat, sitting.assisted) == (0, False)


def test_after_a_replay_the_interrupted_deal_comes_back():
    with window() as sitting:
        deal = play(sitting, 5).deal
        sitting.play_again(Record(played(1)))
        sitting.play_again(Record(played(2)))
        play(sitting).next_deal()
        assert (sitting.deal, sitting.store.count()) == (deal, 2)


@pytest.mark.parametrize(("name", "known"), [("Master", "master"), ("Nonna", "expert")])
def test_a_record_is_played_on_from_where_it_stops(name, known):
    record = Record(played(3, 9, TRADITIONAL), seat=1, opponent=name)
    with window(opponent="expert") as sitting:
        sitting.play_on(record)
    with window() as sitting:
        assert (sitting.deal, sitting.view.seat, sitting.terms.opponent) == (record.deal, 1, known)
        assert sitting.assisted and sitting.match is None and sitting.number is None


@pytest.mark.parametrize("cards", [9, 40])
def test_looking_at_an_opened_record_leaves_no_trace(cards):
    with window() as left:
        before = play(left, 3).store.deals()
    store = Store.open()
    sitting = OpenSitting(store, record=Record(played(3, cards)))
    assert (sitting.deal, sitting.id, store.deals()) == (played(3, cards), None, before)
    sitting.next_deal()
    assert (sitting.deal, store.count()) == (left.deal, 1)
    store.close()


def test_an_opened_record_is_stored_at_its_first_card():
    store = Store.in_memory()
    sitting = play(OpenSitting(store, record=Record(played(3, 9))), 1)
    assert [(deal.deal, deal.assisted) for deal in store.deals()] == [(sitting.deal, True)]
    assert not store.unsaved and store.take_notices() == []


def test_each_kind_of_deal_is_dated_by_the_players_own_clock():
    store = Store.in_memory()
    store.use_zone("Pacific/Kiritimati")
    sitting = OpenSitting(store, StartOptions(rules_name="traditional"))
    for begin in (
        str,
        lambda: play(sitting).next_deal(),
        lambda: sitting.play_again(sitting.record),
        lambda: sitting.play_daily(store.today()),
    ):
        begin()
        assert sitting.saved.last.started.utcoffset().total_seconds() == 14 * 3600
