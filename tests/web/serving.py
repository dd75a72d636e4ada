"""A server on loopback, and visitors whose games can be looked at from outside."""

import re
import secrets
import subprocess
import sys
from contextlib import closing, contextmanager

import psutil
import pytest

from tests.sittings import OpenSitting
from tressette_tui.game import StartOptions
from tressette_tui.storage import Store
from tressette_tui.web.visitors.cookies import folder_name
from tressette_tui.web.visitors.folders import FOLDER

POSIX = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no polite signal to send")


class Running:
    """`tressette serve`, as a user starts it."""

    def __init__(self, process):
        self.process = process
        self.first_line = process.stdout.readline()
        self.url, port = re.search(r"http://127\.0\.0\.1:(\d+)", self.first_line).group(0, 1)
        self.port = int(port)

    def workers(self):
        children = psutil.Process(self.process.pid).children(recursive=True)
        return [child for child in children if is_alive(child)]


@contextmanager
def serve(port=0, *flags, open_files=None):
    command = [sys.executable, "-m", "tressette_tui", "serve", "--port", str(port), *flags]
    if open_files:
        command = ["sh", "-c", f'ulimit -n {open_files} && exec "$@"', "sh", *command]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, encoding="utf-8", **pipes) as process:
        try:
            yield Running(process)
        finally:
            process.terminate()


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Visitor:
    """With a folder, one whom the server knows."""

    def __init__(self, home, cookie=None):
        self.cookie = cookie or secrets.token_hex(16)
        self.folder = home / FOLDER / folder_name(self.cookie)

    def returning(self, number=7, cards=0, opponent="heuristic", **settings):
        """Has left this deal on the table after so many cards."""
        with closing(Store.open(self.folder)) as store:
            for name, value in {"speed": "instant", **settings}.items():
                store.remember(name, value)
            sitting = OpenSitting(store, StartOptions(opponent, number=number))
            for _ in range(cards):
                sitting.play(sitting.deal.view(sitting.deal.turn).legal[0])
        return self

    def with_store(self, fill):
        with closing(Store.open(self.folder)) as store:
            fill(store)
        return self

    def deals(self):
        with closing(Store.snapshot(self.folder)) as store:
            return store.deals()

    @property
    def deal(self):
        return self.deals()[0].deal
