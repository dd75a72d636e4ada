"""`tressette review`: a grade for each of one seat's cards."""

import argparse
import json
import textwrap
from collections.abc import Iterator

from tressette_tui.cli.common import SEAT_NAMES, load_records
from tressette_tui.coach.grades import Grade, Graded, lesson_of
from tressette_tui.coach.hindsight import luck
from tressette_tui.coach.review import review
from tressette_tui.engine import Record
from tressette_tui.text import coach as says

_WIDTH, _INDENT = 79, " " * 7


def run(args: argparse.Namespace) -> int:
    for index, record in enumerate(load_records(args.file)):
        persons_seat = record.seat or 0
        seat = persons_seat if args.seat is None else args.seat
        until = record.auto_from if seat == persons_seat else None
        grades = list(review(record.deal, seat, until))
        if args.json:
            print(json.dumps({"plays": [_entry(graded) for graded in grades]}), flush=True)
        else:
            if index:
                print()
            print("\n".join(_lines(record, seat, grades)), flush=True)
    return 0


def _entry(graded: Graded) -> dict[str, object]:
    comparison = graded.comparison if graded.is_error else None
    best_line, line = (comparison and comparison.lines) or (None, None)
    value_key = "expected_points" if graded.view.rules.whole_points else "win_chance"
    because = None
    if comparison and (cause := comparison.cause) and not graded.exact:
        because = {
            "what": cause.account.what,
            "suit": cause.account.suit,
            "thirds": round(cause.thirds, 2),
            "card": cause.odds.prize,
            "odds": round(cause.odds.worse, 2),
            "best_odds": round(cause.odds.better, 2),
        }
    return {
        "index": graded.index,
        "card": graded.card,
        "best": graded.best,
        value_key: round(graded.value, 4),
        "lost": round(graded.lost, 4),
        "grade": graded.grade,
        "maxim": graded.maxim,
        "reason": graded.reason,
        "exact": graded.exact,
        "cost": round(graded.cost, 2),
        "because": because,
        "line": line,
        "best_line": best_line,
    }


def _lines(record: Record, seat: int, grades: list[Graded]) -> Iterator[str]:
    deal = record.deal
    in_points = deal.rules.whole_points
    amount = ("{:.2f}" if in_points else "{:.1%}").format
    if record.title:
        yield record.title
    yield f"{deal.rules.name.capitalize()} rules, the {SEAT_NAMES[seat]} seat's cards"
    too_soon = record.called_too_soon(seat)
    yield says.takeaway(grades, too_soon)
    if lesson := lesson_of(grades, too_soon):
        yield says.rule_of(lesson)
        yield f"To practise it: tressette practice --topic {lesson}"
    yield ""
    row = "{:>5}  {:3}  {:4}  {:4}  {:>6}  {:>6}  {}".format
    yield row("Trick", "Led", "Card", "Best", "Points" if in_points else "Chance", "Cost", "Grade")
    for graded in grades:
        best = "" if graded.grade in (Grade.BEST, Grade.FORCED) else graded.best
        cards = graded.view.led or "", graded.card, best
        cost = f"{graded.cost:.1f}" if graded.cost >= 0.05 else ""
        yield row(graded.trick, *cards, amount(graded.value), cost, graded.grade)
        if graded.reason:
            remark = " ".join(says.what_about(graded))
            yield from textwrap.wrap(
                remark, _WIDTH, initial_indent=_INDENT, subsequent_indent=_INDENT
            )
    yield ""
    yield from says.given_up(grades, too_soon)
    if split := luck(deal, seat, grades):
        yield from textwrap.wrap(says.luck_summary(split), _WIDTH)
        yield from (f"  {label:26}{part:>6}" for label, part in says.luck_rows(split))
