"""A worker process as its parent sees it.

It is a plain subprocess, since `multiprocessing` cannot give it a process group and an
environment of its own, and starts a further process to watch over it.
"""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from contextlib import suppress
from typing import Any

from tressette_tui.workers.worker import LENGTH_BYTES

_ONE_THREAD = {f"{name}_NUM_THREADS": "1" for name in ("OMP", "OPENBLAS", "MKL")}
_ONE_THREAD["VECLIB_MAXIMUM_THREADS"] = "1"
# Ctrl+C is for the parent, which ends its workers itself. A whole session would keep it away too,
# but Linux shares the processor evenly between sessions, whatever their niceness.
_OWN_GROUP: dict[str, Any] = {"process_group": 0}
if sys.platform == "win32":
    _OWN_GROUP = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}


class Worker:
    """It starts when it is first asked, and takes one call at a time."""

    def __init__(self, beside_a_screen: bool = False) -> None:
        """Beside a screen it gives way to keys and taps, and writes nothing to the terminal."""
        self._niceness = 10 if beside_a_screen else 0
        self._errors = DEVNULL if beside_a_screen else None
        self._process: Process | None = None

    async def ask(self, call: bytes) -> tuple[Any, str | None, float]:
        """A `framed` call's value or else its fault, and the processor time that it took.

        Raises `EOFError` if the process dies.
        """
        if self._process is None or self._process.returncode is not None:
            program = f"from tressette_tui.workers.worker import main; main({self._niceness})"
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-c", program),
                stdin=PIPE,
                stdout=PIPE,
                stderr=self._errors,
                env=os.environ | _ONE_THREAD,
                **_OWN_GROUP,
            )
        calls, outcomes = self._process.stdin, self._process.stdout
        assert calls and outcomes
        calls.write(call)
        length = int.from_bytes(await outcomes.readexactly(LENGTH_BYTES))
        value, fault, seconds = pickle.loads(await outcomes.readexactly(length))
        return value, fault, seconds

    async def stop(self, grace: float = 0) -> None:
        """Gives it so many seconds to clean up, and then kills its process group."""
        process, self._process = self._process, None
        if not (process and process.stdin):
            return
        process.stdin.close()
        if grace:
            with suppress(TimeoutError):
                await asyncio.wait_for(process.communicate(), grace)
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)
        await process.communicate()
