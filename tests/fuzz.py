"""Random keys, clicks, pastes and resizes, through the real game in a pseudo-terminal.

A fault is a crash, a screen that stops answering, an opponent who never plays, a stored deal that
is damaged or changes after its end, or a hand on the table that is not the stored one.
The seed fixes the dice, but timing also decides which screen an input meets.
"""

import random
import re
import signal
import sqlite3
import time
from collections import Counter, deque
from contextlib import closing

from tests.fuzz_screens import last_frame, recognise, shows, shows_hand
from tests.pty_driver import KEYS, TRESSETTE, Session
from tressette_tui.engine import Deal, Record, write_record
from tressette_tui.storage import Store
from tressette_tui.text.catalogue import LANGUAGES

PATIENCE = 60  # seconds before silence is a hang
DIGITS = "1234567890"
LETTERS = "abcdefghijklmnoprstuvwxyz?"
NAMED_KEYS = [code for name, code in KEYS.items() if not name.startswith("ctrl+")]
ODD_KEYS = [*"ةشق٣پьé&M\0\x01\x13界😀", "\x1b1", "\x1b[99~", "\x1b[I", "\x1b[O"]
PASTES = ["1234567890\n", "q", "plays: 5c Ac", "آص\u202e[b]{x}", "\x1b[2J\x03", "7" * 3000, ""]
SIZES = [(80, 24), (80, 24), (80, 20), (43, 36), (100, 30), (130, 40)]
UP, DOWN, END = KEYS["up"], KEYS["down"], KEYS["end"]
# How runs start, in turn: what is opened, then keys that lead to screens that chance seldom finds.
# Their number is no multiple of three, so each start meets each language.
STARTS = [
    *[("play", {})] * 3,
    ("records", {}),
    ("record", {"review": "r", "try again": "t"}),
    ("record", {"review": "r", "master's play": "w"}),
    ("play", {"menu": "m", "history": END + UP * 2 + "\r"}),
    ("unwritable", {}),
    ("record", {"review": "r", "a card's review": "\r"}),
    ("practice", {}),
    ("record", {"review": "r", "a card's review": "\r", "lines": "\r"}),
    ("play", {"learn": "l", "lessons": DOWN * 3 + "\r", "lesson": "\r"}),
    ("play", {"menu": "m", "friend": END + UP * 3 + "\r"}),
    ("daily", {"deal of the day": DIGITS}),
    ("play", {"learn": "l", "level": DOWN + "\r"}),
    ("practice", {"round over": "s\r"}),
    ("play", {"learn": "l", "lessons": DOWN * 3 + "\r"}),
]
YOUR_TURN = ("Your turn: lead any card.", "Your turn: follow {suit}.")


class Fuzz:
    def __init__(self, folder, seed):
        self.folder, self.dice = folder, random.Random(seed)
        self.sent = Counter()  # inputs by kind
        self.reached = Counter()  # inputs by the screen and language that they met
        self.hands_checked = self.runs = 0
        self.finished = {}  # the cards of each finished deal, as first seen in the store
        self.unknown_headers = set()
        self.lines = ()  # the screen as last seen
        self.tried = Counter()  # how often each offered key was pressed, by screen and language
        self.latest = deque(maxlen=60)

    def run(self, inputs, per_run=400):
        """Starts the game again and again, with other options, until `inputs` have been sent."""
        while (left := inputs - self.sent.total()) > 0:
            command, self.home = self._next_command()
            env = {"TRESSETTE_HOME": self.home, "TRESSETTE_HOST": "127.0.0.1"}
            with Session(command, env=env, emulate=False) as self.game:
                try:
                    self._one_run(self.sent.total() + min(left, per_run))
                except AssertionError as fault:
                    steps = f"{' '.join(map(str, command[3:]))}, ending with {list(self.latest)}"
                    screen = "\n".join(self.lines)
                    raise AssertionError(
                        f"{fault}\n{screen}\nin run {self.runs}: {steps}"
                    ) from None

    def _next_command(self):
        dice = self.dice
        self.language = list(LANGUAGES)[self.runs % len(LANGUAGES)]
        start, self.way = STARTS[self.runs % len(STARTS)]
        self.runs += 1
        speed = "instant" if self.way else dice.choice(["instant", "instant", "fast"])
        flags = ["--lang", self.language, "--speed", speed]
        if self.way:
            flags += ["--names", "arabic"]  # the menu then has the same rows in every language
        home = self.folder / "home"
        if start in ("practice", "daily"):
            return [*TRESSETTE, start, *flags], home
        flags += ["--opponent", dice.choice(["beginner", "heuristic", "expert", "master"])]
        if start in ("record", "records"):
            lengths = (40, 13, 0) if start == "records" else (40,)
            return [*TRESSETTE, "open", self._records(lengths), *flags], home
        flags += ["--new"] * bool(self.way)
        flags += ["--rules", dice.choice(["standard", "traditional"])]
        # No folder can be made inside a file.
        return [*TRESSETTE, *flags], home if start == "play" else self._records([0]) / "home"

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

    def _one_run(self, until):
        game = self.game
        game.wait_for(b"\x1b[?1049h", PATIENCE)
        for screen, keys in self.way.items():
            self._press_until(screen, keys)
        while self._look() and self.sent.total() < until:
            before = self.sent.total()
            if self.screen == "table" and self.dice.random() < 0.1:
                self._check_table()
            self._act()
            self.reached[self.screen, self.language] += self.sent.total() - before
        ending = self.dice.choice([signal.SIGTERM, signal.SIGKILL])
        game.signal(ending)
        status = game.wait(PATIENCE)  # 0 if an input quit the game
        after = game.raw.rpartition(b"\x1b[?1049l")[2][-2000:].decode(errors="replace")
        assert status in (0, 128 + ending, -ending), f"exit status {status}: {after}"
        assert b"Traceback" not in game.raw, after
        self._stored_deals()

    def _press_until(self, screen, keys):
        """It may give up, since the way depends on what is stored. The report shows a miss."""
        for _ in range(40):
            self.game.read_for(0.4)
            if not self._look() or self.screen == screen:
                return
            self._send("key", keys)

    def _look(self):
        """Asks for a repaint, to see that the game answers at the right size. False if it ended."""
        game, deadline = self.game, time.monotonic() + PATIENCE
        size, frame = (game.screen.columns, game.screen.lines), None
        while not frame:
            if game.process.poll() is not None:
                return False
            assert time.monotonic() < deadline, f"it hangs, or draws at another size than {size}"
            while game.read_some(0):
                pass
            start = len(game.raw)
            game.press("ctrl+l")
            while not frame and game.read_some(0.3):
                if f"\x1b[{size[1]};1H".encode() in game.raw[start:]:
                    frame = last_frame(game.raw[start:], *size)
        self.lines = frame
        self.screen, self.language = recognise(self.lines, self.language)
        if self.screen == "unknown":
            self.unknown_headers.add(" ".join(self.lines[0].split()))
        return True

    # Inputs

    def _act(self):
        dice = self.dice
        if self.screen == "too small" and dice.random() < 0.7:
            self._resize(*dice.choice(SIZES))
        elif self.screen == "table" and dice.random() < 0.3:  # so that deals reach their end
            for _ in range(dice.randint(10, 30)):
                self._send("key", dice.choice(DIGITS))
                self.game.read_for(0.01)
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

    def _offered_key(self):
        """A way on to other screens, mostly one that has seldom been tried from this one."""
        letters = re.findall(r"(?<!\S)[a-pr-z?](?!\S)", " ".join(self.lines[-3:]))
        rows = range(11) if "↑↓" in "".join(self.lines[-3:]) else range(1)
        ways = [*letters, "escape", *(f"{'down ' * row}enter" for row in rows)]
        here = self.screen, self.language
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
        place = (
            f"\x1b[<{button};{dice.randint(1, screen.columns + 1)};{dice.randint(1, screen.lines)}"
        )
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

        def settled():
            if not self._look() or self.screen != "table":
                return True
            lines = self.lines
            if shows(lines, "The opponent is thinking…"):
                return False
            if not (self.home.is_dir() and any(shows(lines, m) for m in YOUR_TURN)):
                return True
            unfinished = [stored for stored in self._stored_deals() if not stored.finished]
            found = any(shows_hand(lines, stored.deal.hand(stored.seat)) for stored in unfinished)
            self.hands_checked += found
            return found

        self._resize(80, 24)  # where every card shows its name
        self.game.wait_for(settled, PATIENCE)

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
        assert self.finished.items() <= now.items(), "a finished deal has changed or gone"
        self.finished = now
        return deals

    def report(self):
        screens = sorted({screen for screen, _language in self.reached})
        rows = [f"{'inputs on':16}" + "".join(f"{code:>7}" for code in LANGUAGES)]
        for screen in screens:
            counts = "".join(f"{self.reached[screen, code]:7}" for code in LANGUAGES)
            rows.append(f"{screen:16}{counts}")
        totals = f"{self.sent.total()} inputs in {self.runs} runs: {dict(self.sent)}"
        checks = f"{len(self.finished)} deals finished, {self.hands_checked} hands checked"
        unknown = f"headers of unknown screens: {sorted(self.unknown_headers)}"
        return "\n".join([*rows, totals, checks, unknown])
