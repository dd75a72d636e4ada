"""Random keys, clicks, pastes and resizes, through the real game in a pseudo-terminal.

A fault is a crash, a screen that stops answering, an opponent who never plays, a stored deal that
is damaged or changes after its end, or a hand on the table that is not the stored one.
The seed fixes the dice, but timing also decides which screen an input meets.
"""

import json
import random
import signal
import sqlite3
import sys
import time
from collections import Counter, defaultdict, deque
from contextlib import ExitStack, closing
from pathlib import Path
from types import SimpleNamespace

from tests.fuzz_screens import ANSWER, QUESTION, TOO_SMALL
from tests.pty_driver import KEYS, TRESSETTE, Session
from tressette_tui.engine import Deal, Record, write_record
from tressette_tui.storage import Store
from tressette_tui.text.catalogue import LANGUAGES

GAME = (sys.executable, "-m", "tests.fuzz_screens")
ROOT = Path(__file__).parents[1]
PATIENCE = defaultdict(lambda: 60)  # seconds before each complaint is made
DIGITS = "1234567890"
LETTERS = "abcdefghijklmnoprstuvwxyz?"
NAMED_KEYS = [code for name, code in KEYS.items() if not name.startswith("ctrl+")]
ODD_KEYS = [*"ةشق٣پьé&M\0\x01\x0c\x13界😀", "\x1b1", "\x1b[99~", "\x1b[I", "\x1b[O"]
PASTES = ["1234567890\n", "q", "plays: 5c Ac", "آص\u202e[b]{x}", "\x1b[2J\x03", "7" * 3000, ""]
SIZES = [(80, 24), (80, 24), (80, 20), (43, 36), (100, 30), (130, 40)]
TABLE, FRIENDS_TABLE = "PlayScreen", "FriendScreen"
# How runs start, in turn: what is opened, then keys that lead to screens that chance seldom finds.
# Their number is no multiple of three, so each start meets each language.
STARTS = [
    *[("play", {})] * 3,
    ("friend", {}),
    ("record", {"ReviewPage": "r", "DrillScreen": "t"}),
    ("play", {"LearnPage": "l", "LessonPage": "\r"}),
    ("records", {}),
    ("unwritable", {}),
    ("record", {"ReviewPage": "r", "StudyScreen": "e\r", "LinesScreen": "e\r"}),
    ("practice", {}),
    ("friend", {"FriendResultPage": DIGITS}),
    ("play", {"MenuPage": "m"}),
    ("daily", {"DailyPage": DIGITS}),
    ("record", {"ReviewPage": "r", "MasterViewer": "w"}),
    ("play", {"LearnPage": "l"}),
    ("practice", {"RoundOverPage": "s\r"}),
]


class Fuzz:
    def __init__(self, folder, seed):
        self.folder, self.dice = folder, random.Random(seed)
        self.sent = Counter()  # inputs by kind
        self.reached = Counter()  # inputs by the screen and language that they met
        self.turns_awaited = Counter()  # by table
        self.hands_checked = self.runs = 0
        self.finished = defaultdict(dict)  # in each home, the cards of each finished deal
        self.tried = Counter()  # how often each offered key was pressed, by screen and language
        self.latest = deque(maxlen=60)

    def run(self, inputs, per_run=400):
        """Starts the game again and again, with other options, until `inputs` have been sent."""
        while (left := inputs - self.sent.total()) > 0:
            self.one_run(min(left, per_run))

    def one_run(self, inputs):
        language = list(LANGUAGES)[self.runs % len(LANGUAGES)]
        start, way = STARTS[self.runs % len(STARTS)]
        self.runs += 1
        self.home = self._home_for(start)
        self.seen = SimpleNamespace(screen=None, words=[], link=None)  # the last answer
        self.bot = None
        arguments = [*self._arguments(start, way), "--lang", language]
        with ExitStack() as self._sessions:
            self.game = self._start([*GAME, *arguments], self.home)
            try:
                self.game.wait_for(b"\x1b[?1049h", PATIENCE["it does not start"])
                self._look("it does not start")
                if start == "friend":
                    self._seat_bot()
                for screen, keys in way.items():
                    self._press_until(screen, keys)
                self._use(self.sent.total() + inputs)
                self._end()
            except AssertionError as fault:
                steps = f"{' '.join(map(str, arguments))}, ending with {list(self.latest)}"
                screen = f"{self.seen.screen}: {self.seen.words}"
                raise AssertionError(f"{fault}\n{screen}\nin run {self.runs}: {steps}") from None

    def _start(self, command, home):
        env = {"TRESSETTE_HOME": home, "TRESSETTE_HOST": "127.0.0.1"}
        return self._sessions.enter_context(Session(command, env=env, cwd=ROOT, emulate=False))

    def _home_for(self, start):
        if start == "unwritable":
            return self._records([0]) / "home"  # No folder can be made inside a file.
        # A host has no older friends, whose bots are gone and would never play.
        return self.folder / (f"host {self.runs}" if start == "friend" else "home")

    def _arguments(self, start, way):
        dice = self.dice
        flags = ["--speed", "instant" if way else dice.choice(["instant", "instant", "fast"])]
        if start in ("practice", "daily"):
            return [start, *flags]
        rules = ["--rules", dice.choice(["standard", "traditional"])]
        if start == "friend":
            return ["host", "--host", "127.0.0.1", "--port", 0, *flags, *rules]
        flags += ["--opponent", dice.choice(["beginner", "heuristic", "expert", "master"])]
        if start in ("record", "records"):
            return ["open", self._records((40, 13, 0) if start == "records" else (40,)), *flags]
        return [*flags, *rules, *["--new"] * bool(way)]

    def _records(self, lengths):
        texts = []
        for length in lengths:
            deal = Deal.numbered(length)
            for _ in range(length):
                deal = deal.play(self.dice.choice(deal.view(deal.turn).legal))
            texts.append(write_record(Record(deal, 0, length)))
        path = self.folder / "records.txt"
        path.write_text("\n".join(texts), encoding="utf-8")
        return path

    def _seat_bot(self):
        self._wait("no invitation is shown", lambda: self.seen.link)
        if not self.seen.link:
            return  # The game has ended, and `_end` says how.
        command = [*TRESSETTE, "join", self.seen.link, "--bot", "beginner"]
        self.bot = self._start(command, self.folder / f"bot {self.runs}")
        self._wait("the bot gets no seat", lambda: self.seen.screen == FRIENDS_TABLE)

    def _press_until(self, screen, keys):
        """It may give up, since the way depends on what is stored. The report shows a miss."""
        for _ in range(80):
            self.game.read_for(0.2)
            if not self._look() or self.seen.screen == screen:
                return
            self._send("key", keys)

    def _use(self, until):
        if self._at_table():
            self._play_cards()
            self._check_table()
        while self._look():
            before, here = self.sent.total(), (self.seen.screen, self.seen.language)
            if self._at_table() and self.dice.random() < 0.1:
                self._check_table()
            self._act()
            self.reached[here] += self.sent.total() - before
            if self.sent.total() >= until:
                self._look()
                return

    def _end(self):
        game, ending = self.game, self.dice.choice([signal.SIGTERM, signal.SIGKILL])
        if self.bot:
            while self.bot.read_some(0):
                pass
            assert b"Traceback" not in self.bot.raw, self.bot.raw.decode(errors="replace")
        game.signal(ending)
        status = game.wait(PATIENCE["it does not end"])  # 0 if an input quit the game
        after = game.raw.rpartition(b"\x1b[?1049l")[2][-2000:].decode(errors="replace")
        assert status in (0, 128 + ending, -ending), f"exit status {status}: {after}"
        assert b"Traceback" not in game.raw, after
        self._stored_deals()

    def _look(self, complaint="it hangs, or draws at another size"):
        """Asks the game what it shows, until that has the window's size. False if it has ended."""
        game, deadline = self.game, time.monotonic() + PATIENCE[complaint]
        while game.process.poll() is None:
            assert time.monotonic() < deadline, complaint
            while game.read_some(0):
                pass
            start, answer = len(game.raw), None
            game.send(QUESTION)
            while not answer and game.read_some(0.3):
                answer = ANSWER.search(game.raw, start)
            if answer:
                self.seen = SimpleNamespace(**json.loads(answer[1]))
                if self.seen.size == [game.screen.columns, game.screen.lines]:
                    return True
                game.read_for(0.02)
        return False

    def _wait(self, complaint, condition):
        deadline = time.monotonic() + PATIENCE[complaint]
        while self._look() and not condition():
            assert time.monotonic() < deadline, complaint
            self.game.read_for(0.05)

    def _at_table(self):
        return self.seen.screen in (TABLE, FRIENDS_TABLE)

    # Inputs

    def _act(self):
        dice = self.dice
        if self.seen.screen == TOO_SMALL and dice.random() < 0.7:
            self._resize(*dice.choice(SIZES))
        elif self._at_table() and dice.random() < 0.3:
            self._play_cards()
        elif dice.random() < 0.5:
            self._offered_key()
        else:
            acts = {self._any_key: 45, self._click: 40, self._paste: 8, self._drag_edge: 4}
            for act in dice.choices([*acts], [*acts.values()], k=dice.choice((1, 3, 6, 12))):
                act()

    def _send(self, kind, data):
        self.sent[kind] += 1
        self.latest.append(data[:30])
        self.game.send(data)
        if data == KEYS["escape"] and self.dice.random() < 0.9:
            self.game.read_for(0.06)  # or the next key would be taken for Alt and that key

    def _play_cards(self):
        """So that deals reach their end."""
        for _ in range(self.dice.randint(10, 30)):
            self._send("key", self.dice.choice(DIGITS))
            self.game.read_for(0.01)

    def _offered_key(self):
        """A way on to other screens, mostly one that has seldom been tried from this one."""
        seen = self.seen
        rows = (f"home {'down ' * row}enter" for row in range(min(seen.items, 14)))
        ways = [*(key for key in seen.keys if key != "q"), "escape", *rows]
        here = seen.screen, seen.language
        [way] = self.dice.choices(ways, [(1 + self.tried[here, way]) ** -3 for way in ways])
        self.tried[here, way] += 1
        for key in way.split():
            self._send("key", KEYS.get(key, key))
        self.game.read_for(0.2 if way == "escape" else 0)

    def _any_key(self):
        quits = ["q", "\x03"] * (3 if self.home.parent != self.folder else 0)
        pool = self.dice.choice([DIGITS, [*LETTERS, *quits], NAMED_KEYS, NAMED_KEYS, ODD_KEYS])
        self._send("key", self.dice.choice(pool))

    def _click(self):
        """Mostly the left button, but also the others, the wheel and mere movement."""
        dice, screen = self.dice, self.game.screen
        button = dice.choice((0, 0, 0, 0, 1, 2, 35, 64, 65))
        anywhere = (0, 0, screen.columns + 1, screen.lines)
        x, y, width, height = dice.choice(dice.choice([self.seen.buttons, ()]) or [anywhere])
        column, row = x + dice.randint(1, max(1, width)), y + dice.randint(1, max(1, height))
        place = f"\x1b[<{button};{max(1, column)};{max(1, row)}"
        self._send("click", f"{place}M{place}m" if button < 3 else f"{place}M")

    def _paste(self):
        self._send("paste", f"\x1b[200~{self.dice.choice(PASTES)}\x1b[201~")

    def _drag_edge(self):
        dice, screen = self.dice, self.game.screen
        columns, rows = dice.choice([*SIZES, (screen.columns, screen.lines), (5, 3), (42, 19)])
        by_columns, by_rows = dice.randint(-3, 3), dice.randint(-1, 1)
        for step in range(dice.randint(1, 12)):
            self._resize(max(1, columns + step * by_columns), max(1, rows + step * by_rows))
            self.game.read_for(dice.choice((0.001, 0.016)))

    def _resize(self, *size):
        self.sent["resize"] += 1
        self.latest.append(size)
        self.game.resize(*size)

    # Checks

    def _check_table(self):
        """The opponent plays in the end, and then the hand shown is that of a stored deal."""

        def is_stored():
            if self.seen.screen != TABLE or not self.seen.hand:
                return True
            hands = (d.deal.hand(d.seat) for d in self._stored_deals() if not d.finished)
            found = self.seen.hand in (sorted(map(str, hand)) for hand in hands)
            self.hands_checked += found
            return found

        table = self.seen.screen
        self._wait("the opponent never plays", lambda: self.seen.screen != table or self.seen.hand)
        self.turns_awaited[table] += 1
        if self.home.is_dir():
            self._wait("the hand shown is not stored", is_stored)

    def _stored_deals(self):
        if not (self.home / "games.db").exists():
            return []
        with closing(sqlite3.connect(self.home / "games.db")) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        with closing(Store.snapshot(self.home)) as store:
            deals = store.deals()
            assert not store.take_notices(), "the store reports damage"
        # Reading `deal` plays the stored cards again under the rules.
        now = {d.id: (d.deal.deck, d.deal.plays, d.seat) for d in deals if d.deal and d.finished}
        assert self.finished[self.home].items() <= now.items(), (
            "a finished deal has changed or gone"
        )
        self.finished[self.home] = now
        return deals

    def report(self):
        screens = sorted({screen for screen, _language in self.reached})
        rows = [f"{'inputs on':18}" + "".join(f"{code:>7}" for code in LANGUAGES)]
        for screen in screens:
            counts = "".join(f"{self.reached[screen, code]:7}" for code in LANGUAGES)
            rows.append(f"{screen:18}{counts}")
        totals = f"{self.sent.total()} inputs in {self.runs} runs: {dict(self.sent)}"
        deals = sum(map(len, self.finished.values()))
        checks = f"{deals} deals finished, {self.hands_checked} hands checked"
        return "\n".join([*rows, totals, checks])
