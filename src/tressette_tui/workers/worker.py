"""A process that thinks: it reads pickled calls from its parent, and writes their outcomes.

Its input ends when the parent does, however that died, and then it ends too.
"""

import os
import pickle
import sys
from time import process_time

LENGTH_BYTES = 4
_NICENESS = 10  # so that the answer to a key or a tap comes first


def framed(value: object) -> bytes:
    data = pickle.dumps(value)
    return len(data).to_bytes(LENGTH_BYTES) + data


def main() -> None:
    calls, outcomes = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    if sys.platform != "win32":
        os.nice(_NICENESS)
    while length := int.from_bytes(calls.read(LENGTH_BYTES)):
        call, started = calls.read(length), process_time()
        try:
            outcome = framed((pickle.loads(call)(), None, process_time() - started))
        except Exception as error:
            outcome = framed((None, repr(error), process_time() - started))
        outcomes.write(outcome)
        outcomes.flush()


if __name__ == "__main__":
    main()
