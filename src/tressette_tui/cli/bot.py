"""`tressette bot`: an opponent behind the bot protocol."""

import sys
from argparse import Namespace

from tressette_tui.ai import opponent
from tressette_tui.cli.common import standard_input
from tressette_tui.wire.bots import encode, replies


def run(args: Namespace) -> int:
    for reply in replies(opponent(args.name), standard_input()):
        sys.stdout.buffer.write(encode(reply))
        sys.stdout.buffer.flush()
    return 0
