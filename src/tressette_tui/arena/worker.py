"""A process that plays a share of a contest, and ends with all that it started.

It lives as long as its standard input is open, so it ends however the arena does.
"""

import ctypes
import os
import pickle
import signal
import sys
from contextlib import suppress
from threading import Thread
from typing import NoReturn

import psutil

from tressette_tui.ai import Opponent, opponent
from tressette_tui.arena.contest import ArenaError, Contest
from tressette_tui.arena.outside import PREFIX, BotFault, OutsideBot

_PR_SET_CHILD_SUBREAPER = 36


def main() -> NoReturn:
    # On Windows a read that waits on standard input stalls the loading of libraries.
    orders = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    if sys.platform == "linux":
        # Adopt orphans, so that even a daemon left by a dead bot is found among the children.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        Thread(target=_work, args=pickle.load(orders), daemon=True).start()
        orders.read()
    finally:
        _end()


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
    except BotFault as fault:
        raise contest.blame(bot, fault) from None


def _report(news: object) -> None:
    pickle.dump(news, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _end() -> NoReturn:
    for _ in range(3):  # a process may start another while it is being ended
        if not (children := psutil.Process().children(recursive=True)):
            break
        for child in children:
            with suppress(psutil.Error):
                child.kill()
        psutil.wait_procs(children, timeout=1)
    end_group(os.getpid())
    os._exit(0)


def end_group(worker: int) -> None:
    """Ends whatever is left in a worker's process group."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(worker, signal.SIGKILL)


if __name__ == "__main__":
    main()
