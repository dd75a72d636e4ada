"""Closed standard streams, and readers that leave early."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tressette_tui.cli import main

RECORDS = str(Path(__file__).parents[1] / "samples" / "records-1.txt")
posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs a POSIX shell")


def shell(redirection, *argv, **streams):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", sys.executable, "-m", "tressette_tui"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    run = subprocess.run([*command, *argv], text=True, timeout=60, **streams)
    return run.returncode, run.stdout, run.stderr


@pytest.mark.parametrize(
    "call",
    [
        "",
        "open -",
        "replay -",
        "review -",
        "history",
        "export",
        "bot random",
        "arena random random",
    ],
)
def test_every_command_that_prints_says_when_its_output_is_closed(call, capsys, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        assert main(call.split()) == 1
        sys.stdout.close()
    assert capsys.readouterr().err == "tressette: standard output is closed\n"


@posix
def test_closed_streams_give_no_traceback():
    assert shell(">&-", "replay", RECORDS) == (1, "", "tressette: standard output is closed\n")
    assert shell("<&-", "replay", "-")[2] == "tressette: cannot read standard input: it is closed\n"
    assert shell("2>&-", "export") == (1, "", "")
    status, out, _ = shell("<&- 2>&-", "arena", "random", "greedy", "--deals=2")
    assert (status, out[:7]) == (0, "2 deals")


@posix
@pytest.mark.parametrize(
    ("stream", "argv", "status"), [("stdout", ["replay", RECORDS], 1), ("stderr", ["dance"], 2)]
)
def test_a_reader_that_has_left_is_no_error_to_report(stream, argv, status):
    reader, writer = os.pipe()
    os.close(reader)
    found, out, err = shell("", *argv, **{stream: writer})
    os.close(writer)
    assert (found, out or err or "") == (status, "")


@pytest.mark.parametrize(("platform", "reported"), [("win32", False), ("linux", True)])
def test_windows_calls_a_closed_pipe_an_invalid_argument(platform, reported, capsys, monkeypatch):
    class Closed(io.StringIO):
        def write(self, text):
            patch.setattr(sys, "platform", platform)
            raise OSError(errno.EINVAL, "Invalid argument")

    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", Closed())
        assert main(["replay", RECORDS]) == 1
    assert bool(capsys.readouterr().err) == reported
