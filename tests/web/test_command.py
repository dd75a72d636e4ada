"""`tressette serve`: what it prints, and how it ends."""

import signal
import socket
import sys

import ifaddr
import psutil
import pytest
import segno

from tests.web.serving import POSIX, Visitor, is_alive
from tests.web.sockets import awaited, client_of, ending, until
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
def interfaces(monkeypatch, tmp_path):
    (tmp_path / "unplugged").mkdir()
    (tmp_path / "unplugged" / "operstate").write_text("down\n")
    monkeypatch.setattr(addresses, "_ADAPTERS", tmp_path)

    def pretend(found):
        adapters = [
            ifaddr.Adapter(name, DESCRIPTIONS.get(name, name), [ifaddr.IP(address, 24, name)])
            for name, address in found.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return pretend


@POSIX
@awaited
async def test_ctrl_c_tells_the_visitors_and_leaves_no_process(server, home):
    assert server.first_line == f"Tressette is at http://127.0.0.1:{server.port}\n"
    bound = psutil.Process(server.process.pid).net_connections()
    assert [connection.laddr.ip for connection in bound] == ["127.0.0.1"]
    async with client_of(server.url) as client:
        sockets = [await client.sit(Visitor(home)), await client.connect(Visitor(home).cookie)]
        await until(lambda: len(server.games()) == 2)
        games = server.games()
        server.process.send_signal(signal.SIGINT)
        assert [await ending(each) for each in sockets] == ["stopped"] * 2
    assert (server.process.wait(30), server.process.stderr.read()) == (0, "")
    assert not any(map(is_alive, games))


@awaited
async def test_the_games_end_even_when_the_server_is_killed(server, home):
    async with client_of(server.url) as client:
        playing = await client.sit(Visitor(home))
        starting = await client.connect(Visitor(home).cookie)
        await until(lambda: len(server.games()) >= 2)
        games = server.games()
        assert not (playing.closed or starting.closed)
        server.process.kill()
        await until(lambda: not any(map(is_alive, games)))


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


def test_without_the_extra_it_says_how_to_get_it(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "textual_serve", None)
    assert main(["serve"]) == 1
    assert 'pip install ".[web]"' in capsys.readouterr().err


def test_open_to_the_network_it_says_so_with_a_code_for_the_wifi_address(capsys, interfaces):
    interfaces(LAPTOP)
    serve.announce("0.0.0.0", 8000)
    lines = capsys.readouterr().out.splitlines()
    assert "open to your network" in lines[1]
    assert lines[2].endswith("open http://192.168.1.23:8000 or http://10.0.0.5:8000")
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
