"""The server of a terminal that hosts."""

import errno
import os
import re
import signal
import socket

import psutil
import pytest

from tests.pty_driver import TRESSETTE, Session, needs_pty
from tests.web.serving import is_alive
from tests.web.sockets import client_of, until
from tressette_tui.web.hosting import HomeServer


async def test_ports_that_windows_reserves_are_passed_over(home, monkeypatch):
    create = socket.create_server

    def reserving(address, **options):
        if 7950 <= address[1] < 8050:
            raise OSError(errno.EACCES, "reserved")
        return create(address, **options)

    monkeypatch.setattr(socket, "create_server", reserving)
    server = HomeServer(home, "127.0.0.1", None, agreed=True)
    try:
        async with client_of(server.open()) as client:
            assert (await client.get()).status == 200
    finally:
        await server.close()


@needs_pty
@pytest.mark.slow
async def test_the_server_answers_while_its_terminal_is_stopped_and_ends_with_it():
    command = [*TRESSETTE, "host", "--host", "127.0.0.1", "--port", "0", "--name", "Salem"]
    with Session(command, size=(100, 40)) as game:
        url, path = game.wait_for(re.compile(r"(http://[\d.:]+)(/j/\w+)")).groups()
        os.killpg(game.process.pid, signal.SIGSTOP)
        async with client_of(url) as client:
            page = await client.open(await client.cookie(), f"path={path}")
            await page.until("Salem")
            started = psutil.Process(game.process.pid).children(recursive=True)
            game.process.kill()
            assert await page.ending() == "stopped"
        await until(lambda: not any(map(is_alive, started)))
    assert started
