"""What is said of a crash. Values are left out, since they may be the other player's cards."""

import traceback
from pathlib import Path

from textual.worker import WorkerFailed


def cause(error: BaseException) -> BaseException:
    return error.error if isinstance(error, WorkerFailed) else error


def describe(error: BaseException) -> str:
    """Such as `KeyError at table.py:41`: the innermost line of ours, or else of anyone's."""
    name = type(error).__name__
    if isinstance(error, OSError) and error.strerror:
        name += f" ({error.strerror})"
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if "tressette_tui" in Path(frame.filename).parts]
    if not frames:
        return name
    frame = (ours or frames)[-1]
    return f"{name} at {Path(frame.filename).name}:{frame.lineno}"
