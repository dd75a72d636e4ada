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
from tressette_tui.ai.network.masks import Array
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


def leader_takes(leaders: Array, followers: Array, guesses: Array) -> Array:
    """The thirds that each leader takes with best play. A close guess only saves time."""
    arrays = [np.array(part, np.int64, order="C") for part in (leaders, followers, guesses)]
    pointers = (array.ctypes.data_as(ctypes.c_void_p) for array in arrays)
    library().solve(ctypes.c_int64(len(leaders)), *pointers)
    return arrays[2]


def exact_outcomes(batch: DealBatch, guessed_lead: Array) -> Array:
    """Seat 0's outcome in deals whose monte is empty, given a guess at its lead in points."""
    taken = batch.sides(batch.thirds)[0]
    guesses = (TOTAL_THIRDS + 3 * guessed_lead * (1 - 2 * batch.turn)) / 2 - taken + 1
    thirds = taken + leader_takes(*batch.sides(batch.hands), guesses)
    first = np.where(batch.turn == 0, thirds, TOTAL_THIRDS - thirds)
    second = TOTAL_THIRDS - first
    points = np.where(batch.traditional, first // 3 - second // 3, (first - second) / 3)
    return np.stack([np.sign(first - second), points], 1)
