"""The same words in each mode: the player picks the line that reads correctly."""

from functools import partial

from tressette_tui.screens.draw.canvas import Area
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.footer import Command
from tressette_tui.screens.pages.blocks import Block, Link, Paragraph
from tressette_tui.screens.pages.page import Page
from tressette_tui.text.arabic import MODES, Mode
from tressette_tui.text.catalogue import _

# "Choose the first line that reads correctly." The question above it may be garbled, so the
# sample repeats it. A terminal that reorders also shows the last line well, but not the table.
_SAMPLE = "اختر أول سطر تقرؤه سليما"


class ArabicCheckPage(Page):
    WIDTH = 39

    def on_mount(self) -> None:
        self.selected = MODES.index(self.app.settings.bidi)
        self._compare(True)

    def on_unmount(self) -> None:
        self._compare(False)

    def _compare(self, on: bool) -> None:
        """With the terminal's reordering left on, the first line could never read correctly."""
        self.app.comparing_modes = on
        self.app.bidi_mode_changed()

    def draw(self, area: Area) -> None:
        if self.app.terminal.bidi_off:
            area.canvas.mode = "visual"
        super().draw(area)

    def heading(self) -> str:
        return _("Fix Arabic")

    def own_commands(self) -> list[Command]:
        keys = (Command(str(n), "", partial(self._keep, mode)) for n, mode in enumerate(MODES, 1))
        return [self.back(), *keys]

    def blocks(self) -> list[Block]:
        return [
            Paragraph(_("Press the number of the first line that reads correctly."), centred=True),
            *(
                Link(_SAMPLE, partial(self._keep, mode), value=str(number), bidi=mode)
                for number, mode in enumerate(MODES, 1)
            ),
            Paragraph(_("Your choice is kept for this kind of terminal."), Ink.SOFT, centred=True),
        ]

    def _keep(self, mode: Mode) -> None:
        self.app.settings.choose("bidi", mode)
        self.app.bidi_mode_changed()
        self.close()
