"""`tressette arena`: two bots play each deck from both seats."""

import json
import signal
import sys
from argparse import Namespace

from tressette_tui.ai import check_name
from tressette_tui.arena.contest import ArenaError, Contest, run_contest
from tressette_tui.arena.outside import PREFIX, command_of
from tressette_tui.arena.tally import Tally
from tressette_tui.cli.arguments import BOTS
from tressette_tui.cli.common import CommandError, UsageError, rules_asked, rules_in_words


def run(args: Namespace) -> int:
    contest = _contest(args)
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        tally = _run_with_progress(contest) if sys.stderr.isatty() else run_contest(contest)
    except ArenaError as error:
        raise CommandError(str(error)) from None
    finally:
        signal.signal(signal.SIGTERM, before)
    print(_as_json(tally) if args.json else _as_text(contest, tally))
    return 0


def _contest(args: Namespace) -> Contest:
    for name in (args.a, args.b):
        if name.startswith(PREFIX):
            try:
                command_of(name)
            except ValueError as error:
                raise UsageError(f"{name!r:.80}: {str(error).lower()}") from None
        else:
            try:
                check_name(name)
            except ValueError as error:
                raise UsageError(f"{error}: choose {BOTS} or exec:COMMAND") from None
    if args.deals % 2:
        raise UsageError(
            f"--deals must be even, as each deck is played from both seats: try {args.deals + 1}"
        )
    return Contest((args.a, args.b), args.deals // 2, args.seed, rules_asked(args))


def _run_with_progress(contest: Contest) -> Tally:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = BarColumn(), MofNCompleteColumn(), "deals", TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=2 * contest.decks)
        return run_contest(contest, on_deck=lambda: bar.advance(task, 2))


def _as_json(tally: Tally) -> str:
    counts = "deals", "wins", "ties", "mean_thirds", "mean_points"
    estimates = "win_rate", "win_rate_interval", "margin", "margin_interval"
    return json.dumps({key: getattr(tally, key) for key in counts + estimates})


def _as_text(contest: Contest, tally: Tally) -> str:
    rules = rules_in_words(contest.rules)
    lines = [f"{tally.deals} deals, {rules}, seed {contest.seed}", "      wins  thirds  points"]
    for bot, name in enumerate(contest.names):
        means = f"{tally.mean_thirds[bot]:8.2f}{tally.mean_points[bot]:8.2f}"
        shown = name if name.isprintable() else ascii(name)
        lines.append(f"{'AB'[bot]}{tally.wins[bot]:9}{means}  {shown}")
    if tally.ties:
        lines.append(f"ties{tally.ties:6}")
    low, high = tally.win_rate_interval
    lines.append(f"A's win rate: {tally.win_rate:.1%} (95% interval {low:.1%} to {high:.1%})")
    interval = "too few deals for an interval"
    if tally.margin_interval:
        interval = "95% interval {:+.2f} to {:+.2f}".format(*tally.margin_interval)
    lines.append(f"A's margin: {tally.margin:+.2f} points a deal ({interval})")
    return "\n".join(lines)
