"""A worker's own side: it reads pickled calls from its parent, and writes their outcomes.

Its input ends when the parent does, however that died, and then it ends too, even in mid-call.
"""

import os
import pickle
import sys
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from time import process_time
from typing import BinaryIO

LENGTH_BYTES = 4

at_end: list[Callable[[], object]] = []  # what calls have left to be cleaned up


def framed(value: object) -> bytes:
    data = pickle.dumps(value)
    return len(data).to_bytes(LENGTH_BYTES) + data


def main(niceness: int) -> None:
    # On Windows a read that waits on standard input stalls the loading of libraries.
    pipe, outcomes = os.fdopen(os.dup(0), "rb"), sys.stdout.buffer
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    sys.stdout = sys.stderr
    if sys.platform != "win32":
        os.nice(niceness)
    calls: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(pipe, calls), daemon=True).start()
    try:
        while True:
            call, started = calls.get(), process_time()
            try:
                outcome = framed((pickle.loads(call)(), None, process_time() - started))
            except Exception as error:
                outcome = framed((None, repr(error), process_time() - started))
            outcomes.write(outcome)
            outcomes.flush()
    finally:
        _end()


def _listen(pipe: BinaryIO, calls: SimpleQueue[bytes]) -> None:
    while length := int.from_bytes(pipe.read(LENGTH_BYTES)):
        calls.put(pipe.read(length))
    _end()


def _end() -> None:
    try:
        for clean_up in at_end:
            clean_up()
    finally:
        os._exit(0)
