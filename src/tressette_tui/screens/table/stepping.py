"""The base of the screens that step through cards on the table, by key or by themselves."""

from functools import partial

from textual.timer import Timer

from tressette_tui.screens.footer import Command
from tressette_tui.screens.settings import PACES
from tressette_tui.screens.table.scene import TableScene
from tressette_tui.text.catalogue import _


class SteppingScene(TableScene):
    def __init__(self, last_step: int, step: int = 0) -> None:
        super().__init__()
        self.step, self.last_step = step, last_step
        self._timer: Timer | None = None

    def pauses_here(self) -> float:
        """How long this step stays when the screen runs, in pauses after a trick."""
        return 1

    def on_screen_suspend(self) -> None:
        self._stop()

    def stepping_commands(self) -> list[Command]:
        step, last = self.step, self.last_step
        return [
            Command("left", _("Previous"), partial(self.go_to, step - 1), 8, step > 0),
            Command("right", _("Next"), partial(self.go_to, step + 1), 8, step < last),
            Command("home", "", partial(self.go_to, 0)),
            Command("end", "", partial(self.go_to, last)),
        ]

    def run_command(self) -> Command:
        return Command("space", _("Stop") if self._timer else _("Run"), self.toggle_running, 4)

    def go_to(self, step: int) -> None:
        self._stop()
        self.step = step

    def toggle_running(self) -> None:
        if self._timer:
            self._stop()
            return
        if self.step == self.last_step:
            self.step = 0
        self._wait()

    def _wait(self) -> None:
        seconds = self.app.settings.pace.trick or PACES["fast"].trick
        self._timer = self.set_timer(seconds * self.pauses_here(), self._tick)

    def _tick(self) -> None:
        if not self._timer:
            return
        self.step, self._timer = self.step + 1, None
        if self.step < self.last_step:
            self._wait()
        self.redraw()

    def _stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None
