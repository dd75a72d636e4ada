import locale
import os
import subprocess
import sys

import pytest

from tests.pty_driver import KITTY, KONSOLE, VTE, XTERM, Session, needs_pty
from tressette_tui.ui.terminal import require_terminal
from tressette_tui.ui.terminal.identity import identify

OLD_VTE = (b"\x1b[8;1$y\x1b[?65;1;9c",)
MLTERM = (b"\x1b[8;0$y\x1b[?63;1;2;3;4;6;7;15;18;22;29c",)
ALACRITTY = (b"\x1b[?6c",)
IN_VTE = {"VTE_VERSION": "7006"}
DETECT = """
from tressette_tui.ui.terminal import Probe
with Probe() as probe:
    pass
print(probe.terminal.kind, probe.terminal.mode, "done")
"""


@pytest.mark.parametrize(
    ("replies", "env", "kind", "mode", "switched"),
    [
        (XTERM, {}, "xterm", "visual", False),
        (VTE, {}, "vte", "visual", True),
        (OLD_VTE, {}, "vte", "visual", True),
        (KONSOLE, {}, "konsole", "fenced", False),
        (KITTY, {}, "kitty", "words", False),
        (MLTERM, {"MLTERM": "3.9.0"}, "mlterm", "visual", True),
        (ALACRITTY, {"TERM": "alacritty"}, "alacritty", "visual", False),
        # Its reordering was off already, and must not be switched on at the end.
        ((b"\x1b[8;2$y\x1b[?65;1;9c",), IN_VTE, "vte", "visual", False),
        # One terminal started from another.
        (XTERM, {"KONSOLE_VERSION": "221203", "STY": "1"}, "xterm", "visual", False),
        (ALACRITTY, IN_VTE, "unknown", "visual", False),
        (OLD_VTE, {"KITTY_WINDOW_ID": "1"}, "vte", "visual", True),
        # No reply.
        ((), {}, "unknown", "visual", False),
        ((), IN_VTE, "vte", "fenced", False),
        ((), {"TERM": "xterm-kitty"}, "kitty", "words", False),
        ((), {"TERM_PROGRAM": "Apple_Terminal"}, "apple-terminal", "fenced", False),
        ((), {"WT_SESSION": "1"}, "windows-terminal", "visual", False),
        ((b"\x1b[?1;2c",), {"STY": "1", **IN_VTE}, "screen-in-vte", "fenced", False),
    ],
)
def test_terminals_are_told_apart(replies, env, kind, mode, switched):
    terminal = identify(env, b"".join(replies))
    assert (terminal.kind, terminal.mode) == (kind, mode)
    assert bool(terminal.bidi_off) == bool(terminal.bidi_on) == switched


@needs_pty
@pytest.mark.parametrize(
    ("script", "env", "expected"),
    [
        ("echo 'Konsole 22.12.3'", {}, "tmux-in-konsole fenced"),
        ("echo 'kitty(0.26.5)'", {}, "tmux-in-kitty words"),
        ("echo 'XTerm(379)'", IN_VTE, "tmux-in-xterm visual"),
        ("echo", IN_VTE, "tmux-in-vte fenced"),
        ("echo", {"MLTERM": "3.9.0"}, "tmux-in-mlterm visual"),
        ("exec /bin/sleep 60", {}, "tmux-in-unknown visual"),
        (None, {}, "tmux-in-unknown visual"),
    ],
)
def test_tmux_is_asked_what_is_outside_it(tmp_path, script, env, expected):
    if script:
        (tmp_path / "tmux").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "tmux").chmod(0o755)
    env = {"TMUX": tmp_path / "socket", "TERM_PROGRAM": "tmux", "PATH": tmp_path, **env}
    with Session([sys.executable, "-c", DETECT], env=env) as session:
        session.wait_for(f"{expected} done")


@needs_pty
def test_a_terminal_that_would_print_the_question_is_not_asked():
    with Session([sys.executable, "-c", DETECT], env={"TERM_PROGRAM": "Apple_Terminal"}) as session:
        session.wait_for("done")
        assert b"\x1b" not in session.raw


def test_detection_loads_no_textual_and_asks_nothing_of_a_pipe():
    script = f"{DETECT}import sys; sys.exit('textual' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert b"\x1b" not in done.stdout


@pytest.mark.parametrize(
    ("ttys", "env", "encoding", "cause"),
    [
        ({0, 1}, {}, "UTF-8", None),
        ({0, 1}, {}, "ANSI_X3.4-1968", None),
        ({1}, {}, "UTF-8", "standard input is not one"),
        ({0}, {}, "UTF-8", "standard output is not one"),
        ({0, 1}, {"TERM": "dumb"}, "UTF-8", "TERM=dumb"),
        ({0, 1}, {}, "ISO-8859-6", "this locale uses ISO-8859-6"),
        (set(), {"TEXTUAL_DRIVER": "textual.drivers.web_driver:WebDriver"}, "UTF-8", None),
    ],
)
def test_surroundings_that_cannot_show_the_game_are_named(monkeypatch, ttys, env, encoding, cause):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "linux")
        patch.setattr(os, "isatty", ttys.__contains__)
        patch.setattr(os, "environ", env)
        patch.setattr(locale, "getencoding", lambda: encoding)
        line = require_terminal()
    assert line.endswith(cause) if cause else line is None
