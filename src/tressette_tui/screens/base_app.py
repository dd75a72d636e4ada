"""What every screen can rely on: the player's settings and games, and the ways to other screens."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from functools import cached_property, partial
from threading import Thread
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple, ParamSpec, TypeVar

from textual.screen import Screen
from textual.widget import AwaitMount

from tressette_tui.engine import Record
from tressette_tui.game import Sitting
from tressette_tui.screens import places
from tressette_tui.screens.draw.painter import Painter
from tressette_tui.screens.draw.palette import Depth
from tressette_tui.screens.footer import Command
from tressette_tui.screens.grader import Grader
from tressette_tui.screens.settings import Settings
from tressette_tui.terminal import Terminal
from tressette_tui.terminal.app import TerminalApp
from tressette_tui.text.arabic import Mode
from tressette_tui.text.catalogue import _, read_as

if TYPE_CHECKING:
    from tressette_tui.game.friends.transport import OwnServer
    from tressette_tui.workers.pool import Pool

T = TypeVar("T")
P = ParamSpec("P")

_READING_SECONDS = 5


class WaitingFriend(NamedTuple):
    """A friend who waits at a table while the player is elsewhere."""

    news: str
    join: Callable[[], object]


class BaseApp(TerminalApp):
    TITLE = "Tressette"
    in_browser = False  # then no canvas is drawn
    tab_title = ""  # for a browser's tab, in place of the game's name
    daily_link = ""  # in a browser: it opens the deal of the day
    device_page: Callable[[], Screen[None]] | None = None  # in a browser
    waiting_friend: WaitingFriend | None = None
    find_own_server: Callable[[], "OwnServer"]  # given by whoever runs the app
    _asked_to_quit: Screen[None] | None = None

    def __init__(
        self,
        sitting: Sitting,
        settings: Settings,
        terminal: Terminal | None = None,
        visitor: bool = False,
    ) -> None:
        """A `visitor` plays in a browser."""
        super().__init__(terminal)
        self.sitting, self.settings, self.visitor = sitting, settings, visitor
        self.notices: list[str] = []
        self._told_at = 0.0
        self.opening: AwaitMount | None = None  # the screen that was opened last

    @property
    def bidi_mode(self) -> Mode:
        return self.settings.bidi

    def on_load(self) -> None:
        read_as(self.settings)

    async def on_unmount(self) -> None:
        if "own_server" in vars(self):
            await self.own_server.close()
        if "_own_pool" in vars(self):
            await self._own_pool.close()

    @cached_property
    def own_server(self) -> "OwnServer":
        """Where the player can invite a friend."""
        return self.find_own_server()

    def pool(self) -> "Pool":
        """For long work, which in a thread would hold keys up."""
        return self._own_pool

    @cached_property
    def _own_pool(self) -> "Pool":
        from tressette_tui.workers.pool import Pool

        return Pool(1)

    @cached_property
    def grader(self) -> Grader:
        return Grader(self.sitting.store, self.pool)

    @cached_property
    def depth(self) -> Depth:
        if self.no_color:
            return Depth.NONE
        depths = {"truecolor": Depth.TRUE, "256": Depth.INDEXED}
        return depths.get(self.console.color_system or "", Depth.BASIC)

    @cached_property
    def painter(self) -> Painter:
        return Painter(self, self.depth, lambda: self.settings.cards)

    @property
    def may_garble(self) -> bool:
        """Whether Arabic is on screen in a terminal that may get it wrong."""
        settings = self.settings
        return not self.visitor and (settings.language == "ar" or settings.names == "arabic")

    def crash_message(self, fault: str) -> str:
        read_as(self.settings)
        return _("Tressette stopped because of an internal error: {fault}", fault=fault)

    def tell(self, *lines: str) -> None:
        """Lays a notice over the top of whichever screen is open. Play goes on under it."""
        self.notices += [line for line in lines if line not in self.notices]
        self._told_at = monotonic()

    def dismiss_notices(self, if_read: bool = False) -> None:
        if not if_read or monotonic() - self._told_at > _READING_SECONDS:
            self.notices = []

    def screen_changed(self) -> None:
        """For a browser: the screen on top has something new to show."""

    async def think(self, work: Callable[[], T]) -> T:
        """Does slow work without stalling the screen. A server needs `work` to be picklable."""
        outcome: Future[T] = Future()

        def run() -> None:
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(work())
                except Exception as error:
                    outcome.set_exception(error)

        # A daemon thread, since quitting would wait for one of Textual's or asyncio's own.
        Thread(target=run, daemon=True).start()
        return await asyncio.wrap_future(outcome)

    # Ways between screens

    def open(self, screen: Screen[None]) -> None:
        self.opening = self.push_screen(screen)

    def go(self, place: Callable[P, Screen[None]], *args: P.args, **named: P.kwargs) -> None:
        """Opens one of `places`, or a screen's class, with its arguments."""
        self.open(place(*args, **named))

    def opener(
        self, place: Callable[P, Screen[None]], *args: P.args, **named: P.kwargs
    ) -> Callable[[], None]:
        """`go` for later, as the action of a command or a link."""
        return lambda: self.go(place, *args, **named)

    def to_table(self, change: Callable[[], object] | None = None) -> None:
        """Closes every page, after making a change to the game."""
        if change:
            change()
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def start_anew(self, label: str, start: Callable[[], object]) -> None:
        """Goes to the new game that `start` makes, asking first if another is under way."""
        if left := self.sitting.left_by_new_game:
            self.go(places.new_game_question, left, label, partial(self.to_table, start))
        else:
            self.to_table(start)

    # Commands that several screens have

    def link(
        self, keys: str, label: str, place: Callable[[], Screen[None]], priority: int = 5
    ) -> Command:
        return Command(keys, label, self.opener(place), priority)

    def names_command(self, label: str = "", priority: int = 5) -> Command:
        return Command("n", label, self.settings.toggle_names, priority)

    def quit_command(self, priority: int) -> list[Command]:
        return [] if self.visitor else [Command("q", _("Quit"), self._quit, priority)]

    def friend_command(self) -> list[Command]:
        waiting = self.waiting_friend
        return [Command("j", _("Sit down"), waiting.join, 9)] if waiting else []

    def study_commands(self, record: Record) -> list[Command]:
        """For a finished deal."""
        again = partial(self.sitting.play_again, record)
        return [
            Command("r", _("Review"), self.opener(places.review, record), 7),
            Command("p", _("Play again"), partial(self.to_table, again), 2),
            Command("o", _("Swap hands"), partial(self.to_table, partial(again, True)), 1),
        ]

    async def action_quit(self) -> None:
        if not self.visitor:
            self._quit()

    def _quit(self) -> None:
        if self.sitting.store.retry() or self.screen is self._asked_to_quit:
            self.exit()
        else:
            self._asked_to_quit = places.unsaved_question()
            self.open(self._asked_to_quit)
