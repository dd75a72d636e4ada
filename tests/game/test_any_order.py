from hypothesis import given
from hypothesis import strategies as st

from tests.positions import played
from tests.sittings import OpenSitting, new_game, play
from tressette_tui.engine import Record
from tressette_tui.game import StartOptions
from tressette_tui.game.actions import Hint, Undo
from tressette_tui.storage import Store

STEPS = {
    "card": lambda sitting: play(sitting, 3),
    "finish": play,
    "undo": lambda sitting: sitting.seat.act(Undo()),
    "hint": lambda sitting: sitting.seat.act(Hint()),
    "next": OpenSitting.next_deal,
    "new": lambda sitting: new_game(sitting, rules="standard"),
    "match": lambda sitting: new_game(sitting, rules="traditional"),
    "again": lambda sitting: sitting.play_again(sitting.record, other_seat=True),
    "open": lambda sitting: sitting.play_on(Record(played(1, 11))),
    "first": lambda sitting: sitting.take_up(1),
    "third": lambda sitting: sitting.take_up(3),
}


@given(st.lists(st.sampled_from([*STEPS, "restart"]), min_size=5, max_size=20))
def test_in_any_order_of_steps_a_restart_finds_the_table_and_no_result_changes(steps):
    store, results = Store.in_memory(), {}
    sitting = OpenSitting(store, StartOptions(target=21))
    for step in steps:
        if step == "restart":
            left, sitting = sitting, OpenSitting(store)
            if not left.deal.finished:
                assert (sitting.deal, sitting.match) == (left.deal, left.match)
                assert (sitting.view.seat, sitting.assisted) == (left.view.seat, left.assisted)
        else:
            STEPS[step](sitting)
        now = {deal.id: (deal.result, deal.assisted) for deal in store.deals() if deal.finished}
        assert results.items() <= now.items()
        assert len(store.resumable()) <= 2
        results = now
