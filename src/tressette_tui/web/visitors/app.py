"""The game's app as one of many in the server's process. It shows its screens as elements."""

import asyncio
from collections.abc import Callable
from itertools import count
from typing import TypeVar
from weakref import WeakKeyDictionary

from textual import events

from tressette_tui.game import Sitting
from tressette_tui.game.friends.invitations import INVITATION_PATH
from tressette_tui.screens.app import TressetteApp
from tressette_tui.screens.friends.invitation import JoinPage
from tressette_tui.screens.scene import Scene
from tressette_tui.screens.settings import Settings
from tressette_tui.text.catalogue import _
from tressette_tui.web.html.controls import Controls
from tressette_tui.web.html.screen import Shown, show
from tressette_tui.web.limits import Allowance
from tressette_tui.workers.pool import Pool, Share

T = TypeVar("T")

_EVENT_BURST, _EVENTS_A_SECOND = 100, 30
_screen_numbers = count(1)


class VisitorApp(TressetteApp):
    in_browser = True
    shown: Shown | None = None
    facts: dict[str, object]
    _due = False

    def __init__(self, sitting: Sitting, settings: Settings, pool: Pool) -> None:
        super().__init__(sitting, settings, visitor=True)
        self.leave_streams_alone()
        self._pool, self._share = pool, Share()
        self._pace = Allowance(_EVENT_BURST, _EVENTS_A_SECOND)
        self.started = asyncio.Event()
        self.changed = asyncio.Event()  # there is something new to send
        self.closing = False  # input that still waits is then dropped
        self.has_keyboard = True
        self.site_url = ""  # where this visitor finds the server
        self.connected = False  # the app outlives its socket for a while
        self.on_connection: Callable[[], object] = lambda: None
        self._numbers: WeakKeyDictionary[object, int] = WeakKeyDictionary()

    async def on_event(self, event: events.Event) -> None:
        """Others get a turn after each event, and events faster than any hand's have to wait."""
        if self.closing and isinstance(event, events.Callback):
            return
        await super().on_event(event)
        await asyncio.sleep(0 if self._pace.spend() else 1 / _EVENTS_A_SECOND)

    def on_ready(self) -> None:
        self.started.set()

    def pool(self) -> Pool:
        return self._pool

    async def think(self, work: Callable[[], T]) -> T:
        return await self._pool.run(self._share, work)

    def set_connected(self, connected: bool) -> None:
        """The thinking of a visitor who has left goes after everyone else's."""
        self.connected, self._share.background = connected, not connected
        self.call_later(self.on_connection)

    def screen_changed(self) -> None:
        """Several changes in a row are sent as one."""
        if not self._due:
            self._due = True
            asyncio.get_running_loop().call_soon(self._show)

    def tap_on(self, screen: int, id: str, x: int, y: int, time: float) -> None:
        """A tap on what has since left the screen does nothing."""
        if (controls := self._controls(screen)) and (id in controls.buttons or not id):
            self.tap(controls.buttons.get(id), x, y, time)

    def hover_on(self, screen: int, id: str) -> None:
        controls = self._controls(screen)
        if controls and (button := controls.buttons.get(id)) and button.hover and button.hover():
            self.scene.redraw()

    def back_from(self, screen: int) -> None:
        if screen == self._number():
            self.scene.press("escape")

    def type_in(self, screen: int, text: str) -> None:
        if (controls := self._controls(screen)) and (field := controls.field):
            field.change("".join(filter(str.isprintable, text))[: field.longest])
            self.scene.redraw()

    def _controls(self, screen: int) -> Controls | None:
        self._show()
        current = self.shown and screen == self._number() == self.facts["screen"]
        return self.shown.controls if self.shown and current else None

    def _number(self) -> int:
        """Of the screen on top. No other has had it, in this app or an earlier one."""
        if self.screen not in self._numbers:
            self._numbers[self.screen] = next(_screen_numbers)
        return self._numbers[self.screen]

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
                "spoken": self.shown.spoken,
                "still": self.settings.speed == "instant" or not self.settings.motion,
            }
        except Exception as error:
            self.fail(error)
        self.changed.set()


def _path_of(scene: Scene) -> str:
    """For the address bar, from which an invitation may be reloaded or opened elsewhere."""
    return INVITATION_PATH + scene.invitation.code if isinstance(scene, JoinPage) else "/"
