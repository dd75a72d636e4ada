"""`tressette review`: a grade for each of one seat's cards."""

import argparse
import json
from collections.abc import Iterator

from tressette_tui.cli.common import load_records
from tressette_tui.coach.reasons import Reason
from tressette_tui.coach.review import Graded, hand_quality, review
from tressette_tui.engine import Record

_SEATS = ("first", "second")


def run(args: argparse.Namespace) -> int:
    for index, record in enumerate(load_records(args.file)):
        seat = (record.seat or 0) if args.seat is None else args.seat
        if args.json:
            in_points = record.deal.rules.whole_points
            plays = [_entry(graded, in_points) for graded in review(record.deal, seat)]
            print(json.dumps({"plays": plays}), flush=True)
        else:
            print("\n" * bool(index) + "\n".join(_lines(record, seat)), flush=True)
    return 0


def _entry(graded: Graded, in_points: bool) -> dict[str, object]:
    return {
        "index": graded.index,
        "card": graded.card,
        "best": graded.best,
        "expected_points" if in_points else "win_chance": round(graded.value, 4),
        "lost": round(graded.lost, 4),
        "grade": graded.grade,
        "reason": graded.reason and graded.reason.why,
        "exact": graded.exact,
        "thirds_lost": graded.thirds_lost,
    }


def _lines(record: Record, seat: int) -> Iterator[str]:
    deal = record.deal
    in_points = deal.rules.whole_points
    amount = ("{:.2f}" if in_points else "{:.1%}").format
    if record.title:
        yield record.title
    yield f"{deal.rules.name.capitalize()} rules, the {_SEATS[seat]} seat's cards"
    yield ""
    row = "{:>5}  {:3}  {:4}  {:4}  {:>6}  {:>6}  {:10}  {}".format
    yield row(
        "Trick", "Led", "Card", "Best", "Points" if in_points else "Chance", "Lost", "Grade", "Why"
    )
    total = 0.0
    for graded in review(deal, seat):
        total += graded.lost
        led = deal.plays[graded.index - 1] if graded.index % 2 else ""
        cards = led, graded.card, graded.best if graded.best != graded.card else ""
        amounts = amount(graded.value), amount(graded.lost) if graded.lost else ""
        yield row(graded.index // 2 + 1, *cards, *amounts, graded.grade, _why(graded)).rstrip()
    yield ""
    measure = "Expected points" if in_points else "Chance of winning"
    dealt = amount(hand_quality(deal.rewound().view(seat)))
    yield f"{measure} with the dealt hand: {dealt}. Given up in play: {amount(total)}."


def _why(graded: Graded) -> str:
    thirds = f"-{graded.thirds_lost} third{'s' * (graded.thirds_lost > 1)}"
    parts = [thirds] * bool(graded.thirds_lost) + _words(graded.reason)
    return ", ".join(parts)


def _words(reason: Reason | None) -> list[str]:
    return [f"{reason.cards[0]}: {reason.why.replace('-', ' ')}"] if reason else []
