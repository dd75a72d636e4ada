"""`tressette progress`: the player's level, after grading the deals that need it."""

import json
import sys
from argparse import Namespace
from contextlib import closing

from tressette_tui.cli.common import fail_if_damaged
from tressette_tui.learning import grading
from tressette_tui.learning.level import LADDER, Progress
from tressette_tui.learning.topics import ENDING
from tressette_tui.storage import Store
from tressette_tui.text import amounts
from tressette_tui.text import learning as says
from tressette_tui.text.labels import opponent_name

_POINTS = 10  # of the level over time


def run(args: Namespace) -> int:
    # As with `history`, a copy is read first, so that looking creates and moves nothing.
    with closing(Store.snapshot()) as copy:
        waiting, progress = grading.waiting(copy), Progress.of(copy)
        fail_if_damaged(copy)
    if waiting:
        with closing(Store.open()) as store:
            _grade(store)
            progress = Progress.of(store)
    print(json.dumps(_summary(progress)) if args.json else "\n".join(_lines(progress)))
    return 0


def _grade(store: Store) -> None:
    """Each grade is saved at once, so an interrupted run loses little."""
    waiting, counting = grading.waiting(store), sys.stderr.isatty()
    for done, stored in enumerate(waiting, 1):
        if counting:
            print(f"\rGrading deal {done} of {len(waiting)}", end="", file=sys.stderr, flush=True)
        costs = [grading.cost_of(view, card) for view, card in grading.choices(stored)]
        grading.save_grade(store, stored, costs)
    if counting:
        print("\r" + " " * 30 + "\r", end="", file=sys.stderr)
    if not store.retry():
        print(f"tressette: the grades could not be saved in {store.path}", file=sys.stderr)


def _summary(progress: Progress) -> dict[str, object]:
    level = progress.level
    return {
        "deals": level.deals if level else 0,
        "given_up": round(level.given_up, 2) if level else None,
        "interval": [round(level.low, 2), round(level.high, 2)] if level else None,
        "ladder": LADDER,
        "graded": len(progress.grades),
        "over_time": [round(each, 2) for each in progress.over_time(_POINTS)],
        "costliest": [
            {"lesson": topic, "thirds": round(cost, 2)} for topic, cost in progress.costliest
        ],
        "maxims": {
            topic: {"kept": habit.kept, "broken": habit.broken, "thirds": round(habit.cost, 2)}
            for topic, habit in progress.habits.items()
            if topic not in ENDING
        },
    }


def _lines(progress: Progress) -> list[str]:
    if not (level := progress.level):
        return [says.no_level()]
    lines = [says.headline(level), says.how_sure(level)]
    if trend := says.trend(progress):
        lines.append(trend)
    ladder = {opponent_name(name): figure for name, figure in LADDER.items()}
    ranked = sorted({**ladder, "You": level.given_up}.items(), key=lambda each: each[1])
    lines += ["", *(f"  {name:10}{amounts.decimal(figure):>5}" for name, figure in ranked)]
    if len(levels := progress.over_time(_POINTS)) > 1:
        figures = " ".join(map(amounts.decimal, levels))
        lines += ["", f"Over {len(progress.grades)} deals, oldest first: {figures}"]
    if rows := says.habit_rows(progress):
        table = (says.habit_headings(), *rows.values())
        lines += ["", *(f"  {name:30}{kept:>9}{cost:>15}" for name, kept, cost in table)]
    if progress.costliest:
        topic, _cost = progress.costliest[0]
        lines += ["", f"To practise the first: tressette practice --topic {topic}"]
    return lines
