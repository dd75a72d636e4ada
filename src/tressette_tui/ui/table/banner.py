"""Notices from the store, laid over the top of the table. Play goes on under them."""

from time import monotonic

from tressette_tui.storage import Notice
from tressette_tui.text.table import storage_notice
from tressette_tui.ui.draw.canvas import Area, wrapped
from tressette_tui.ui.draw.palette import Ink

_READING_SECONDS = 5


class Banner:
    def __init__(self) -> None:
        self.notices: list[Notice] = []
        self._since = 0.0

    def add(self, notices: list[Notice]) -> None:
        if notices:
            self.notices += notices
            self._since = monotonic()

    def dismiss(self) -> None:
        self.notices = []

    def dismiss_if_read(self) -> None:
        if monotonic() - self._since > _READING_SECONDS:
            self.dismiss()

    def draw(self, area: Area, paths: bool) -> None:
        lines = []
        for notice in self.notices:
            lines += [(line, False) for line in wrapped(storage_notice(notice), area.width - 2)]
            if paths:
                lines += [(line, True) for line in wrapped(str(notice.path), area.width - 2)]
        if not lines:
            return
        banner = area.row(1, min(len(lines), area.height // 3))
        banner.cover(Ink.GOLD)
        for y, (line, is_path) in enumerate(lines[: banner.height]):
            row = banner.part(1, y, banner.width - 2)
            row.text(line, Ink.PRINT, bold=not is_path, literal=is_path)
        banner.on_click(self.dismiss)
