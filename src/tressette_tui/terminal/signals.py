"""The signals that ask a program to end, as far as this system has them."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

HANG_UP = 1  # the number of SIGHUP, which Windows lacks
_ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


def exit_status(number: int) -> int:
    """What a shell reports for a program that this signal killed."""
    return 128 + number


@contextmanager
def handling_endings(handler: Callable[[int], object]) -> Iterator[None]:
    numbers = [getattr(signal, name) for name in _ENDINGS if hasattr(signal, name)]
    before = {number: signal.signal(number, lambda n, _: handler(n)) for number in numbers}
    try:
        yield
    finally:
        for number, previous in before.items():
            signal.signal(number, previous)
