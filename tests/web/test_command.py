"""`tressette serve`: what it prints, and how it ends."""

import signal
import socket
from contextlib import ExitStack
from types import SimpleNamespace

import ifaddr
import psutil
import pytest
import segno

from tests.web import serving
from tests.web.serving import POSIX, Visitor, is_alive
from tests.web.sockets import client_of, until
from tressette_tui.cli import main, serve
from tressette_tui.web import addresses

LAPTOP = {
    "lo": "127.0.0.1",
    "docker0": "172.17.0.1",
    "vEthernet (WSL)": "192.168.80.1",
    "eth1": "169.254.3.3",
    "eth0": "10.0.0.5",
    "unplugged": "192.168.0.2",
    "wlan0": "192.168.1.23",
    "Ethernet 2": "192.168.56.1",
}
DESCRIPTIONS = {"Ethernet 2": "VirtualBox Host-Only Ethernet Adapter"}


@pytest.fixture
def interfaces(monkeypatch):
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in LAPTOP}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(socket, "gethostname", lambda: "Laptop.lan")

    def pretend(found):
        adapters = [
            ifaddr.Adapter(name, DESCRIPTIONS.get(name, name), [ifaddr.IP(address, 24, name)])
            for name, address in found.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return pretend


@POSIX
async def test_ctrl_c_tells_the_visitors_and_leaves_no_process(server, home):
    assert server.first_line == f"Tressette is at http://127.0.0.1:{server.port}\n"
    bound = psutil.Process(server.process.pid).net_connections()
    assert [connection.laddr.ip for connection in bound] == ["127.0.0.1"]
    async with client_of(server.url) as client:
        page = await client.sit(Visitor(home).returning().cookie)
        await page.tap(page.playable[0])
        await page.until("Trick 2")
        starting, workers = await client.open(await client.cookie()), server.workers()
        server.process.send_signal(signal.SIGINT)
        assert [await page.ending(), await starting.ending()] == ["stopped"] * 2
    assert (server.process.wait(30), server.process.stderr.read()) == (0, "")
    assert workers and not any(map(is_alive, workers))


@pytest.mark.slow
async def test_a_kill_loses_no_card_that_was_shown_and_leaves_no_worker(server, home):
    visitor = Visitor(home).returning()
    async with client_of(server.url) as client:
        page = await client.sit(visitor.cookie)
        await page.tap(page.playable[0])
        await page.until("Trick 2")
        workers = server.workers()
        server.process.kill()
        await until(lambda: not any(map(is_alive, workers)))
    assert workers
    assert set(visitor.deal.plays[:2]) == set(page.cards("previous"))


@POSIX
@pytest.mark.slow
async def test_with_few_open_files_more_silent_connections_than_that_keep_nobody_out(home):
    with serving.serve(open_files=400) as server, ExitStack() as stack:
        for _ in range(430):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        async with client_of(server.url) as client:
            assert "Trick 1" in (await client.sit(await client.cookie())).text
        server.process.terminate()
        (line,) = server.process.stderr.readlines()
    assert "the limit on open files leaves room for 23 visitors, not 300" in line


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--public-url", "cards.example"], "it must start with https:// or http://"),
        (["--public-url", "https://cards.example/game"], "no path after it"),
        (["--public-url", "https://cards.example:x"], "its name or port is malformed"),
        (["--public-url", "https://a b"], "its name or port is malformed"),
        (["--proxy", "192.0.2.7"], "--proxy belongs with --public-url"),
        (["--proxy", "caddy"], "not an IP address"),
        (["--visitors", "0"], "not a number from 1"),
    ],
)
def test_a_bad_flag_is_one_line(capsys, flags, cause):
    assert main(["serve", *flags]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_a_port_in_use_is_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--port", str(port)]) == 1
    assert capsys.readouterr().err == (
        f"tressette: cannot listen on '127.0.0.1', port {port}: "
        "the port is in use; choose another with --port\n"
    )


def test_a_host_that_is_no_name_is_one_line(capsys):
    assert main(["serve", "--host", "a..b"]) == 1
    assert capsys.readouterr().err.endswith("that is not an address or a known name\n")


def test_open_to_the_network_it_says_so_with_a_code_for_the_wifi_address(capsys, interfaces):
    interfaces(LAPTOP)
    serve.announce("0.0.0.0", 8000)
    lines = capsys.readouterr().out.splitlines()
    assert "open to your network" in lines[1]
    assert lines[2].endswith(
        "open http://192.168.1.23:8000 or http://10.0.0.5:8000 or http://laptop.local:8000"
    )
    halves = ("█▀", "█▄")
    drawn = [[int(c not in light) for c in line] for line in lines[3:-1] for light in halves]
    code = [[*row] for row in segno.make_qr("http://192.168.1.23:8000").matrix_iter()]
    assert drawn[: len(code)] == code


def test_with_no_network_it_gives_no_address_for_a_phone(capsys, interfaces):
    interfaces({"lo": "127.0.0.1"})
    serve.announce("0.0.0.0", 8000)
    assert "no address for a phone" in capsys.readouterr().out


def test_a_chosen_address_is_the_only_one_given(interfaces):
    interfaces(LAPTOP)
    assert addresses.for_phones("10.0.0.5") == ["10.0.0.5"]
    assert addresses.url("fd00::5", 80) == "http://[fd00::5]:80"
