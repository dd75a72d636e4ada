"""The game as a process, in a pseudo-terminal."""

import random
import signal
import subprocess
import sys

import pytest

from tests.kills import kill_once
from tests.positions import played
from tests.pty_driver import TRESSETTE, VTE, Session, needs_pty
from tressette_tui.engine import Record, write_record

QUICK = (*TRESSETTE, "--speed", "instant")


@pytest.mark.parametrize(
    ("flags", "status", "cause"),
    [((), 1, "needs a terminal"), (("--rules", "standard", "--target", "31"), 2, "--target")],
)
def test_what_cannot_be_played_gets_one_line_and_stores_nothing(flags, status, cause, home):
    done = subprocess.run([*TRESSETTE, *flags], input="", capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, "", 1)
    assert cause in done.stderr
    assert not home.exists()


@needs_pty
@pytest.mark.parametrize(("ending", "status"), [("q", 0), ("ض", 0), ("ctrl+c", 0), (None, 143)])
def test_each_way_out_leaves_the_terminal_as_it_was_found(ending, status):
    with Session([*QUICK, "--lang", "ar"], terminal=VTE) as game:
        game.wait_for("20")
        assert "8" in game.leftovers()
        game.press(ending) if ending else game.signal(signal.SIGTERM)
        assert game.wait() == status
        assert game.leftovers() == []


@needs_pty
def test_quitting_with_a_card_on_the_table_returns_to_the_same_position():
    with Session([*QUICK, "--seed", "7"]) as game:
        game.wait_for("Your turn")
        game.press("3")
        game.wait_for("follow coppe")
        game.wait_for("Undo")
        table = game.lines[1:11]  # the top row has an offer, which is made only once
        game.press("q")
        game.wait()
    with Session(QUICK) as game:
        game.wait_for("Quit")
        assert game.lines[1:11] == table


@needs_pty
def test_the_game_starts_without_termios_and_sighup_and_without_numpy():
    program = (
        "import signal, sys\n"
        "sys.modules['termios'] = sys.modules['tty'] = sys.modules['numpy'] = None\n"
        "del signal.SIGHUP\n"
        "from textual.drivers.headless_driver import HeadlessDriver\n"
        "from textual.app import App\n"
        "App.get_driver_class = lambda self: HeadlessDriver\n"
        "from tressette_tui.screens.table.play import PlayScreen\n"
        "draw = PlayScreen.draw\n"
        "def draw_and_leave(self, area):\n"
        "    draw(self, area)\n"
        "    if len(self.seat.view.plays) == 1: self.app.exit(return_code=42)\n"
        "PlayScreen.draw = draw_and_leave\n"
        "from tressette_tui.cli import main\n"
        "sys.exit(main(['--seat', '1', '--speed', 'instant']))\n"
    )
    with Session([sys.executable, "-c", program]) as game:
        assert game.wait() == 42, game.text


@needs_pty
def test_a_record_is_opened_from_a_pipe_and_played_on(tmp_path):
    deal = played(5, 6)
    (tmp_path / "deal.txt").write_text(write_record(Record(deal, deal.turn)))
    command = ["sh", "-c", 'cat deal.txt | "$@" open - --speed instant', "sh", *TRESSETTE]
    with Session(command, cwd=tmp_path) as game:
        game.wait_for("The record stops here.")
        game.press("enter")
        game.wait_for("Your turn")
        assert "Monte 14" in game.text
        game.press("q")
        assert game.wait() == 0


@needs_pty
@pytest.mark.slow
@pytest.mark.parametrize("rules", ["standard", "traditional"])
def test_every_card_shown_as_played_outlives_a_kill(rules, home):
    rng = random.Random(rules)
    assert max(kill_once(home, rng, "--rules", rules)[1] for _ in range(4)) > 2
