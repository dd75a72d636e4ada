"""`host`, `join` and `history`, as a user types them."""

import asyncio
import shlex
import socket
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from tests.friends.pairs import DEAL, invite, pair, play
from tests.friends.players import LINK, AtTerminal, watch
from tests.friends.programs import Program, post
from tests.pty_driver import TRESSETTE, Session, needs_pty
from tests.web.sockets import small_server
from tressette_tui.cli import main
from tressette_tui.game.friends.http import HttpTransport
from tressette_tui.game.friends.invitations import new_token
from tressette_tui.game.friends.server import TableServer
from tressette_tui.game.friends.transport import CannotListen, LocalTransport
from tressette_tui.storage import Store
from tressette_tui.web.hosting import HomeServer


@pytest.fixture
def taken_port():
    """Bound, and refusing every connection."""
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        yield taken.getsockname()[1]


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("join nonsense", 2, "an invitation is a whole link"),
        ("join LINK --bot nobody", 2, "no bot is called 'nobody'"),
        ("join LINK --bot exec:no-such-program", 1, "could not be started"),
        ("join LINK --bot random", 1, "does not answer"),
        (f"join LINK --name {'x' * 21}", 2, "at most 20 characters"),
        ("host --rules standard --target 21", 2, "belong to --rules traditional"),
    ],
)
def test_a_mistake_is_named_in_one_line(words, status, cause, taken_port, capsys):
    link = f"http://127.0.0.1:{taken_port}/j/{'a' * 16}"
    assert main(words.replace("LINK", link).split()) == status
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_the_games_start_loads_nothing_for_friends():
    script = "import sys, tressette_tui.cli.play, tressette_tui.screens.app; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert [name for name in modules if "friends" in name or name in ("aiohttp", "segno")] == []


async def test_the_history_command_lists_the_games_that_wait(capsys):
    with closing(Store.open()) as store:
        async with pair(stores=(store, Store.in_memory())) as links:
            await play(links, 5)
        await invite(LocalTransport(TableServer(None)), store)
    assert main(["history"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Waiting: your invitation, standard rules",
        "Waiting: friend:علي, standard rules, deal 1 at trick 3",
    ]


async def test_a_terminals_server_goes_back_to_the_port_of_an_earlier_link(home, taken_port):
    server = HomeServer(home, "127.0.0.1", 0, agreed=True)
    first = server.open()
    port, (code, _) = server.port, await server.transport.invite(DEAL, "")
    await server.close()
    server = HomeServer(home, "127.0.0.1", 0, agreed=False)
    assert server.must_ask and server.open() != first and not server.must_ask
    with pytest.raises(CannotListen):
        server.open(taken_port)
    assert server.open(port) == first
    await HttpTransport(first).join(code, "", new_token())
    await server.close()
    socket.create_server(("127.0.0.1", port)).close()


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["sparring:3", f"exec:{shlex.join(TRESSETTE)} bot greedy"])
async def test_a_bot_plays_a_program_and_ends_when_the_table_is_closed(home, bot):
    async with small_server(home) as client:
        _, table = await post(client, "tables", {"rules": "standard"})
        host = await Program.sit(client, table["token"])
        command = (*TRESSETTE, "join", table["invitation"], "--bot", bot)
        process = await asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE)
        try:
            while not host.state["record"]:
                if legal := host.state["legal"]:
                    await host.socket.send_json(
                        {"card": legal[0], "index": len(host.state["plays"])}
                    )
                    await host.until(lambda state, legal=legal: legal[0] in state["plays"])
                else:
                    await host.next()
        finally:
            await host.ask(close=True)
            said, _ = await process.communicate()
    theirs, mine = (host.state["thirds"][seat ^ host.state["seat"]] for seat in (1, 0))
    assert process.returncode == 0 and f", {theirs}-{mine}. The deck matches" in said.decode()


@needs_pty
@pytest.mark.slow
def test_host_asks_before_it_listens_and_a_pasted_link_joins(tmp_path, taken_port):
    with Session([*TRESSETTE, "host", "--host", "127.0.0.1", "--port", taken_port]) as refused:
        assert refused.wait() == 1 and "the port is in use" in refused.text
        assert refused.leftovers() == []
    with (
        closing(AtTerminal(tmp_path / "host", "host", "--port", "0", "--name", "Ada")) as host,
        closing(AtTerminal(tmp_path / "guest")) as guest,
    ):
        watch([host, guest], lambda: "Open a port" in host.text and guest.has_turn)
        assert psutil.Process(host.game.process.pid).net_connections() == []
        host.game.press("y")
        guest.game.press("m")
        guest.game.click(*guest.game.find("Play a friend"))
        watch([host, guest], lambda: LINK.search(host.text) and "Paste the link" in guest.text)
        guest.game.send(f"\x1b[200~{LINK.search(host.text)[0]}\x1b[201~")
        watch([host, guest], lambda: "Ada invites you" in guest.text)
        guest.go_on()
        watch([host, guest], lambda: "Trick 1" in guest.text and "Ada" in guest.text)
        host.kill()
        watch([guest], lambda: "No connection" in guest.text)
