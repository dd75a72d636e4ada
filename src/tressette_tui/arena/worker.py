"""A process that plays its share of a contest's decks.

When its standard input closes, as it does even if the arena is killed, it ends with its bots.
"""

import os
import pickle
import signal
import sys
from contextlib import suppress
from threading import Thread
from typing import NoReturn

from tressette_tui.ai import Opponent, opponent
from tressette_tui.arena.contest import ArenaError, Contest
from tressette_tui.arena.descendants import track_descendants
from tressette_tui.arena.outside import PREFIX, BotError, OutsideBot


def main() -> NoReturn:
    # On Windows a read that waits on standard input stalls the loading of libraries.
    orders = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    end_descendants = track_descendants()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        Thread(target=_work, args=pickle.load(orders), daemon=True).start()
        orders.read()
    finally:
        end_descendants()
        os._exit(0)


def _work(contest: Contest, decks: range) -> None:
    """Reports each deck's results and then None, or else an error."""
    with suppress(OSError):  # nobody is listening any more
        try:
            bots = [_start(contest, bot) for bot in (0, 1)]
            for deck in decks:
                _report(contest.play(deck, bots))
            for bot in bots:
                if isinstance(bot, OutsideBot):
                    bot.dismiss()
            _report(None)
        except ArenaError as error:
            _report(error)
        except Exception as error:  # or the arena would wait for ever
            _report(ArenaError(f"a worker failed: {type(error).__name__}: {error}"))


def _start(contest: Contest, bot: int) -> Opponent:
    name = contest.names[bot]
    try:
        return OutsideBot(name, contest.patience) if name.startswith(PREFIX) else opponent(name)
    except BotError as error:
        raise contest.blame(bot, error) from None


def _report(report: object) -> None:
    pickle.dump(report, sys.stdout.buffer)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
