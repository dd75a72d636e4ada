"""A terminal's own server, so that a friend at home can join from a phone.

It runs in another process, since Ctrl+Z stops every thread of this one. The host plays on it
over the network, as the friend does.
"""

import asyncio
import pickle
import socket
import subprocess
import sys
from pathlib import Path
from typing import Any

from tressette_tui.game.friends.http import HttpTransport
from tressette_tui.game.friends.transport import CannotListen
from tressette_tui.web import addresses

# The last stands for any free one: Windows reserves ports by the hundred.
USUAL_PORTS = (*range(8000, 8010), 0)
_STOP_SECONDS = 5


class HomeServer:
    """The `OwnServer` of a terminal. Once open, it runs until the game quits."""

    def __init__(self, home: Path, host: str, port: int | None, agreed: bool) -> None:
        """Without a `port` it takes the first free one of the usual."""
        self._home, self._host, self._wanted_port, self._agreed = home, host, port, agreed
        self._bound, self.port = "127.0.0.1", 0
        self._processes: list[subprocess.Popen[bytes]] = []  # all but the last are ending

    @property
    def transport(self) -> HttpTransport:
        return HttpTransport(addresses.url(addresses.from_here(self._bound), self.port))

    @property
    def must_ask(self) -> bool:
        return not (self._agreed or self.port)

    def open(self, port: int = 0) -> str:
        running = self._processes and self._processes[-1].poll() is None
        if not (running and port in (0, self.port)):
            with self._listen(port or self.port or self._wanted_port) as listener:
                # An earlier game's link has another port. The player is at one table at a time.
                self._tell_to_stop()
                self._bound, self.port = listener.getsockname()[:2]
                self._processes.append(self._start(listener))
        found = [*addresses.for_phones(self._bound), addresses.from_here(self._bound)]
        return addresses.url(found[0], self.port)

    async def close(self) -> None:
        self._tell_to_stop()
        for process in self._processes:
            try:
                await asyncio.to_thread(process.wait, _STOP_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()

    def _listen(self, wanted: int | None) -> socket.socket:
        for port in USUAL_PORTS if wanted is None else [wanted]:
            try:
                return addresses.listen(self._host, port)
            except (OSError, UnicodeError) as error:
                cause = error
        raise CannotListen(wanted or USUAL_PORTS[0]) from cause

    def _start(self, listener: socket.socket) -> subprocess.Popen[bytes]:
        """Connections wait at the listener until the process has started."""
        command = [sys.executable, "-P", "-m", "tressette_tui.web.process"]
        pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
        pipes: dict[str, Any] = {"stdin": pipe, "stdout": nowhere, "stderr": nowhere}
        if sys.platform == "win32":
            apart = subprocess.CREATE_NEW_PROCESS_GROUP
            process = subprocess.Popen(command, creationflags=apart, **pipes)
            handle = listener.share(process.pid)
        else:
            handle = listener.fileno()
            process = subprocess.Popen(command, pass_fds=[handle], start_new_session=True, **pipes)
        assert process.stdin
        pickle.dump((self._home, self._host, handle), process.stdin)
        process.stdin.flush()
        return process

    def _tell_to_stop(self) -> None:
        for process in self._processes:
            assert process.stdin
            process.stdin.close()
