"""The game's app as one of many in the server's process. It shows its screens as elements."""

import asyncio
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import TypeVar
from weakref import WeakKeyDictionary

from textual import events

from tressette_tui.game import Sitting
from tressette_tui.game.friends.invitations import INVITATION_PATH
from tressette_tui.screens.app import TressetteApp
from tressette_tui.screens.friends.invitation import JoinPage
from tressette_tui.screens.friends.waiting import table_in
from tressette_tui.screens.pages.page import Page
from tressette_tui.screens.pages.questions import Question
from tressette_tui.screens.scene import Scene
from tressette_tui.screens.settings import Settings
from tressette_tui.terminal.keys import key_name
from tressette_tui.text.catalogue import _
from tressette_tui.web.html.controls import Controls
from tressette_tui.web.html.screen import Shown, show
from tressette_tui.web.limits import Allowance
from tressette_tui.workers.pool import Pool, Share

T = TypeVar("T")

_MESSAGE_BURST, MESSAGES_A_SECOND = 100, 30
_CELL = (10, 24)  # pixels: the filter for double taps measures in cells
_LONGEST_KEY = 12
_screen_numbers = count(1)


class VisitorApp(TressetteApp):
    in_browser = True
    shown: Shown | None = None
    _due = False
    _bells = 0

    def __init__(self, sitting: Sitting, settings: Settings, pool: Pool) -> None:
        super().__init__(sitting, settings, visitor=True)
        self.leave_streams_alone()
        self._pool, self._share = pool, Share()
        self.pace = Allowance(_MESSAGE_BURST, MESSAGES_A_SECOND)
        self.facts: dict[str, object] = {}
        self.changed = asyncio.Event()  # there is something new to send
        self.has_keyboard = True
        self.site_url = ""  # where this visitor finds the server
        self.connected = False  # the app outlives its socket for a while
        self.on_connection: Callable[[], object] = lambda: None
        self._numbers: WeakKeyDictionary[object, int] = WeakKeyDictionary()

    def pool(self) -> Pool:
        return self._pool

    async def think(self, work: Callable[[], T]) -> T:
        return await self._pool.run(self._share, work)

    def set_connected(self, connected: bool) -> None:
        """The thinking of a visitor who has left goes after everyone else's."""
        self.connected, self._share.background = connected, not connected
        self.call_later(self.on_connection)

    def bell(self) -> None:
        self._bells += 1
        self.screen_changed()

    def offer_daily(self) -> None:
        from tressette_tui.screens.learn.home import open_daily

        if table_in(self):
            waits, go = _("The game waits among your friends."), partial(open_daily, self)
            self.go(Question, _("Deal of the day"), waits, _("Leave the table"), go)
        else:
            open_daily(self)

    def screen_changed(self) -> None:
        """Several changes in a row are sent as one."""
        if not self._due:
            self._due = True
            asyncio.get_running_loop().call_soon(self._show)

    async def take(self, message: list[object], time: float) -> None:
        """One of the page's messages. If its screen has since gone, it does nothing."""
        self._show()
        current = self._number() == self.facts.get("screen")
        match message:
            case "key", str(key) if 0 < len(key) <= _LONGEST_KEY and key.isprintable():
                await self.press(key_name(events.Key(key, key)) if len(key) == 1 else key, time)
            case kind, screen, *content if self.shown and current and screen == self._number():
                self._use(self.shown.controls, [kind, *content], time)

    def _use(self, controls: Controls, message: list[object], time: float) -> None:
        match message:
            case "tap", str(id), int(x), int(y) if id in controls.buttons or not id:
                self.tap(controls.buttons.get(id), x // _CELL[0], y // _CELL[1], time)
            case ["back"]:
                self.scene.press("escape")
            case "hover", str(id) if button := controls.buttons.get(id):
                if button.hover and button.hover():
                    self.scene.redraw()
            case "type", *_id, str(text) if isinstance(self.scene, Page):
                self.scene.fill_in("".join(filter(str.isprintable, text)))
                self.scene.redraw()

    def _number(self) -> int:
        """Of the screen on top. No other has had it, in this app or an earlier one."""
        if self.screen not in self._numbers:
            self._numbers[self.screen] = next(_screen_numbers)
        return self._numbers[self.screen]

    def _friend(self) -> str:
        page = table_in(self)
        if not page or page.client.ended:
            return ""
        return "playing" if page.client.seat else "invited"

    def _watches_friends(self) -> bool:
        return any(worker.group == "arrival" and not worker.is_finished for worker in self.workers)

    def _show(self) -> None:
        due, self._due = self._due, False
        if not (due and self.is_running and self.screen_stack):
            return
        try:
            self.shown = show(self.scene, keys=self.has_keyboard)
            depth = len(self.screen_stack) - 1
            self.facts = {
                "screen": self._number(),
                "depth": depth,
                "back": depth > 0 and self.shown.goes_back,
                "sound": self.settings.sound,
                "path": _path_of(self.scene),
                "language": self.settings.language,
                "title": self.tab_title or _("Tressette"),
                "wanted": bool(self.tab_title),
                "bells": self._bells,
                "friend": (friend := self._friend()),
                "expecting": bool(friend) or self._watches_friends(),
                "spoken": self.shown.spoken,
                "still": self.settings.speed == "instant" or not self.settings.motion,
            }
        except Exception as error:
            self.fail(error)
        self.changed.set()


def _path_of(scene: Scene) -> str:
    """For the address bar, from which an invitation may be reloaded or opened elsewhere."""
    if isinstance(scene, JoinPage):
        return INVITATION_PATH + scene.invitation.code
    return getattr(scene, "path", "/")
