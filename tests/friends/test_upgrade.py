"""The last release beside this code, each in its own processes. It is taken from git."""

import io
import shutil
import subprocess
import sys
import tarfile
from contextlib import ExitStack, closing
from pathlib import Path
from unittest.mock import patch

import pytest

from tests.friends.kills import Served
from tests.friends.players import LINK, AtTerminal, check_histories, play_match, watch
from tests.friends.test_whole_games import HOST, InChromium, check_match
from tests.pty_driver import needs_pty
from tests.web.conftest import browser, device  # noqa: F401
from tests.web.serving import Visitor
from tests.web.tabs import PHONE
from tressette_tui.game.friends.tickets import waiting_tickets
from tressette_tui.storage import Store

pytestmark = [pytest.mark.slow, needs_pty]

RELEASE = "7651bb7"
HURRY = """import pathlib, sys, tressette_tui.storage as storage
store = storage.Store.open(pathlib.Path(sys.argv[1]))
store.remember("speed", "instant")
store.close()"""


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """The environment in which a command runs the release."""
    folder, archive = tmp_path_factory.mktemp("released"), None
    if shutil.which("git"):
        command = ["git", "archive", RELEASE, "src"]
        archive = subprocess.run(command, capture_output=True, cwd=Path(__file__).parents[2])
    if not archive or archive.returncode:
        pytest.skip(f"this is not a clone with the commit {RELEASE}")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return {"PYTHONPATH": str(folder / "src")}


def report_of(person):
    with closing(Store.snapshot(person.folder)) as store:
        return next((ticket.report for ticket in waiting_tickets(store)), None)


def play_into_the_second_deal(people):
    def act(person):
        return person.invited or person.has_turn or (person.at_result and not person.has_asked)

    def there():
        report = report_of(people[-1])
        return report and report.sent.deal == 2 and len(report.sent.plays) >= 5

    watch(people, there, act)
    return report_of(people[-1]).state.view.plays


def invite_from(host):
    for label in ("Menu", "Play a friend", "Rules", "Invite a friend"):
        host.click(label)
    watch([host], lambda: LINK.search(host.text))
    return LINK.search(host.text)[0]


def test_a_match_begun_on_the_release_is_finished_by_a_browser_and_by_join(
    home,
    tmp_path,
    released,
    device,  # noqa: F811
):
    with ExitStack() as stack:
        with patch.dict("os.environ", released):
            visitor = Visitor(home)  # whose database the release must make, or it cannot write it
            subprocess.run([sys.executable, "-c", HURRY, visitor.folder], check=True)
            server = stack.enter_context(closing(Served(home)))
        host = InChromium(device(PHONE, "en"), home, server.running.url, True, visitor)
        link = invite_from(host)
        guest = stack.enter_context(closing(AtTerminal(tmp_path / "b", "join", link, **released)))
        shown = play_into_the_second_deal([host, guest])
        assert " · here" in guest.text, "it is the release that is playing"
        guest.kill()
        server.close()
        server.start()
        guest.env = {}
        guest.start()
        host.tab.page.reload()
        watch([host, guest], lambda: "Your friend" in host.text and "Trick " in host.text)
        play_match([host, guest])
        assert " · here" not in guest.text
    check_match(host, guest, ["friend:", "friend:"])
    assert guest.history()[1].deal.plays[: len(shown)] == shown


def test_a_match_that_a_released_terminal_hosted_is_finished_by_this_one(tmp_path, released):
    with ExitStack() as stack:
        host = stack.enter_context(closing(AtTerminal(tmp_path / "a", *HOST, **released)))
        watch([host], lambda: LINK.search(host.text))
        link = LINK.search(host.text)[0]
        guest = stack.enter_context(closing(AtTerminal(tmp_path / "b", "join", link, **released)))
        shown = play_into_the_second_deal([host, guest])
        host.kill()
        host.env = {}
        host.start()
        play_match([host, guest])  # the guest is still the release, and has come back by itself
        assert "Thirds in all" in guest.text, "it is the release that has played"
    assert check_histories(host, guest)[1].deal.plays[: len(shown)] == shown


def test_the_released_join_plays_a_whole_match_on_this_server(home, tmp_path, released, device):  # noqa: F811
    with ExitStack() as stack:
        server = stack.enter_context(closing(Served(home)))
        host = InChromium(device(PHONE, "en"), home, server.running.url, touch=True)
        command = ("join", invite_from(host))
        guest = stack.enter_context(closing(AtTerminal(tmp_path / "b", *command, **released)))
        play_match([host, guest])
        assert "Thirds in all" in guest.text, "it is the release that has played"
    check_match(host, guest, ["friend:", "friend:"])
