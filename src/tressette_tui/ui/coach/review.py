"""The review of a deal: the chance of winning, luck against play, and a grade for each card."""

from functools import partial
from typing import TYPE_CHECKING

from textual import work

from tressette_tui.engine import Record
from tressette_tui.engine.rules import TOTAL_THIRDS, TRICKS
from tressette_tui.game.computer import played_by_master
from tressette_tui.text import amounts
from tressette_tui.text import coach as says
from tressette_tui.text.catalogue import _
from tressette_tui.text.names import card_name
from tressette_tui.ui.draw.canvas import wrapped
from tressette_tui.ui.draw.palette import Ink
from tressette_tui.ui.draw.plot import draw_plot
from tressette_tui.ui.footer import Command
from tressette_tui.ui.pages.page import Page
from tressette_tui.ui.pages.sheet import Sheet
from tressette_tui.ui.table.picture import Line
from tressette_tui.ui.table.viewer import Viewer

if TYPE_CHECKING:
    from tressette_tui.coach.review import Graded

_CARD_POINTS = TOTAL_THIRDS // 3
_PLOT_HEIGHT = 5
_MARKS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
_INKS = {"best": Ink.GOOD, "good": Ink.TEXT, "forced": Ink.SOFT, "inaccuracy": Ink.GOLD}


class ReviewPage(Page):
    WIDTH = 66

    def __init__(self, record: Record) -> None:
        super().__init__()
        self._record, self._seat = record, record.seat or 0
        self._grades: list[Graded] = []
        self._quality: float | None = None  # set last, when the review is whole
        self._master_busy = False

    def on_mount(self) -> None:
        self._work_out()

    @work
    async def _work_out(self) -> None:
        await self.painted()
        self._grades, self._quality = await self.app.think(partial(_review, self._record))
        self.redraw()

    def heading(self) -> str:
        return _("The master is playing your cards…") if self._master_busy else _("Review")

    def own_commands(self) -> list[Command]:
        commands = [self.back(), self.app.names_command()]
        if self._quality is None:
            return commands
        if any(says.is_error(graded) for graded in self._grades):
            commands.append(Command("t", _("Try again"), self._drill, priority=8))
        return [
            *commands,
            Command("w", _("Watch the master"), self._watch_master, 7, not self._master_busy),
        ]

    def write(self, sheet: Sheet) -> None:
        rules = self._record.deal.rules
        self._write_plot(sheet)
        if self._quality is None:
            done = _("Grading your cards: {done} of {total}", done=len(self._grades), total=TRICKS)
            sheet.paragraph(done, Ink.GOLD, "centre")
            return
        for line in says.tally(self._grades):
            sheet.paragraph(line, align="centre", bold=True)
        sheet.heading(_("Luck or play?"))
        sheet.paragraph(says.luck(self._quality, rules))
        sheet.paragraph(says.skill(self._grades, rules))
        sheet.heading(_("Your cards, trick by trick"))
        for graded in self._grades:
            self._write_card(sheet, graded)

    def _write_plot(self, sheet: Sheet) -> None:
        deal, values = self._record.deal, [graded.value for graded in self._grades]
        title, labels = _("Your chance of winning"), ("100%", "50%", "0%")
        if deal.rules.whole_points:
            least = deal.result.declared[self._seat]
            title = _("The points that you could expect")
            labels = (
                str(least + _CARD_POINTS),
                amounts.decimal(least + _CARD_POINTS / 2),
                str(least),
            )
            values = [(value - least) / _CARD_POINTS for value in values]
        sheet.heading(title)
        area = sheet.block(_PLOT_HEIGHT + 1).row(0, _PLOT_HEIGHT)
        for graded, bar in zip(self._grades, draw_plot(area, values, TRICKS, labels), strict=True):
            mark = _MARKS.get(graded.grade, "•" * says.is_error(graded))
            mark = mark if len(mark) <= bar.width else "•"
            bar.row(_PLOT_HEIGHT).text(mark, _ink(graded), bold=True, literal=True)

    def _write_card(self, sheet: Sheet, graded: "Graded") -> None:
        rules, indent = self._record.deal.rules, 3
        remark = " ".join(says.better(graded, rules)) if says.is_error(graded) else ""
        lines = wrapped(remark, sheet.width - indent)
        area = sheet.item(
            card_name(graded.card), partial(self._look_at, graded), height=1 + len(lines)
        )
        area.part(0, 0, 2).text(str(graded.index // 2 + 1), Ink.SOFT, "end")
        area.part(indent, 0, 18).text(card_name(graded.card))
        area.part(indent + max(19, sheet.width // 3), 0).text(
            says.grade_name(graded), _ink(graded), bold=says.is_error(graded)
        )
        if graded.grade in _MARKS:
            lost = (
                amounts.decimal(graded.lost) if rules.whole_points else amounts.percent(graded.lost)
            )
            area.text(f"-{lost}", _ink(graded), "end", literal=True)
        elif graded.thirds_lost:
            area.text(
                "-" + amounts.as_points(graded.thirds_lost), _ink(graded), "end", literal=True
            )
        for y, line in enumerate(lines, 1):
            area.part(indent, y).text(line, Ink.SOFT)

    def _look_at(self, graded: "Graded") -> None:
        self.app.open(Viewer(self._record, graded.index, self._remarks))

    def _remarks(self, played: int) -> list[Line]:
        graded = next((graded for graded in self._grades if graded.index == played), None)
        if graded is None:
            return []
        verdict = _("{card}: {grade}.", card=card_name(graded.card), grade=says.grade_name(graded))
        if not says.is_error(graded):
            return [Line(verdict, _ink(graded), bold=True)]
        answer, why = says.better(graded, self._record.deal.rules)
        return [Line(f"{verdict} {answer}", _ink(graded), bold=True), Line(why)]

    def _drill(self) -> None:
        from tressette_tui.ui.coach.drill import DrillScreen

        errors = [graded for graded in self._grades if says.is_error(graded)]
        self.app.open(DrillScreen(self._record.deal, errors))

    @work(group="master", exclusive=True)
    async def _watch_master(self) -> None:
        self._master_busy = True
        self.redraw()
        record = await self.app.think(partial(played_by_master, self._record))
        self._master_busy = False
        if self.is_active:
            self.app.open(Viewer(record, by_master=True))


def _review(record: Record) -> tuple[list["Graded"], float]:
    """The coach needs NumPy, so even importing it is left to the background."""
    from tressette_tui.coach.review import hand_quality, review

    deal, seat = record.deal, record.seat or 0
    return list(review(deal, seat)), hand_quality(deal.rewound(seat).view(seat))


def _ink(graded: "Graded") -> Ink:
    if says.is_error(graded) and graded.grade not in _MARKS:
        return Ink.GOLD
    return _INKS.get(graded.grade, Ink.ALERT)
