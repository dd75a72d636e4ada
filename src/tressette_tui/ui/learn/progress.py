"""The progress page: the level, how it has moved, and the errors that cost most."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from tressette_tui.learning import grading
from tressette_tui.learning.level import LADDER
from tressette_tui.text import amounts, lessons
from tressette_tui.text import learning as says
from tressette_tui.text.catalogue import _, ngettext
from tressette_tui.text.labels import opponent_name
from tressette_tui.ui.draw.canvas import Area, width_of
from tressette_tui.ui.draw.palette import Ink
from tressette_tui.ui.draw.things import Fill
from tressette_tui.ui.learn.home import LevelPage
from tressette_tui.ui.learn.lessons import open_lesson
from tressette_tui.ui.pages.sheet import Sheet
from tressette_tui.ui.places import Place

_LEAST_ROWS = 9
_MOST_IN_A_ROW = 2  # thirds: with more, two opponents could share a row
_POINT_WIDTH = 2


class ProgressPage(LevelPage):
    def read(self) -> None:
        super().read()
        self._waiting = len(grading.waiting(self.store))

    def heading(self) -> str:
        return _("Your level")

    def write(self, sheet: Sheet) -> None:
        progress, level = self.progress, self.progress.level
        if level:
            sheet.paragraph(f"{says.headline(level)} {says.place(level)}", Ink.GOLD, bold=True)
            sheet.paragraph(f"{says.how_sure(level)} {says.trend(progress)}".strip())
            sheet.gap()
            self._write_plot(sheet)
        elif not self._waiting:
            sheet.paragraph(says.no_level())
        if self._waiting:
            text = ngettext(
                "The coach has {n} deal still to grade…",
                "The coach has {n} deals still to grade…",
                self._waiting,
            )
            sheet.paragraph(text, Ink.SOFT)
        for topic, cost in progress.costliest:
            sheet.heading(says.error_line(topic, cost))
            lesson = _("Lesson: {title}", title=lessons.title(topic))
            sheet.link(lesson, partial(open_lesson, self.app, topic.value))
            name = _("Practise: {title}", title=lessons.title(topic))
            area = sheet.item(name, partial(self.app.go, Place.PRACTICE, topic.value))
            area.text(_("Practise this"), bold=True)
        sheet.gap()
        sheet.paragraph(says.what_it_means(), Ink.SOFT)

    def _write_plot(self, sheet: Sheet) -> None:
        labels = {
            f"{opponent_name(name)} {amounts.decimal(figure)}": figure
            for name, figure in LADDER.items()
        }
        margin = max(map(width_of, labels)) + 1
        levels = self.progress.over_time((sheet.width - margin) // _POINT_WIDTH)
        rows = max(_LEAST_ROWS, 1 + ceil(max(levels) / _MOST_IN_A_ROW))
        _draw_levels(sheet.block(rows).unmirrored(), levels, labels, margin)
        if len(levels) > 1:
            axis = sheet.block().unmirrored().part(margin, 0)
            first = ngettext("{n} deal ago", "{n} deals ago", len(self.progress.grades) - 1)
            axis.part(0, 0, axis.width - 7).text(first, Ink.SOFT)
            axis.part(axis.width - 7, 0).text(_("now"), Ink.SOFT, "end")


def _draw_levels(
    area: Area, levels: Sequence[float], labels: dict[str, float], margin: int
) -> None:
    """Higher is better, and time runs from the left. Each opponent is a thin line."""
    worst = max(*levels, *labels.values())

    def row(given_up: float) -> int:
        return round(given_up / worst * (area.height - 1))

    plot = area.part(margin, 0, None, area.height)
    for label, figure in labels.items():
        area.part(0, row(figure), margin - 1).text(label, Ink.SOFT, "end")
        _draw_line(plot.row(row(figure)), "─", Ink.FAINT, Ink.SHADE)
    for index, level in enumerate(levels):
        start, stop = (plot.width * at // len(levels) for at in (index, index + 1))
        _draw_line(plot.part(start, row(level), stop - start), "■", Ink.GOLD, Ink.MINE)


def _draw_line(area: Area, mark: str, ink: Ink, in_browser: Ink) -> None:
    area.put(Fill(area.region, in_browser), [[(mark, ink, Ink.FELT, False)] * area.width])
