"""`tressette replay`: a record, trick by trick."""

import argparse
import json
from collections.abc import Iterator

from tressette_tui.cli.common import SEAT_NAMES, load_records, rules_in_words
from tressette_tui.engine import Deal, Record


def run(args: argparse.Namespace) -> int:
    for index, record in enumerate(load_records(args.file)):
        if args.json:
            print(json.dumps(_summary(record)))
        else:
            if index:
                print()
            print("\n".join(_lines(record)))
    return 0


def _summary(record: Record) -> dict[str, object]:
    deal = record.deal
    summary: dict[str, object] = {
        "finished": record.over,
        "trick_winners": [trick.winner for trick in deal.tricks],
        "thirds": record.result.thirds,
    }
    if deal.rules.whole_points:
        summary["points"] = record.result.points
    ending = {"conceded": record.conceded, "called": record.called, "auto_from": record.auto_from}
    return summary | {key: value for key, value in ending.items() if value is not None}


def _lines(record: Record) -> Iterator[str]:
    deal = record.deal
    if record.title:
        yield record.title
    yield _heading(record)
    for seat, name in enumerate(SEAT_NAMES):
        yield f"{name + ':':8}{' '.join(deal.rewound().hand(seat))}"
        for made in deal.declarations(seat):
            when = f" after trick {made.trick}" if made.trick else ""
            yield f"{'':8}declares {' '.join(made.cards)} for {made.points} points{when}"
    yield ""
    yield from _tricks(deal)
    yield ""
    if record.auto_from is not None:
        name, trick = SEAT_NAMES[record.seat or 0], record.auto_from // 2 + 1
        yield f"The game played the {name} seat's cards from trick {trick}."
    if record.conceded is not None:
        yield f"{SEAT_NAMES[record.conceded].capitalize()} conceded the remaining thirds."
    if record.called is not None:
        how = "too soon" if record.result.called_out is None else "and won the match"
        yield f"{SEAT_NAMES[record.called].capitalize()} called out {how}."
    yield _outcome(record)


def _heading(record: Record) -> str:
    parts = [rules_in_words(record.deal.rules).capitalize()]
    if record.number is not None:
        parts.append(f"deal {record.number}")
    if record.seat is not None:
        parts.append(f"played from the {SEAT_NAMES[record.seat]} seat")
    if record.opponent:
        parts.append(f"against {record.opponent}")
    if record.date:
        parts.append(record.date)
    return ", ".join(parts)


def _tricks(deal: Deal) -> Iterator[str]:
    row = "{:>5}  {:6}  {:5}  {:6}  {:>6}  {:>5}  {}".format
    yield row("Trick", "Leader", "Cards", "Winner", "Thirds", "Score", "Draws")
    drawn = list(zip(deal.drawn(0), deal.drawn(1), strict=True))
    for index, trick in enumerate(deal.tricks):
        score = "{}-{}".format(*deal.rewound(2 * trick.number).thirds)
        draws = " ".join(drawn[index]) if index < len(drawn) else ""
        leader, winner = SEAT_NAMES[trick.leader], SEAT_NAMES[trick.winner]
        cards = f"{trick.lead} {trick.reply}"
        yield row(trick.number, leader, cards, winner, trick.thirds, score, draws).rstrip()
    if deal.led:
        yield row(len(deal.tricks) + 1, SEAT_NAMES[deal.leader], deal.led, "", "", "", "").rstrip()


def _outcome(record: Record) -> str:
    deal, result = record.deal, record.result
    score = "Thirds: first {}, second {}.".format(*result.thirds)
    if deal.rules.whole_points:
        score += " Points: first {}, second {}.".format(*result.points)
    if not record.over:
        return f"{score} Unfinished: {SEAT_NAMES[deal.turn]} is to play."
    if result.called_out is not None:
        return score
    if result.winner is None:
        return f"{score} The deal is level."
    return f"{score} {SEAT_NAMES[result.winner].capitalize()} wins."
