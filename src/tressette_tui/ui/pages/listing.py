"""A page for a list of any length, shown a part at a time."""

from functools import partial

from tressette_tui.text.catalogue import _
from tressette_tui.ui.draw.palette import Ink
from tressette_tui.ui.pages.page import Page
from tressette_tui.ui.pages.sheet import Sheet

_PART = 40


class ListingPage(Page):
    def __init__(self, total: int) -> None:
        super().__init__()
        self._total = total
        self.shown = range(min(_PART, total))

    def part_changed(self) -> None:
        """`shown` has moved."""

    def write_page_links(self, sheet: Sheet) -> None:
        if self.shown.stop < self._total:
            sheet.item(partial(self._show_from, self.shown.stop)).text(_("Next page"), Ink.GOLD)
        if self.shown.start:
            earlier = partial(self._show_from, self.shown.start - _PART)
            sheet.item(earlier).text(_("Previous page"), Ink.GOLD)

    def _show_from(self, start: int) -> None:
        self.shown = range(start, min(start + _PART, self._total))
        self.rewind()
        self.part_changed()
