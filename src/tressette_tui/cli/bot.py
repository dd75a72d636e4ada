"""`tressette bot`: an opponent behind the bot protocol."""

import sys
from argparse import Namespace

from tressette_tui.ai import opponent
from tressette_tui.arena.protocol import encode, replies
from tressette_tui.cli.common import CommandError


def run(args: Namespace) -> int:
    if sys.stdin is None:
        raise CommandError("the bot needs a standard input to read requests from")
    for reply in replies(opponent(args.name), sys.stdin.buffer):
        sys.stdout.buffer.write(encode(reply))
        sys.stdout.buffer.flush()
    return 0
