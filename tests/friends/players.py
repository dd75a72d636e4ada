"""People at a friend's table, who know only what their real terminal or page shows them."""

import asyncio
import re
import signal
import threading
import time
from contextlib import AsyncExitStack, closing, contextmanager, suppress

import aiohttp

from tests.kills import shown_as_played
from tests.pty_driver import TRESSETTE, Session
from tests.web.serving import Visitor
from tests.web.sockets import client_of
from tressette_tui.storage import Store

PATIENCE = 120
LINK = re.compile(r"http://127\.0\.0\.1:\d+/j/\w{16}")


class Person:
    """Their game is in English, at the instant speed."""

    def __init__(self, folder):
        self.folder = folder

    @property
    def at_result(self):
        return "Result of the deal" in self.text or "Thirds in all" in self.text  # or the release's

    @property
    def game_over(self):
        return self.at_result and "Rematch" in self.text

    @property
    def has_asked(self):
        return "has yet to answer" in self.text

    @property
    def has_turn(self):
        return "Your turn" in self.text

    @property
    def invited(self):
        return "Sit down" in self.text

    def history(self):
        """Oldest first."""
        with closing(Store.snapshot(self.folder)) as store:
            return [deal for deal in reversed(store.history()) if "friend:" in deal.opponent]


class AtTerminal(Person):
    def __init__(self, folder, *command, **env):
        super().__init__(folder)
        self.env = env
        self.command = [*TRESSETTE, *command, "--lang", "en", "--speed", "instant"]
        self.start()

    def start(self):
        self.game = Session(self.command, env={"TRESSETTE_HOME": self.folder, **self.env})
        self.text = ""

    def look(self, seconds=0.005):
        if self.game.read_some(seconds):
            while self.game.read_some(0.003):
                pass
            self.text = self.game.text
        assert self.game.process.poll() is None, self.game.raw[-1500:]

    @contextmanager
    def kept_reading(self):
        """While the test waits elsewhere. An unread terminal stops the game."""
        done = threading.Event()

        def read():
            while not done.is_set():
                self.look()

        reader = threading.Thread(target=read)
        reader.start()
        try:
            yield
        finally:
            done.set()
            reader.join()

    def go_on(self):
        self.game.press("enter")

    def played_cards(self):
        return shown_as_played(self.game) if "Trick " in self.text else set()

    def kill(self):
        self.game.signal(signal.SIGKILL)
        self.game.wait()
        self.text = self.game.text
        self.close()

    def close(self):
        self.game.__exit__()


class AtPage(Person):
    """The page's socket without a browser. Like the page, it comes back by itself."""

    def __init__(self, home, origin):
        self._visitor = Visitor(home).returning()
        super().__init__(self._visitor.folder)
        self._page, self._open = None, False
        self._loop, self._stack = asyncio.Runner(), AsyncExitStack()
        self._client = self._loop.run(self._stack.enter_async_context(client_of(origin)))

    @property
    def text(self):
        return self._page.text if self._page else ""

    def start(self):
        pass

    def invite(self, rules):
        """Returns the link."""
        change = ["Rules"] if rules == "traditional" else []
        for label in ("Menu", "Play a friend", *change, "Invite a friend"):
            watch([self], lambda label=label: self._button(label))
            self._loop.run(self._page.tap(self._button(label)))
            before = self.text
            watch([self], lambda before=before: self.text != before)
        watch([self], lambda: LINK.search(self.text))
        return LINK.search(self.text)[0]

    def _button(self, label):
        return self._page and self._page.button(label)

    def look(self, seconds=0.005):
        self._loop.run(self._look(seconds))

    async def _look(self, seconds):
        try:
            if not self._open:
                page = await self._client.open(self._visitor.cookie)
                await page.next()
                self._page, self._open = page, True
            with suppress(TimeoutError):
                while True:
                    await self._page.next(seconds)
        except (ConnectionError, aiohttp.ClientError):
            self._open = False
            await asyncio.sleep(seconds)

    def go_on(self):
        with suppress(ConnectionError):
            self._loop.run(self._page.send("key", "enter"))

    def played_cards(self):
        return set(self._page.cards("trick")) if self._page else set()

    def kill(self):
        """The connection is cut, with no goodbye."""
        if self._open and (connection := self._page.socket._response.connection):
            connection.transport.abort()
        self._open = False

    def close(self):
        self._loop.run(self._stack.aclose())
        self._loop.close()


def watch(people, condition, act=lambda person: False):
    """Until the condition holds. Whoever `act` is true of presses Enter, once for each screen."""
    deadline, answered = time.monotonic() + PATIENCE, {}
    while True:
        for person in people:
            person.look()
        if condition():
            return
        assert time.monotonic() < deadline, "\n\n".join(person.text for person in people)
        for person in people:
            text, when = answered.get(person, ("", 0))
            if act(person) and (text != person.text or time.monotonic() > when + 1):
                deadline = time.monotonic() + PATIENCE if text != person.text else deadline
                answered[person] = person.text, time.monotonic()
                person.go_on()


def play_match(people):
    """Both play the first card that they may, until both see the end of the game."""

    def act(person):
        between = person.at_result and not (person.game_over or person.has_asked)
        return person.invited or person.has_turn or between

    watch(people, lambda: all(person.game_over for person in people), act)


def check_histories(one, other):
    """Returns the deals, which are the same from opposite seats, each stored once."""
    mine, theirs = one.history(), other.history()
    assert [(d.deck, d.plays, d.result, d.seat, d.match_outcome or 0) for d in mine] == [
        (d.deck, d.plays, d.result, 1 - d.seat, -(d.match_outcome or 0)) for d in theirs
    ]
    assert len({deal.deck for deal in mine}) == len(mine)
    assert all(deal.finished for deal in mine)
    return mine
