"""Whom a server knows again."""

import shutil
from pathlib import Path

import pytest

from tests.web.serving import Visitor
from tests.web.sockets import cookie_set_by, small_server
from tressette_tui.web.visitors.folders import FOLDER, Folders

SAMPLE = Path(__file__).parents[1] / "samples/visitors-1"
ISSUED, MADE_UP = "daf5db31c7b18626de028a38cc0bc1df", "d04772318b1c297e51dd79c77d23e166"


class Jar(dict):
    """As a browser's, it keeps one cookie of each name for a computer, whatever the port."""

    @property
    def header(self):
        return "; ".join(f"{name}={value}" for name, value in self.items())

    async def visit(self, client):
        cookie = cookie_set_by(await client.get(Cookie=self.header))
        self[cookie.key] = cookie.value
        return cookie.value, await client.sit("", Cookie=self.header)


@pytest.mark.parametrize(("cookie", "trick"), [(ISSUED, {"2d", "5d"}), (MADE_UP, {"3d", "6d"})])
async def test_a_visitor_of_the_released_server_finds_their_deal(home, cookie, trick):
    shutil.copytree(SAMPLE, home / FOLDER)
    async with small_server(home) as client:
        renewed, _ = await Jar(tressette=cookie).visit(client)
    (stored,) = Visitor(home, cookie).deals()
    assert (renewed, set(map(str, stored.deal.plays[:2]))) == (cookie, trick)


def test_a_browser_that_was_given_another_devices_games_still_opens_them_first(home):
    """The sample of the file `opens`."""
    own, other = "496741a61fe16924d75235969c8ee843", "61e6a19e4a29c9727e3382023eab6152"
    shutil.copytree(SAMPLE, home / FOLDER)
    (home / FOLDER / own / "opens").write_bytes(f"{other}\n{own}".encode())
    assert Folders(home / FOLDER, most=2).opened_by(own) == [other, own]


async def test_two_servers_on_one_computer_keep_their_visitors_apart(home):
    jar = Jar()
    async with small_server(home / "a") as one, small_server(home / "b") as other:
        seen = [(await jar.visit(client))[0] for client in (one, other, one, other)]
    async with small_server(home / "b") as on_another_port:
        assert (await jar.visit(on_another_port))[0] == seen[1]
    assert seen[:2] == seen[2:] and seen[0] != seen[1]
    assert len(jar) == 2
