"""`tressette export`: a finished deal's record."""

import argparse
from contextlib import closing

from tressette_tui.cli.common import CommandError, fail_if_damaged
from tressette_tui.engine import write_record
from tressette_tui.storage import Store


def run(args: argparse.Namespace) -> int:
    with closing(Store.snapshot()) as store:
        deal = store.last_finished() if args.id is None else store.deal(args.id)
        if deal is None or args.id is None:  # the newest may be among what could not be read
            fail_if_damaged(store)
    if deal is None and args.id is None:
        raise CommandError("no deal has been finished yet")
    if deal is None:
        raise CommandError(f"no deal has the ID {args.id} (see tressette history)")
    if not deal.finished:
        raise CommandError(f"deal {deal.id} is unfinished, and its record would show hidden cards")
    print(write_record(deal.record), end="")
    return 0
