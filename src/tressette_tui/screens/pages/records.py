"""Choosing one of the records in a file."""

from collections.abc import Sequence

from tressette_tui.engine import Record
from tressette_tui.screens import places
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.pages.blocks import Block, Row, Table, Tinted
from tressette_tui.screens.pages.page import ListingPage
from tressette_tui.text import results
from tressette_tui.text.catalogue import _


class RecordsPage(ListingPage):
    def __init__(self, records: Sequence[Record]) -> None:
        super().__init__(len(records))
        self._records = records

    def heading(self) -> str:
        return _("Deals in this file")

    def blocks(self) -> list[Block]:
        return [Table([*map(self._row, self.shown)]), *self.page_links()]

    def _row(self, index: int) -> Row:
        record = self._records[index]
        title = record.title or _("Deal {number}", number=index + 1)
        state = results.outcome(record.result, record.seat or 0) if record.over else _("Unfinished")
        return Row((title, Tinted(state, Ink.SOFT)), open=self.app.opener(places.viewer, record))
