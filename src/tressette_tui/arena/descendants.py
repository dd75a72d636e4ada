"""Ends every process that this one has started, directly or through others."""

import ctypes
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

_PR_SET_CHILD_SUBREAPER = 36


def track_descendants() -> Callable[[], object]:
    """Returns a function that ends this process and all that it starts from now on."""
    if sys.platform == "win32":
        # psutil cannot find an orphan there, but a job holds a process and all that it starts.
        kernel = ctypes.windll.kernel32
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(-1))
        return lambda: kernel.TerminateJobObject(job, 0)
    if sys.platform == "linux":
        # Adopt orphans, so that even a daemon left by a dead bot stays a descendant.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

    def end() -> None:
        try:
            _kill_descendants()
        finally:
            os.killpg(os.getpid(), signal.SIGKILL)

    return end


def _kill_descendants() -> None:
    import psutil

    for _ in range(20):  # a process may start another while it is being ended
        if not (family := psutil.Process().children(recursive=True)):
            return
        for process in family:
            with suppress(psutil.Error):
                process.kill()
        psutil.wait_procs(family, timeout=0.1)
