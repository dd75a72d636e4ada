"""The compiled ending solver. It is built when training starts, so installing needs no compiler."""

import ctypes
import os
import shlex
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from tressette_tui.ai.network.batch import DealBatch
from tressette_tui.ai.network.masks import Array, spread
from tressette_tui.engine.rules import TOTAL_THIRDS
from tressette_tui.training.errors import TrainingError


@cache
def library() -> ctypes.CDLL:
    compiler, source = os.environ.get("CC") or "cc", Path(__file__).with_name("ending.c")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        built = str(Path(folder) / "ending.so")
        try:
            command = [*shlex.split(compiler), "-O3", "-shared", "-fPIC", str(source), "-o", built]
            subprocess.run(command, check=True, capture_output=True)
            return ctypes.CDLL(built)
        except (OSError, ValueError, subprocess.CalledProcessError) as error:
            raise TrainingError(
                f"training needs a C compiler, and {compiler!r} could not build {source.name}: "
                "install gcc or clang, or name one in CC"
            ) from error


def _call(name: str, *parts: Array) -> Array:
    """Runs a function of the library on copies of these arrays. It writes to the last."""
    arrays = [np.array(part, np.int64, order="C") for part in parts]
    pointers = (array.ctypes.data_as(ctypes.c_void_p) for array in arrays)
    getattr(library(), name)(ctypes.c_int64(len(parts[0])), *pointers)
    return arrays[-1]


def leader_takes(leaders: Array, followers: Array, guesses: Array) -> Array:
    """The thirds that each leader takes with best play. A close guess only saves time."""
    return _call("solve", leaders, followers, guesses)


def exact_outcomes(batch: DealBatch, guessed_lead: Array, fates: bool = False) -> Array:
    """Seat 0's outcome in deals whose monte is empty, given a guess at its lead in points."""
    taken, hands, sign = batch.sides(batch.thirds)[0], batch.sides(batch.hands), 1 - 2 * batch.turn
    gained = leader_takes(*hands, (TOTAL_THIRDS + 3 * guessed_lead * sign) / 2 - taken + 1)
    first = np.where(batch.turn == 0, taken + gained, TOTAL_THIRDS - taken - gained)
    second = TOTAL_THIRDS - first
    points = np.where(batch.traditional, first // 3 - second // 3, (first - second) / 3)
    outcomes = np.stack([np.sign(first - second), points + batch.bonus @ [1, -1]], 1)
    if not fates:
        return outcomes
    owners = _call("follow", *hands, gained, np.zeros((len(batch), 41))) * sign[:, None]
    owners[:, :40] += spread(batch.won[:, 0]).astype(int) - spread(batch.won[:, 1])
    return np.hstack([outcomes, owners])
