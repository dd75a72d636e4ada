import sys

import pytest

from tests.arena.bots import Bot, command
from tressette_tui.ai import Choice, simple
from tressette_tui.arena.contest import ArenaError, Contest, run_contest
from tressette_tui.engine import TRADITIONAL

orphans = pytest.mark.skipif(sys.platform == "win32", reason="Windows loses track of orphans")
linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can adopt a daemon")


def test_the_result_does_not_depend_on_the_number_of_workers():
    contest = Contest(("beginner", "random"), decks=11, seed=5)
    done = []
    assert run_contest(contest, workers=1) == run_contest(
        contest, workers=3, on_deck=lambda: done.append(1)
    )
    assert len(done) == 11


def test_an_opponent_behind_the_protocol_plays_as_it_does_inside():
    outside = command("-m", "tressette_tui", "bot", "beginner")
    inside, through = (
        run_contest(Contest((name, "heuristic"), decks=4, rules=TRADITIONAL), workers=1)
        for name in ("beginner", outside)
    )
    assert inside == through


def test_an_opponents_illegal_card_is_refused_like_anyones():
    def cheat(view):
        return Choice(view.out[0])

    with pytest.raises(ArenaError, match=r"bot B \(cheat\) played an illegal card: .* not hold"):
        Contest(("greedy", "cheat"), decks=1).play(0, [simple.greedy, cheat])


def case(name, body, message, marks=()):
    return pytest.param(body, message, id=name, marks=marks)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        case("dies", "ask(); sys.exit('no weights')", "status 1 .*saying 'no weights'", orphans),
        case("nonsense", "print('hi \\x1b[2J', flush=True); time.sleep(60)", r"'hi \\x1b.*JSON"),
        case("no card", "ask(); say(['3c']); time.sleep(60)", "names no card"),
        case("illegal card", "while True: say(ask()['plays'][-1])", "illegal card.*does not hold"),
        case("floods a line", "while True: sys.stdout.write('x' * 9999)", "longer than"),
        case("floods lines", "card = ask()['legal'][0]\nwhile True: say(card)", "illegal card"),
    ],
)
def test_a_bad_bot_ends_the_run_with_a_clear_error_and_leaves_no_process(tmp_path, body, message):
    bot = Bot(tmp_path, body)
    with pytest.raises(ArenaError, match=f"^bot B .*{message}"):
        run_contest(Contest(("greedy", bot.name), decks=1))
    assert not bot.survivors()


def test_a_bot_that_hangs_is_timed_out_and_leaves_no_process(tmp_path):
    bot = Bot(tmp_path, "time.sleep(60)")
    with pytest.raises(ArenaError, match=r"^bot A .* gave no answer in 2 s"):
        run_contest(Contest((bot.name, "greedy"), decks=1, patience=1))
    assert not bot.survivors()


@linux
def test_a_daemon_left_by_a_dead_bot_is_ended_too(tmp_path):
    bot = Bot(tmp_path, "sys.exit(3)", detached=True)
    with pytest.raises(ArenaError, match="status 3"):
        run_contest(Contest((bot.name, "greedy"), decks=1))
    assert not bot.survivors()


@orphans
def test_a_chatty_bot_finishes_is_let_go_in_peace_and_leaves_no_process(tmp_path):
    body = f"""\
for line in sys.stdin:
    print("thinking " * 9999, file=sys.stderr)
    say(json.loads(line)["legal"][0])
open({str(tmp_path / "goodbye")!r}, "w").close()"""
    bot = Bot(tmp_path, body)
    assert run_contest(Contest((bot.name, "greedy"), decks=1)).deals == 2
    assert (tmp_path / "goodbye").exists()
    assert not bot.survivors()


def test_a_program_that_is_not_there_is_named():
    with pytest.raises(ArenaError, match=r"bot A \(exec:./no-such-bot\) could not be started"):
        run_contest(Contest(("exec:./no-such-bot", "greedy"), decks=1))
