"""The base of every screen that shows the table."""

from collections.abc import Sequence

from tressette_tui.screens.draw.canvas import Area
from tressette_tui.screens.footer import Command, Footer
from tressette_tui.screens.scene import Scene
from tressette_tui.screens.table.felt import Paging, draw_table
from tressette_tui.screens.table.layout import is_narrow
from tressette_tui.screens.table.picture import Line, Picture, Pointer
from tressette_tui.text.catalogue import _


class TableScene(Scene):
    tracker = False  # whether it is open
    _paged_lines: Sequence[Line] = ()  # what is said, while it takes more than one page
    _page = 0

    def picture(self) -> Picture:
        raise NotImplementedError

    def pointer(self) -> Pointer | None:
        """None where cards cannot be played."""
        return None

    def tracker_command(self) -> Command:
        return Command("t", _("Tracker"), self._toggle_tracker, 3)

    def draw(self, area: Area) -> None:
        picture = self.picture()
        # The footer's rows are kept whether or not it fills them, so that the hand stays put.
        rows = 2 if is_narrow(area) else 1
        footer = Footer(self.commands(), area.width, rows)
        footer.draw(area.row(area.height - footer.height, footer.height))
        if picture.lines != self._paged_lines:
            self._page = 0
        paging = Paging(self._page, Command("w", _("more"), self._turn_page))
        paged = draw_table(area.row(0, area.height - rows), picture, self.pointer(), paging)
        self._paged_lines = picture.lines if paged else ()

    def press(self, key: str) -> None:
        """What the picture itself proposes comes before the screen's commands."""
        picture = self.picture()
        buttons = [*picture.buttons, *(picture.offer.choices if picture.offer else ())]
        if self._paged_lines:
            buttons.insert(0, Command("w pagedown", "", self._turn_page))
        button = next((b for b in buttons if b.ready and key in b.keys.split()), None)
        if button and self.fits:
            button.action()
            self.redraw()
        else:
            super().press(key)

    def _toggle_tracker(self) -> None:
        self.tracker = not self.tracker

    def _turn_page(self) -> None:
        self._page += 1
