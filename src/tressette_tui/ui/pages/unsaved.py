"""The question before quitting with cards that could not be saved."""

from tressette_tui.text.catalogue import _
from tressette_tui.ui.draw.palette import Ink
from tressette_tui.ui.footer import Command
from tressette_tui.ui.pages.page import Page
from tressette_tui.ui.pages.sheet import Sheet


class UnsavedPage(Page):
    def heading(self) -> str:
        return _("Not saved")

    def own_commands(self) -> list[Command]:
        return [
            Command("escape backspace n", _("Keep playing"), self.close),
            Command("y", _("Quit anyway"), self.app.exit),
        ]

    def write(self, sheet: Sheet) -> None:
        sheet.paragraph(_("Quit without saving?"), Ink.ALERT, "centre", bold=True)
        sheet.gap()
        warning = _("Your latest cards could not be saved, and will be lost if you quit now.")
        sheet.paragraph(warning, align="centre")
