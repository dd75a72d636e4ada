import ctypes
import locale
import os
import runpy
import subprocess
import sys
import unicodedata
from types import SimpleNamespace

import pytest
from rich.cells import cell_len

from tests.pty_driver import KITTY, KONSOLE, VTE, XTERM, Session, needs_pty
from tressette_tui.terminal import require_terminal
from tressette_tui.terminal.identity import cell_size, identify
from tressette_tui.terminal.wide_signs import narrowed

OLD_VTE = (b"\x1b[8;1$y\x1b[?65;1;9c",)
MLTERM = (b"\x1b[8;0$y\x1b[?63;1;2;3;4;6;7;15;18;22;29c",)
ALACRITTY = (b"\x1b[?6c",)
IN_VTE = {"VTE_VERSION": "7006"}
IN_APPLE = {"__CFBundleIdentifier": "com.apple.Terminal"}
DETECT = """
from tressette_tui.terminal import Probe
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
        ((b"\x1b[>1;95;0c\x1b[?1;2c",), {}, "apple-terminal", "fenced", False),  # over ssh
        ((b"\x1b[>0;95;0c\x1b[?62;4c",), {}, "unknown", "visual", False),  # an old iTerm2
        ((), {**IN_APPLE, "TERM_PROGRAM": "vscode"}, "vscode", "visual", False),
        ((), {"TERM_PROGRAM": "mintty"}, "mintty", "fenced", False),
        ((b"\x1b[8;1$y\x1bP>|mintty 3.7.0\x1b\\\x1b[?64c",), {}, "mintty", "visual", True),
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
        ("echo", IN_APPLE, "tmux-in-apple-terminal fenced"),
        ("echo 'mintty 3.7.0'", {}, "tmux-in-mintty fenced"),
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
    ],
)
def test_surroundings_that_cannot_show_the_game_are_named(monkeypatch, ttys, env, encoding, cause):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "linux")
        patch.setattr(os, "isatty", ttys.__contains__)
        patch.setattr(os, "environ", env)
        patch.setattr(locale, "getencoding", lambda: encoding)
        line = require_terminal()
    advice = "; to play in lines of text, run tressette --plain"
    assert line.endswith(cause + advice) if cause else line is None


@pytest.mark.parametrize(
    ("consoles", "cause"), [({0, 1}, None), ({1}, "standard input"), ({0}, "standard output")]
)
def test_windows_nul_is_no_terminal(monkeypatch, consoles, cause):
    kernel = SimpleNamespace(GetConsoleMode=lambda handle, _mode: handle.value - 100 in consoles)
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=lambda fd: fd + 100))
        patch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
        patch.setattr(sys, "platform", "win32")
        patch.setattr(os, "isatty", lambda _descriptor: True)
        patch.setattr(os, "environ", {})
        line = require_terminal()
    assert cause in line if cause else line is None


@pytest.mark.parametrize(
    ("replies", "term", "expected"),
    [
        (XTERM, "xterm", True),
        ((), "xterm", True),
        (VTE, "screen", True),
        (XTERM, "xterm-16color", False),
        ((), "linux", False),
        ((), "vt100", False),
    ],
)
def test_a_terminal_may_have_more_colours_than_its_name_says(replies, term, expected):
    assert identify({}, b"".join(replies)).has_256_colours(term) == expected


def test_wide_signs_are_told_by_the_cursor():
    assert identify({}, b"\x1b[7;3R\x1b[?6c").wide_signs
    assert not identify({}, b"\x1b[7;2R\x1b[?6c").wide_signs


def test_a_row_keeps_its_width_where_signs_are_wide():
    row = "▄▄ A ••• · 2⅓\x1b[0m, sì è 3♥ ♠♣♦ ←→ │ 21–15 … ﺁﺹ"
    sent = narrowed(row).replace("\x1b[0m", "")
    wide = [c for c in sent if unicodedata.east_asian_width(c) == "A" and cell_len(c)]
    assert wide == ["⅓"]
    assert cell_len(sent) + 1 == cell_len(row.replace("\x1b[0m", ""))
    assert "sì è" in unicodedata.normalize("NFC", sent)


@pytest.mark.parametrize(
    ("features", "way", "cell"), [("61;4;6;7", "sixel", (10, 20)), ("61;6;7;14;24", None, None)]
)
def test_a_windows_console_is_asked_for_its_cell_only_if_it_has_sixel(
    monkeypatch, capsys, features, way, cell
):
    typed, modes = [], []

    def kbhit():
        asked = capsys.readouterr().out.replace("\x1b[16t", "\x1b[6;20;10t")
        typed.extend(asked.replace("\x1b[c", f"\x1b[?{features}c"))
        return bool(typed)

    msvcrt = SimpleNamespace(kbhit=kbhit, getwch=lambda: typed.pop(0))
    win32 = SimpleNamespace(enable_application_mode=lambda: lambda: modes.append("restored"))
    with monkeypatch.context() as windows:
        windows.setitem(sys.modules, "msvcrt", msvcrt)
        windows.setitem(sys.modules, "textual.drivers.win32", win32)
        windows.setattr(sys, "platform", "win32")
        console = runpy.run_module("tressette_tui.terminal.windows_console")
    replies = console["ask_about_pictures"](float("inf"))
    assert (identify({}, replies).pictures, cell_size(replies)) == (way, cell)
    assert (typed, modes) == ([], ["restored"])


@pytest.mark.parametrize(
    ("replies", "term", "way", "true_colours"),
    [
        (b"\x1b_Gi=31;OK\x1b\\\x1b[?62;1;4c", "xterm-256color", "kitty", True),
        (b"\x1b_Gi=31;ENOTSUPPORTED\x1b\\\x1b[?63;4c", "mlterm", "sixel", True),
        (b"\x1b[?63;4c", "xterm-16color", "sixel", False),
        (b"\x1bP1$r0;38:2::11:22:33m\x1b\\\x1b[?64;14;42c", "xterm", None, True),
        (b"\x1bP1$r0;38;5;16m\x1b\\\x1b[?4;6c", "xterm-kitty", None, False),
    ],
)
def test_pictures_and_true_colours_go_by_replies_not_names(replies, term, way, true_colours):
    terminal = identify({"TERM": term}, replies)
    assert (terminal.pictures, terminal.has_true_colours(term)) == (way, true_colours)
