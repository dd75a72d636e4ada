"""A month of daily use on a moved clock: python -m tests.benchmarks.month FOLDER

Each day the beginner finishes some deals from the folder of `tests.benchmarks.graded_deals`, does a
round of practice with its own cards as answers, and plays the deal of the day.
"""

import sys
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta

from tests.benchmarks.graded_deals import load, use_compiled_solver
from tests.benchmarks.puzzles import solves
from tests.sittings import OpenSitting, play
from tressette_tui.coach.causes import compare
from tressette_tui.learning import grading, practice
from tressette_tui.learning.topics import topic_of
from tressette_tui.storage import Store, StoredDeal
from tressette_tui.storage.learning import StoredError

DAYS = 31


def store_graded(store, graded):
    def cost(appraisal, card):
        thirds, view = appraisal.cost(card), appraisal.view
        if not appraisal.is_error(card):
            return thirds, None
        return thirds, StoredError(
            len(view.plays), thirds, topic_of(view, compare(appraisal, card))
        )

    stored = StoredDeal.of(graded.deal, graded.number % 2, "heuristic", graded.number)
    stored = replace(stored, ended=store.now(), player_moved=True)
    store.save(stored)
    grading.save_grade(store, stored, [cost(*choice) for choice in graded.choices])


def month(deals, a_day, solver):
    store, late, counts, seen = Store.in_memory(), Counter(), Counter(), Counter()
    sitting = OpenSitting(store)
    for day in range(DAYS):
        today = date(2027, 3, 1) + timedelta(day)
        for graded in deals[day * a_day :][:a_day]:
            store_graded(store, graded)
        tried, round = store.learning.exercises(), practice.make_round(store, today)
        counts["short rounds"] += len(round) < practice.ROUND
        for each in round:
            seen[each.name] += 1
            counts["own errors" if practice.is_own_error(each) else "puzzles"] += 1
            if each.name in tried and tried[each.name].due:
                late[today.toordinal() - tried[each.name].due] += 1
            practice.note_answer(store, each, right := solves(solver, each), today)
            counts["solved"] += right
        counts["deals of the day"] += sitting.play_daily(today)
        play(sitting).next_deal()
    repeated = sum(count > 1 for name, count in seen.items() if name.startswith("puzzle"))
    print(f"{a_day} deals a day, answered by {solver}: {dict(counts)}")
    print(f"  puzzles repeated: {repeated}; returns by days late: {dict(late)}", flush=True)


if __name__ == "__main__":
    use_compiled_solver()
    pool = load(sys.argv[1], "beginner")
    for a_day, solver in ((3, "sparring:4"), (1, "beginner")):
        month(pool, a_day, solver)
