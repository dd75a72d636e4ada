"""`tressette history`: the stored deals, newest first."""

import argparse
import json
import shutil
import sys
import textwrap
from collections.abc import Iterator
from contextlib import closing

from tressette_tui.cli.common import fail_if_damaged, rules_in_words
from tressette_tui.engine.records.record import plain
from tressette_tui.game.friends.tickets import Ticket, waiting_tickets
from tressette_tui.storage import Standing, Store, StoredDeal

_OUTCOMES = {1: "won", 0: "level", -1: "lost"}
_HOUSE_RULES = ("drawn_declarations", "calling_out")
_HEADINGS = ("ID", "Started", "Opponent", "Result", "Thirds", "Points")
_ROW = "{:>{id}}  {:16}  {:{opponent}}  {:10}  {:>6}  {:>6}".format


def run(args: argparse.Namespace) -> int:
    with closing(Store.snapshot()) as store:
        if args.json:
            for deal in store.deals():
                print(json.dumps(_summary(deal)))
        else:
            # In a pipe each deal keeps to one line, for tools such as grep.
            width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
            if lines := list(_lines(store, width)):
                print("\n".join(lines))
            elif not store.read_error:
                print("No deals yet.", file=sys.stderr)
        fail_if_damaged(store)
    return 0


def _summary(deal: StoredDeal) -> dict[str, object]:
    summary: dict[str, object] = {
        "id": deal.id,
        "finished": deal.finished,
        "started": deal.started.isoformat(),
        "opponent": deal.opponent,
        "rules": deal.rules.name,
        "seat": deal.seat,
        "assisted": deal.assisted,
        "cards_played": deal.played,
        "thirds": deal.result.thirds,
    }
    if deal.rules.whole_points:
        summary |= {"declarations": deal.rules.declarations, "points": deal.result.points}
    summary |= {rule: True for rule in _HOUSE_RULES if getattr(deal.rules, rule)}
    if deal.match_id is not None:
        summary |= {"match": deal.match_id, "target": deal.target}
    if deal.match_outcome is not None:
        summary["match_result"] = _OUTCOMES[deal.match_outcome]
    if deal.outcome is not None:  # the number of an unfinished deal would give away its cards
        summary |= {"result": _OUTCOMES[deal.outcome], "deal": deal.number}
    ending = {"conceded": deal.conceded, "called": deal.called, "auto_from": deal.auto_from}
    return summary | {key: value for key, value in ending.items() if value is not None}


def _lines(store: Store, width: int) -> Iterator[str]:
    if deals := store.history():
        yield from _table(deals, width)
    if standings := store.standings():
        yield ""
    for sentence in (*map(_standing, standings), *map(_waiting_game, waiting_tickets(store))):
        yield textwrap.fill(sentence, width, subsequent_indent="  ")


def _table(deals: list[StoredDeal], width: int) -> Iterator[str]:
    """Notes that do not fit beside their row go under it."""
    rows = [(_HEADINGS, "Notes"), *((_cells(deal), _notes(deal)) for deal in deals)]
    id_width = max(len(cells[0]) for cells, _ in rows)
    opponent_width = max(len(cells[2]) for cells, _ in rows)
    indent = " " * (id_width + 4)
    for cells, notes in rows:
        row = _ROW(*cells, id=id_width, opponent=opponent_width)
        if len(f"{row}  {notes}") <= width:
            yield f"{row}  {notes}".rstrip()
        else:
            yield row.rstrip()
            yield from textwrap.wrap(notes, width, initial_indent=indent, subsequent_indent=indent)


def _cells(deal: StoredDeal) -> tuple[str, ...]:
    def score(pair: tuple[int, int]) -> str:
        return f"{pair[deal.seat]}-{pair[1 - deal.seat]}"

    return (
        str(deal.id),
        f"{deal.started:%Y-%m-%d %H:%M}",
        plain(deal.opponent),
        "unfinished" if deal.outcome is None else _OUTCOMES[deal.outcome],
        score(deal.result.thirds),
        score(deal.result.points) if deal.rules.whole_points else "",
    )


def _notes(deal: StoredDeal) -> str:
    notes = []
    if deal.rules.traditional:
        notes.append(rules_in_words(deal.rules))
    if deal.finished and deal.number is not None:
        notes.append(f"deal {deal.number}")
    if deal.match_outcome is not None:
        notes.append(f"{_OUTCOMES[deal.match_outcome]} the match to {deal.target}")
    elif deal.match_id is not None:
        notes.append(f"in a match to {deal.target}")
    if deal.conceded is not None:
        notes.append("conceded" if deal.conceded == deal.seat else "the opponent conceded")
    if deal.called is not None:
        who = "called out" if deal.called == deal.seat else "the opponent called out"
        notes.append(f"{who} too soon" if deal.result.called_out is None else who)
    if deal.auto_from is not None:
        notes.append(f"played for you from trick {deal.auto_from // 2 + 1}")
    if deal.assisted:
        notes.append("assisted")
    return ", ".join(notes)


def _waiting_game(ticket: Ticket) -> str:
    report, rules = ticket.report, f"{ticket.terms.rules.name} rules"
    if not (report and (state := report.state)):
        return f"Waiting: {'your' if ticket.hosting else 'an'} invitation, {rules}"
    where = "is over" if state.record else f"at trick {len(state.view.tricks) + 1}"
    return f"Waiting: {state.opponent}, {rules}, deal {report.sent.deal} {where}"


def _standing(standing: Standing) -> str:
    line = f"Against {plain(standing.opponent)}: {standing.wins} won, {standing.losses} lost"
    if standing.level:
        line += f", {standing.level} level"
    if standing.counted:
        line += f", mean {standing.mean_thirds:.1f} thirds, best streak {standing.best_streak}"
    if standing.assisted:
        line += f"; {standing.assisted} assisted"
    if standing.matches_won or standing.matches_lost or standing.matches_assisted:
        line += f". Matches: {standing.matches_won} won, {standing.matches_lost} lost"
    if standing.matches_assisted:
        line += f"; {standing.matches_assisted} assisted"
    return f"{line}."
