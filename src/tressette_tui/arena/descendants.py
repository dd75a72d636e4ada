"""Ends every process that this one has started, directly or through others."""

import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_PR_SET_CHILD_SUBREAPER = 36


def track_descendants() -> Callable[[], object]:
    """Call it before starting any. It returns the function that ends them, and this process too."""
    if sys.platform == "win32":
        # A job holds a process and all that it starts.
        kernel = ctypes.windll.kernel32
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job, this_process = (
            ctypes.c_void_p(kernel.CreateJobObjectW(None, None)),
            ctypes.c_void_p(-1),
        )
        kernel.AssignProcessToJobObject(job, this_process)
        return lambda: kernel.TerminateJobObject(job, 0)
    if sys.platform in ("linux", "android"):
        # Adopt orphans, so that even a daemon left by a dead bot stays a descendant.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    return _kill_descendants


def kill_group(leader: int) -> None:
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def _kill_descendants() -> None:
    for _ in range(20):  # a process takes a moment to die, and may start another meanwhile
        parents, family = living_parents(), {os.getpid()}
        while children := {pid for pid in parents if parents[pid] in family} - family:
            family |= children
        if len(family) == 1:
            break
        for pid in family - {os.getpid()}:
            with suppress(OSError):
                os.kill(pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        time.sleep(0.02)
    kill_group(os.getpid())


def living_parents(proc: Path = Path("/proc")) -> dict[int, int]:
    """The parent of each living process: from /proc on Linux, and from `ps` elsewhere."""
    rows = []
    if (proc / "self" / "stat").exists():
        for folder in proc.glob("[0-9]*"):
            with suppress(OSError, ValueError):  # it has just ended
                state, parent = (folder / "stat").read_bytes().rpartition(b")")[2].split()[:2]
                rows.append([os.fsencode(folder.name), parent, state])
    else:
        command = ["ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "state="]
        with suppress(OSError), subprocess.Popen(command, stdout=subprocess.PIPE) as ps:
            listed = map(bytes.split, ps.communicate()[0].splitlines())
            rows = [row for row in listed if len(row) == 3 and int(row[0]) != ps.pid]
    return {int(pid): int(parent) for pid, parent, state in rows if not state.startswith(b"Z")}
