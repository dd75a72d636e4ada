"""The real game on pseudo-terminals that answer as kitty, as a sixel terminal, and as neither."""

import re
import signal
from contextlib import closing

import psutil
import pytest

from tests.pty_driver import KONSOLE, PICTURES, SILENT, TRESSETTE, XTERM, Session, needs_pty
from tressette_tui.storage import Store

pytest.importorskip("resvg_py")
pytestmark = needs_pty
either_way = pytest.mark.parametrize("way", PICTURES)
A_PICTURE = re.compile(rb"\x1b_Ga=t|\x1bP0;1q")


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    """One folder of pictures for all the games, since drawing them takes most of the time."""
    return tmp_path_factory.mktemp("pictures")


@pytest.fixture
def start(tmp_path, drawn):
    (tmp_path / "card-pictures").symlink_to(drawn)

    def session(terminal, *flags, **env):
        command = [*TRESSETTE, "--seed", "7", "--speed", "instant", "--lang", "en", *flags]
        return Session(command, terminal=terminal, env={"TRESSETTE_HOME": tmp_path, **env})

    return session


def all_pictures(game):
    """Waits until the ten cards of the hand, at least, are pictures and none is in half blocks."""
    game.wait_for(lambda: len(game.emulator.pictured()) >= 10 * 7 * 5 and "▄" not in game.text)
    while game.read_some(0.1):
        pass
    return game.emulator.pictured()


@either_way
def test_pictures_leave_with_a_page_and_a_resize_and_the_game(start, way):
    with start(PICTURES[way]) as game:
        table = all_pictures(game)
        game.press("m")
        game.wait_for(lambda: "History" in game.text and not game.emulator.pictured())
        game.press("escape")
        assert all_pictures(game) == table
        game.resize(30, 12)
        game.wait_for(lambda: "enlarge" in game.text and not game.emulator.pictured())
        game.resize(80, 24)
        assert all_pictures(game) == table
        game.press("q")
        assert (game.wait(), game.leftovers()) == (0, [])


def test_a_suspend_takes_the_pictures_off_and_a_signal_does_too(start):
    with start(PICTURES["kitty"]) as game:
        table, before = all_pictures(game), len(game.raw)
        game.press("ctrl+z")  # With no shell to resume it, the system does not let it stop.
        game.wait_for(lambda: b"\x1b[?1049h" in game.raw[before:])
        assert b"a=d,d=A" in game.raw[before:].partition(b"\x1b[?1049l")[0]
        assert all_pictures(game) == table
        game.signal(signal.SIGTERM)
        assert (game.wait(), game.leftovers()) == (143, [])


@pytest.mark.slow
def test_the_second_start_has_pictures_at_once_and_no_rasteriser(start):
    with start(PICTURES["kitty"]) as game:
        all_pictures(game)
        game.wait_for(lambda: not psutil.Process(game.process.pid).children())
    with start(PICTURES["kitty"]) as game:
        all_pictures(game)
        assert "▄".encode() not in game.raw.partition(b"\x1b[?1049h")[2]
        assert not psutil.Process(game.process.pid).children()


@pytest.mark.slow
def test_a_new_font_gets_new_pictures(start):
    silent_on_cells = {
        asked: reply for asked, reply in PICTURES["kitty"].items() if b"16t" not in asked
    }
    with start(silent_on_cells) as game:
        game.wait_for(game.emulator.cards)
        for width in (10, 14):
            game.resize(80, 24, pixels=(80 * width, 24 * 2 * width))
            placed = lambda: [keys["w"] for _, keys in game.emulator.placed.values()]  # noqa: E731
            game.wait_for(lambda: placed().count(str(7 * width)) >= 10)  # noqa: B023


@pytest.mark.parametrize(
    ("terminal", "flags"),
    [
        (XTERM, ()),
        pytest.param(SILENT, ("--cards", "pictures"), marks=pytest.mark.slow),
        pytest.param(KONSOLE, (), marks=pytest.mark.slow, id="sixel with no size of cell"),
        pytest.param({**PICTURES["sixel"], b"\x1b[>q": b"\x1bP>|tmux 3.5\x1b\\"}, (), id="tmux"),
        (PICTURES["kitty"], ("--cards", "blocks")),
    ],
)
def test_half_blocks_and_nothing_stray(start, terminal, flags):
    with start(terminal, *flags) as game:
        game.wait_for(lambda: len(game.emulator.cards()) == 10)
        assert not psutil.Process(game.process.pid).children()
        game.press("q")
        assert (game.wait(), game.leftovers()) == (0, [])
        assert not A_PICTURE.search(game.raw)


def test_half_blocks_where_the_drawing_library_is_missing(tmp_path, monkeypatch):
    (tmp_path / "resvg_py.py").write_text(
        f"open({str(tmp_path / 'tried')!r}, 'w'); raise ImportError"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    command = [*TRESSETTE, "--seed", "7", "--speed", "instant", "--lang", "en"]
    with Session(command, terminal=PICTURES["kitty"], env={"TRESSETTE_HOME": tmp_path}) as game:
        game.wait_for((tmp_path / "tried").exists)
        game.wait_for(lambda: not psutil.Process(game.process.pid).children())
        game.wait_for(lambda: len(game.emulator.cards()) == 10)
        game.press("q")
        assert (game.wait(), game.leftovers()) == (0, [])
        assert not A_PICTURE.search(game.raw)
        assert b"Error" not in game.raw


def test_a_stalled_terminal_stops_nothing_and_then_gets_the_latest_frame(start, tmp_path):
    def played():
        with closing(Store.snapshot(tmp_path)) as store:
            return sum(deal.played for deal in store.deals(0, 1))

    with start(XTERM) as game:
        game.wait_for(lambda: len(game.emulator.cards()) == 10)
        with game.stalled():
            game.press(*["ctrl+l"] * 30, "1")
            game.wait_for(lambda: played() >= 2)
        game.wait_for(
            lambda: "Ad" not in game.emulator.cards() or game.emulator.cards()["Ad"].y < 12
        )
        game.press("q")
        assert (game.wait(), game.leftovers()) == (0, [])
