"""Outside bots for tests. Each starts a child, and notes both process ids."""

import shlex
import subprocess
import sys
import time

import psutil

_SOURCE = """\
import json, os, subprocess, sys, time
def say(card): print(json.dumps({{"card": card}}), flush=True)
def ask(): return json.loads(sys.stdin.readline() or sys.exit())
child = subprocess.Popen(
    [sys.executable, "-S", "-c", "import time; time.sleep(60)"], start_new_session={detached}
)
with open({pids!r}, "a") as pids:
    print(os.getpid(), child.pid, file=pids)
{body}
"""


def command(*words):
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return "exec:" + join([sys.executable, *map(str, words)])


class Bot:
    def __init__(self, folder, body, detached=False):
        script, self._pids = folder / "a bot.py", folder / "pids"
        self._pids.touch()
        script.write_text(_SOURCE.format(body=body, detached=detached, pids=str(self._pids)))
        self.name = command("-S", script)

    def pids(self):
        """Waits until the bot has started."""
        return wait_for(lambda: [int(pid) for pid in self._pids.read_text().split()])

    def survivors(self):
        return [pid for pid in self.pids() if alive(pid)]


def alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_for(condition):
    deadline = time.monotonic() + 30
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return value
