"""Asking a Windows console whether it shows sixels, as Windows Terminal does."""

import msvcrt
import sys
import time

from textual.drivers.win32 import enable_application_mode

from tressette_tui.terminal.identity import ASK_CELL_SIZE, ASK_FEATURES, LAST_REPLY, Terminal

assert sys.platform == "win32"


def ask_about_pictures(deadline: float) -> bytes:
    restore = enable_application_mode()
    try:
        replies = _ask(ASK_FEATURES, deadline)
        # An older console would pass this question on, and its late answer would press keys.
        if Terminal(startup_input=replies).pictures:
            replies += _ask(ASK_CELL_SIZE + ASK_FEATURES, deadline)
        return replies
    finally:
        restore()


def _ask(question: str, deadline: float) -> bytes:
    print(question, end="", flush=True)
    reply = b""
    while not LAST_REPLY.search(reply) and time.monotonic() < deadline:
        if msvcrt.kbhit():
            reply += msvcrt.getwch().encode("ascii", "ignore")
        else:
            time.sleep(0.002)
    return reply
