"""`tressette open FILE`: put a record on the table."""

import os
import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace

from tressette_tui.cli.common import load_records
from tressette_tui.cli.play import run_table
from tressette_tui.game import StartOptions


def run(args: Namespace) -> int:
    records = load_records(args.file)
    if args.opponent:
        records = [replace(record, opponent=args.opponent) for record in records]
    if args.file == "-":
        _read_keys_from_the_terminal()
    return run_table(args, StartOptions(args.opponent), records)


def _read_keys_from_the_terminal() -> None:
    """Standard input was the record. If there is no terminal either, the table says so."""
    with suppress(OSError):
        if sys.platform == "win32":
            terminal = os.open("CONIN$", os.O_RDWR)
        else:
            terminal = os.open(os.ttyname(1), os.O_RDWR)
        os.dup2(terminal, 0)
        os.close(terminal)
