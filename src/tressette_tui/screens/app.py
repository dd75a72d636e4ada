"""The app: it seats the person and the computer at the table, and hands input to the screens."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import cast

from textual import events

from tressette_tui.engine import Card, Record
from tressette_tui.game.computer import play_as_computer
from tressette_tui.screens import places
from tressette_tui.screens.base_app import BaseApp
from tressette_tui.screens.draw.things import Button
from tressette_tui.screens.gestures import REPEAT_GAP, Gestures, Verdict
from tressette_tui.screens.scene import Scene
from tressette_tui.screens.table.play import PlayScreen
from tressette_tui.terminal.keys import key_name

_MOVING_KEYS = frozenset({"left", "right", "up", "down", "pageup", "pagedown", "home", "end"})


class TressetteApp(BaseApp):
    records: Sequence[Record] = ()  # opened first, over the table
    at_start: Callable[[], object] | None = None  # a command's way to its own first screen

    @cached_property
    def _gestures(self) -> Gestures:
        return Gestures()

    @property
    def scene(self) -> Scene:
        return cast(Scene, self.screen)

    @cached_property
    def _table(self) -> PlayScreen:
        return PlayScreen(self.sitting.seat)

    def get_default_screen(self) -> PlayScreen:
        return self._table

    def on_mount(self) -> None:
        self.run_worker(play_as_computer(self.sitting.table.guest, self._think), group="computer")
        self.run_worker(self.grader.run(), group="grader")
        if records := self.records:
            one = len(records) == 1
            first = places.viewer(records[0]) if one else places.records(records)
            first.way_out = partial(self.to_table, self.sitting.next_deal)
            self.open(first)
        if self.at_start:
            self.at_start()
        if not self.visitor:  # a visitor's watch begins once their page has connected
            self.call_after_refresh(places.watch_friends, self)

    async def _think(self, work: Callable[[], Card]) -> Card:
        """The player's own card is painted first, since thinking would slow that down."""
        await self._table.painted()
        return await self.think(work)

    async def on_event(self, event: events.Event) -> None:
        # Keys are taken here, so that a burst stays in order when one of them opens a screen.
        if isinstance(event, events.Key) and "ctrl+" not in event.key:
            if event.character and self.scene.typed(event.character):
                self.scene.redraw()
            else:
                await self.press(key_name(event), event.time)
        else:
            await super().on_event(event)

    def on_click(self, event: events.Click) -> None:
        if event.button == 1:
            x, y = event.screen_x, event.screen_y
            self.tap(self.scene.canvas.button_at(x, y), x, y, event.time)

    async def press(self, key: str, time: float) -> None:
        """A key, by its name in a `Command`, and the monotonic time at which it came."""
        self.grader.note_input()
        if self.opening:
            await self.opening
            self.opening = None
        scene = self.scene
        verdict = self._gestures.key(key, time, (scene, scene.meaning_of(key)))
        if verdict is Verdict.ACT or key in _MOVING_KEYS or self.settings.speed == "instant":
            self.deliver(key)
        elif verdict is Verdict.ACT_UNLESS_REPEATED:
            self.set_timer(REPEAT_GAP, partial(self._press_unless_repeated, key, time))

    def _press_unless_repeated(self, key: str, time: float) -> None:
        if self._gestures.is_latest(time):
            self.deliver(key)

    def deliver(self, key: str) -> None:
        """A press that was meant. Esc closes a notice before it does anything else."""
        if key == "escape" and self.notices:
            self.dismiss_notices()
            self.scene.redraw()
        else:
            self.dismiss_notices(if_read=True)
            self.scene.press(key)

    def tap(self, button: Button | None, x: int, y: int, time: float) -> None:
        """A click or a tap at a cell: on a button of the screen's canvas, or on nothing."""
        self.grader.note_input()
        scene = self.scene
        meaning = (scene, scene.subject(), button and (button.name, button.ready))
        if self._gestures.tap(x, y, time, meaning) is Verdict.ACT:
            self.dismiss_notices(if_read=True)
            scene.tap(button)
