from hypothesis import given
from hypothesis import strategies as st

from tests.positions import played
from tests.sittings import play
from tressette_tui.engine import TRADITIONAL, Record
from tressette_tui.game import Setup, Sitting
from tressette_tui.storage import Store

STEPS = {
    "card": lambda sitting: play(sitting, 3),
    "finish": play,
    "undo": Sitting.undo,
    "hint": Sitting.mark_assisted,
    "next": Sitting.next_deal,
    "new": lambda sitting: sitting.new_game(Setup()),
    "match": lambda sitting: sitting.new_game(Setup(rules=TRADITIONAL)),
    "again": lambda sitting: sitting.play_again(sitting.record, other_seat=True),
    "open": lambda sitting: sitting.play_on(Record(played(1, 11))),
    "first": lambda sitting: sitting.take_up(1),
    "third": lambda sitting: sitting.take_up(3),
}


@given(st.lists(st.sampled_from([*STEPS, "restart"]), min_size=5, max_size=20))
def test_in_any_order_of_steps_a_restart_finds_the_table_and_no_result_changes(steps):
    store, results = Store.in_memory(), {}
    sitting = Sitting.start(store, Setup(rules=TRADITIONAL))
    for step in steps:
        if step == "restart":
            left, sitting = sitting, Sitting.start(store, Setup())
            if not left.deal.finished:
                assert (sitting.deal, sitting.match) == (left.deal, left.match)
                assert (sitting.seat, sitting.assisted) == (left.seat, left.assisted)
        else:
            STEPS[step](sitting)
        now = {deal.id: (deal.result, deal.assisted) for deal in store.deals() if deal.finished}
        assert results.items() <= now.items()
        assert len(store.resumable()) <= 2
        results = now
