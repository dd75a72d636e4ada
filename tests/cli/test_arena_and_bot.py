import json
import signal
import subprocess
import sys

import psutil
import pytest

from tests.arena.bots import Bot, alive, wait_for
from tressette_tui.cli import main
from tressette_tui.engine import Deal
from tressette_tui.wire.bots import encode, request_for

TRESSETTE = [sys.executable, "-m", "tressette_tui"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def test_the_arena_prints_json_and_no_progress_to_a_pipe(capsys):
    assert main(["arena", "heuristic", "random", "--deals", "20", "--json"]) == 0
    out, err = capsys.readouterr()
    result = json.loads(out)
    assert (result["deals"], sum(result["wins"]), result["ties"], err) == (20, 20, 0, "")
    assert sum(result["mean_thirds"]) == pytest.approx(35)
    assert result["margin"] == pytest.approx(result["mean_points"][0] - result["mean_points"][1])
    for figure in ("win_rate", "margin"):
        low, high = result[f"{figure}_interval"]
        assert low < result[figure] <= high


def test_the_arena_prints_a_table_with_both_intervals(capsys):
    flags = ["--deals", "20", "--rules", "traditional", "--no-declarations"]
    assert main(["arena", "greedy", "greedy", *flags]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "20 deals, traditional rules, no declarations, seed 0",
        "      wins  thirds  points",
        "A       10   17.50    5.50  greedy",
        "B       10   17.50    5.50  greedy",
        "A's win rate: 50.0% (95% interval 36.1% to 63.9%)",
        "A's margin: +0.00 points a deal (95% interval +0.00 to +0.00)",
    ]


def test_the_arena_shows_progress_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["arena", "greedy", "random", "--deals", "2"]) == 0
    out, err = capsys.readouterr()
    assert "2/2" in err
    assert "too few deals for an interval" in out


def test_a_bots_fault_is_one_line_and_status_1(capsys):
    assert main(["arena", "greedy", "exec:./no-such-bot", "--deals", "2"]) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert err.startswith("tressette: bot B (exec:./no-such-bot) could not be started")


@posix
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGKILL", -9)])
def test_a_signal_to_the_arena_leaves_no_process(tmp_path, name, status):
    bot = Bot(tmp_path, "time.sleep(60)")
    with subprocess.Popen([*TRESSETTE, "arena", bot.name, "greedy", "--deals=2"], **PIPES) as arena:
        pids = bot.pids() + [worker.pid for worker in psutil.Process(arena.pid).children()]
        arena.send_signal(getattr(signal, name))
        assert arena.communicate(timeout=30) == (b"", b"")
    assert arena.returncode == status
    wait_for(lambda: not any(map(alive, pids)))


@posix
def test_a_worker_that_is_killed_ends_the_run_and_its_bots(tmp_path):
    bot = Bot(tmp_path, "time.sleep(60)")
    with subprocess.Popen([*TRESSETTE, "arena", bot.name, "greedy", "--deals=2"], **PIPES) as arena:
        bot.pids()
        (worker,) = psutil.Process(arena.pid).children()
        worker.kill()
        _, err = arena.communicate(timeout=30)
    assert err == b"tressette: a worker process ended before its deals were played\n"
    wait_for(lambda: not bot.survivors())


def test_the_bot_answers_each_line_as_it_comes_and_ends_with_its_input():
    view = Deal.numbered(7).view(0)
    with subprocess.Popen([*TRESSETTE, "bot", "heuristic"], **PIPES) as bot:

        def ask(line):
            bot.stdin.write(line)
            bot.stdin.flush()
            return json.loads(bot.stdout.readline())

        first = ask(encode(request_for(view)))
        assert first["card"] in view.legal
        assert ask(b"\xff\n") == {"error": "the line is not UTF-8"}
        assert ask(encode(request_for(view))) == first
        assert bot.communicate(timeout=30) == (b"", b"")
    assert bot.returncode == 0


@pytest.mark.parametrize("call", ["bot heuristic", "arena heuristic greedy --deals 2"])
def test_neither_command_imports_textual(call, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")  # workers inherit it
    run = subprocess.run([*TRESSETTE, *call.split()], input=b"", capture_output=True, check=True)
    assert b"tressette_tui.ai.knowledge" in run.stderr
    assert b"textual" not in run.stderr
