"""`tressette history`: the stored deals, newest first."""

import argparse
import json
import sys
from contextlib import closing

from tressette_tui.cli.common import fail_if_damaged
from tressette_tui.engine.records.record import plain
from tressette_tui.game.friends.tickets import Ticket, waiting_tickets
from tressette_tui.storage import Standing, Store, StoredDeal

_OUTCOMES = {1: "won", 0: "level", -1: "lost"}
_HOUSE_RULES = ("drawn_declarations", "calling_out")
_HEADINGS = ("ID", "Started", "Opponent", "Rules", "Result", "Thirds", "Points", "Notes")
_ROW = "{:>5}  {:16}  {:{width}}  {:11}  {:10}  {:>6}  {:>6}  {}".format


def run(args: argparse.Namespace) -> int:
    with closing(Store.snapshot()) as store:
        deals = store.deals() if args.json else store.history()
        waiting = [] if args.json else waiting_tickets(store)
        if args.json:
            for deal in deals:
                print(json.dumps(_summary(deal)))
        elif deals:
            width = max(9, *(len(plain(deal.opponent)) for deal in deals))
            print(_ROW(*_HEADINGS, width=width))
            print(*(_line(deal, width) for deal in deals), sep="\n")
            if standings := store.standings():
                print("", *map(_standing, standings), sep="\n")
        elif not (waiting or store.read_error):
            print("No deals yet.", file=sys.stderr)
        for ticket in waiting:
            print(_waiting_game(ticket))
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


def _line(deal: StoredDeal, width: int) -> str:
    def score(pair: tuple[int, int]) -> str:
        return f"{pair[deal.seat]}-{pair[1 - deal.seat]}"

    notes = []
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
        notes.append(who + " too soon" * (deal.result.called_out is None))
    if deal.auto_from is not None:
        notes.append(f"played for you from trick {deal.auto_from // 2 + 1}")
    if deal.assisted:
        notes.append("assisted")
    return _ROW(
        deal.id,
        f"{deal.started:%Y-%m-%d %H:%M}",
        plain(deal.opponent),
        deal.rules.name,
        "unfinished" if deal.outcome is None else _OUTCOMES[deal.outcome],
        score(deal.result.thirds),
        score(deal.result.points) if deal.rules.whole_points else "",
        ", ".join(notes),
        width=width,
    ).rstrip()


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
