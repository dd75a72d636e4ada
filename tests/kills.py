"""Killing the real game in mid-play, and checking that it kept all that it had shown."""

import re
import signal
import sqlite3
from contextlib import closing

from tests.pty_driver import TRESSETTE, Session
from tressette_tui.storage import Store

TABLE_OR_RESULT = re.compile(r"Your turn|Result of")


def shown_as_played(game):
    """The cards above the hand, but for those that the opponent has shown, in the top rows."""
    cards = game.emulator.cards()
    hand = max((region.y for region in cards.values()), default=0)
    return {card for card, region in cards.items() if 2 < region.y < hand - 2}


def newest(home):
    with closing(Store.snapshot(home)) as store:
        return store.deals(0, 1)[0]


def kill_once(home, rng, *flags):
    """Resume, play at random, die. Returns the signal and how many cards were stored."""
    before = newest(home) if (home / "games.db").exists() else None
    ending = rng.choice([signal.SIGKILL, signal.SIGTERM, signal.SIGHUP])
    command = [*TRESSETTE, "--speed", "instant", "--lang", "en", *flags]
    with Session(command, env={"TRESSETTE_HOME": home}) as game:
        if game.wait_for(TABLE_OR_RESULT)[0] == "Result of":
            assert before.finished, "only a match between two deals returns to a result"
            game.press("enter")
            game.wait_for("Your turn")
        for _ in range(rng.randint(1, 60)):
            game.press(rng.choice("1234567890"))
            game.read_for(rng.uniform(0, 0.02))
        game.signal(ending)
        game.wait()

    with closing(sqlite3.connect(home / "games.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    after = newest(home)
    if before and not before.finished:
        assert (after.id, after.plays[: len(before.plays)]) == (before.id, before.plays)
    if trick := re.search(r"Trick (\d+) of", game.text):
        shown, earlier = shown_as_played(game), 2 * (int(trick[1]) - 1)
        assert shown <= set(after.deal.plays), game.text
        assert after.played >= earlier, game.text
    else:
        assert after.finished, game.text
    return ending, after.played
