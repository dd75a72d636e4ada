"""A notice laid over the top of the table. Play goes on under it."""

from collections.abc import Sequence

from tressette_tui.storage import Notice
from tressette_tui.text.table import storage_notice
from tressette_tui.ui.draw.canvas import Action, Area, wrapped
from tressette_tui.ui.draw.palette import Ink


def draw_banner(area: Area, notices: Sequence[Notice], dismiss: Action, paths: bool) -> None:
    lines = []
    for notice in notices:
        lines += [(line, False) for line in wrapped(storage_notice(notice), area.width - 2)]
        if paths:
            lines += [(line, True) for line in wrapped(str(notice.path), area.width - 2)]
    banner = area.row(1, min(len(lines), area.height // 3))
    banner.cover(Ink.GOLD)
    for y, (line, is_path) in enumerate(lines[: banner.height]):
        row = banner.part(1, y, banner.width - 2)
        row.text(line, Ink.PRINT, bold=not is_path, literal=is_path)
    banner.on_click(dismiss)
