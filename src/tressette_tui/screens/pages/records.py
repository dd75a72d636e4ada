"""Choosing one of the records in a file."""

from collections.abc import Sequence
from functools import partial

from tressette_tui.engine import Record
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.pages.page import ListingPage
from tressette_tui.screens.pages.sheet import Sheet
from tressette_tui.screens.places import Place
from tressette_tui.text import results
from tressette_tui.text.catalogue import _

_OUTCOME_WIDTH = 12


class RecordsPage(ListingPage):
    def __init__(self, records: Sequence[Record]) -> None:
        super().__init__(len(records))
        self._records = records

    def heading(self) -> str:
        return _("Deals in this file")

    def write(self, sheet: Sheet) -> None:
        for index in self.shown:
            record = self._records[index]
            title = record.title or _("Deal {number}", number=index + 1)
            area = sheet.item(title, partial(self.app.go, Place.VIEWER, record))
            area.part(0, 0, area.width - _OUTCOME_WIDTH).text(title)
            seat = record.seat or 0
            state = results.outcome(record.result, seat) if record.over else _("Unfinished")
            area.text(state, Ink.SOFT, "end")
        self.write_page_links(sheet)
