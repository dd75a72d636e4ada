import shlex
import shutil
import signal
import sys
from pathlib import Path

import psutil
import pytest

from tests.pty_driver import KONSOLE, SILENT, TRESSETTE, VTE, XTERM, Session, needs_pty

SAMPLE = [sys.executable, str(Path(__file__).with_name("sample_app.py"))]
BIDI_OFF, BIDI_ON = b"\x1b[8l", b"\x1b[8h"
needs_bash = pytest.mark.skipif(not shutil.which("bash"), reason="job control needs a shell")


@pytest.fixture
def app():
    if sys.platform == "win32":
        pytest.skip("Windows has no pty")
    with Session(SAMPLE, terminal=VTE) as session:
        session.wait_for("vte 80x24 <>")
        assert {"tty", "8", "?1049", "?1000", "?25"} <= set(session.leftovers())
        yield session


def test_the_rows_are_erased_once_reordering_is_off_since_vte_keeps_it_for_each(app):
    assert BIDI_OFF + b"\x1b[2J" in app.raw


@pytest.mark.parametrize("key", ["q", "ctrl+c"])
def test_quitting_restores_the_terminal(app, key):
    app.press(key)
    assert app.wait() == 0
    assert app.leftovers() == []


@pytest.mark.parametrize(
    ("name", "status"), [("SIGTERM", 143), ("SIGHUP", 129), ("SIGINT", 130), ("SIGQUIT", 131)]
)
def test_a_signal_ends_it_while_a_thread_computes(app, name, status):
    app.press("c")
    app.wait_for("<c>")
    app.signal(getattr(signal, name))
    assert app.wait() == status
    assert app.leftovers() == []


def test_a_signal_ends_it_even_when_it_is_stuck(app):
    app.press("s")
    app.read_for(0.5)
    app.signal()
    assert app.wait() == 143
    assert app.leftovers() == []


def test_it_ends_when_its_window_is_closed(app):
    app.hang_up()
    assert app.wait() == 129


@pytest.mark.parametrize("key", "xtwl", ids=["handler", "thread", "worker", "callback"])
def test_a_crash_leaves_one_line_and_no_values(app, key):
    app.press(key)
    assert app.wait() == 1
    assert app.leftovers() == []
    after = app.raw.rpartition(b"\x1b[?25h")[2]
    assert after.startswith(b"tressette: stopped by an internal error: KeyError at ")
    assert after.count(b"\n") == 1
    assert b"cups" not in app.raw


def test_keys_clicks_and_sizes_arrive_and_invalid_bytes_do_not(app):
    app.send(b"1\xff\xd8" + "ض".encode())
    app.press("escape", "left")
    app.click(5, 0)
    app.wait_for("<1ضescapeleft5,0>")
    app.resize(60, 30)
    app.wait_for("60x30")


def test_the_click_that_focuses_the_window_does_nothing_else(app):
    app.send("\x1b[I\x1b[<0;2;1M\x1b[<0;2;1m" + "\x1b[<0;3;1M\x1b[I\x1b[<0;3;1m" + "1")
    app.wait_for("<1>")
    app.read_for(0.3)
    app.click(5, 0)
    app.wait_for("<15,0>")


def test_ctrl_l_repaints(app):
    app.screen.reset()
    app.press("ctrl+l")
    app.wait_for("vte 80x24 <>")


def test_textual_keeps_no_keys_of_its_own(app):
    app.send("\x11\x10" + "1")
    app.wait_for("<ctrl+qctrl+p1>")


def test_the_terminal_reorders_again_in_any_mode_but_visual(app):
    app.press("f")
    app.wait_for("<f>")
    assert "8" not in app.leftovers()
    app.press("v", "v", "f", "q")
    assert app.wait() == 0
    assert (app.raw.count(BIDI_OFF), app.raw.count(BIDI_ON)) == (2, 2)
    assert app.leftovers() == []


def test_a_stop_that_cannot_be_caught_does_not_lose_the_first_modes(app):
    app.signal(signal.SIGSTOP)
    app.wait_for(lambda: psutil.Process(app.process.pid).status() == psutil.STATUS_STOPPED)
    app.screen.reset()
    app.signal(signal.SIGCONT)
    app.wait_for("<>")
    app.press("q")
    assert app.wait() == 0
    assert app.leftovers() == []


def test_ctrl_z_with_no_shell_to_return_to_does_not_hang(app):
    app.press("ctrl+z")
    app.wait_for(lambda: app.raw.count(BIDI_OFF) == 2)
    app.press("1")
    app.wait_for("<1>")


@needs_pty
@needs_bash
def test_ctrl_z_lends_the_terminal_to_the_shell():
    bash = ["bash", "--norc", "--noprofile", "--noediting", "+o", "history", "-i"]
    with Session(bash, terminal=VTE, env={"PS1": "$ "}) as shell:

        def suspend():
            shell.screen.reset()
            shell.press("ctrl+z")
            shell.wait_for("Stopped")
            assert shell.leftovers() == []

        # The outer shell stands for a launcher such as pipx, which must be stopped too.
        shell.send(shlex.join(["sh", "-c", shlex.join(SAMPLE) + "; true"]) + "\n")
        shell.wait_for("<>")
        suspend()
        shell.screen.reset()
        shell.send("bg; sleep 0.2; fg\n")
        shell.wait_for("<>")
        assert {"tty", "8", "?1049"} <= set(shell.leftovers())
        suspend()
        [_, game] = psutil.Process(shell.process.pid).children(recursive=True)
        shell.send("kill %1\n")
        shell.wait_for(lambda: not game.is_running() or game.status() == psutil.STATUS_ZOMBIE)
        assert shell.leftovers() == []


@needs_pty
def test_nothing_is_switched_in_a_terminal_that_has_no_switch():
    with Session(SAMPLE, terminal=KONSOLE) as app:
        app.wait_for("konsole")
        app.press("v", "q")
        assert app.wait() == 0
        assert BIDI_OFF not in app.raw
        assert BIDI_ON not in app.raw


@needs_pty
def test_keys_typed_ahead_arrive_and_a_late_reply_presses_none():
    with Session(SAMPLE, terminal=SILENT, typed="1\r") as app:
        app.wait_for(b"\x1b[c")
        app.send("2")
        app.wait_for("unknown 80x24 <1enter2>")
        app.send(b"".join(VTE) + b"3")
        app.wait_for("<1enter23>")


@needs_pty
def test_a_failure_while_the_terminal_is_asked_restores_it():
    with Session([*SAMPLE, "fail-early"]) as app:
        assert app.wait() == 1
        assert app.leftovers() == []
        assert b"XTerm" not in app.raw


@needs_pty
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_while_the_terminal_is_asked_restores_it(number):
    with Session([*SAMPLE, "load-slowly"]) as app:
        app.wait_for(b"\x1b[c")
        assert app.leftovers() == ["tty"]
        app.signal(number)
        assert app.wait() == 128 + number
        assert app.leftovers() == []


@needs_pty
def test_a_signal_that_does_not_interrupt_the_sleeping_loop_still_ends_the_app():
    with Session(SAMPLE) as app:
        app.wait_for("80x24")
        app.press("k")  # It goes to another thread.
        assert app.wait() == 128 + signal.SIGTERM


@needs_pty
def test_a_connection_that_a_friend_resets_does_not_end_the_app():
    with Session(SAMPLE) as app:
        app.wait_for("80x24")
        app.press("r")
        app.wait_for("<r>")
        app.press("q")
        assert app.wait() == 0


@needs_pty
def test_the_table_suits_an_xterm_with_wide_signs_and_an_azerty_keyboard():
    replies = (*XTERM[:2], b"\x1b[1;3R" + XTERM[2])
    env = {"TERM": "xterm", "COLORTERM": None}
    command = [*TRESSETTE, "--seed", "7", "--seat", "0", "--speed", "instant"]
    with Session(command, terminal=replies, env=env) as game:
        game.wait_for("Your turn")
        table = game.raw.partition(b"\x1b[?1049h")[2]
        assert b"48;5;" in table
        assert "▄".encode() not in table
        game.press("é")
        game.wait_for("Monte 18")


@needs_pty
@pytest.mark.slow
@pytest.mark.parametrize("gap", [0.13, 0.5])
def test_an_arrow_cut_by_a_slow_link_never_lets_enter_play_a_card(gap):
    with Session([*TRESSETTE, "--seed", "7", "--seat", "0"]) as game:
        game.wait_for("Your turn")
        game.press("m")
        game.wait_for("Language")
        game.read_for(0.6)
        game.send("\x1b")
        game.read_for(gap)
        game.send("[B\r\r")
        game.read_for(1.5)
        # In time, Enter acts on the menu. Too late, it does nothing, and the hand is as it was.
        hand = [region.y for region in game.emulator.cards().values()]
        assert "Monte" not in game.text or (len(hand), len(set(hand))) == (10, 1)


@needs_pty
def test_the_arabic_check_has_the_terminals_reordering_off():
    with Session(
        [*TRESSETTE, "--lang", "en", "--names", "arabic", "--bidi", "fenced"], terminal=VTE
    ) as game:
        game.wait_for("Monte 20")
        assert "8" not in game.leftovers()
        game.press("a")
        game.wait_for("number of the first")
        assert "8" in game.leftovers()
        game.press("escape")
        game.wait_for(lambda: "8" not in game.leftovers())
