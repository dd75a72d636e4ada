"""The progress page: the level, how it has moved, and the errors that cost most."""

from functools import partial
from math import ceil

from tressette_tui.learning import grading
from tressette_tui.learning.level import LADDER
from tressette_tui.screens.draw.canvas import Area, Cell, solid, width_of
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Curve
from tressette_tui.screens.learn.home import LevelPage
from tressette_tui.screens.learn.lessons import open_lesson
from tressette_tui.screens.pages.sheet import Sheet
from tressette_tui.screens.places import Place
from tressette_tui.text import amounts, lessons
from tressette_tui.text import learning as says
from tressette_tui.text.catalogue import _, ngettext
from tressette_tui.text.labels import opponent_name

_LEAST_ROWS = 9
_MOST_IN_A_ROW = 2  # thirds: with more, two opponents could share a row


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
        """Higher is better, and time runs from the left."""
        labels = [f"{opponent_name(name)} {amounts.decimal(n)}" for name, n in LADDER.items()]
        margin = max(map(width_of, labels)) + 1
        levels = self.progress.over_time(sheet.width - margin)
        worst = max(*levels, *LADDER.values())
        area = sheet.block(max(_LEAST_ROWS, 1 + ceil(worst / _MOST_IN_A_ROW))).unmirrored()
        opponents = tuple(zip(labels, (n / worst for n in LADDER.values()), strict=True))
        curve = Curve(area.region, tuple(level / worst for level in levels), opponents)
        if area.canvas.flows:
            area.keep(curve)
        else:
            _draw_curve(area, curve, margin)
        if len(levels) > 1:
            axis = sheet.block().unmirrored().part(0 if area.canvas.flows else margin, 0)
            first = ngettext("{n} deal ago", "{n} deals ago", len(self.progress.grades) - 1)
            axis.part(0, 0, axis.width - 7).text(first, Ink.SOFT)
            axis.part(axis.width - 7, 0).text(_("now"), Ink.SOFT, "end")


def _draw_curve(area: Area, curve: Curve, margin: int) -> None:
    width, last = area.width - margin, area.height - 1
    cells: list[list[Cell]] = solid(width, area.height, Ink.FELT)
    for label, depth in curve.levels:
        area.part(0, round(depth * last), margin - 1).text(label, Ink.SOFT, "end")
        cells[round(depth * last)] = [("─", Ink.FAINT, Ink.FELT, False)] * width
    cells = [[*row] for row in cells]
    for x in range(width):
        depth = curve.points[x * len(curve.points) // width]
        cells[round(depth * last)][x] = ("•", Ink.GOLD, Ink.FELT, True)
    area.part(margin, 0, width, area.height).put(curve, cells)
