"""The review of a deal: its gravest moments, luck against play, and each card's grade."""

from dataclasses import replace
from functools import partial

from textual import work

from tressette_tui.coach.grades import Graded, Luck, moments
from tressette_tui.engine import Record
from tressette_tui.engine.rules import TOTAL_THIRDS, TRICKS
from tressette_tui.screens.coach.drill import DrillScreen
from tressette_tui.screens.coach.master import MasterViewer, replayed
from tressette_tui.screens.coach.study import StudyScreen, error_commands, position_of
from tressette_tui.screens.draw.canvas import Area, wrapped
from tressette_tui.screens.draw.columns import Row
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.plot import draw_plot
from tressette_tui.screens.footer import Command
from tressette_tui.screens.pages.page import Page
from tressette_tui.screens.pages.sheet import Sheet
from tressette_tui.screens.scene import WIDE, draw_header
from tressette_tui.screens.table.hints import ink_of, spoken
from tressette_tui.screens.table.scene import draw_table
from tressette_tui.text import amounts
from tressette_tui.text import coach as says
from tressette_tui.text.catalogue import _
from tressette_tui.text.decided import how_it_ended
from tressette_tui.text.names import card_name, short_list, short_name

_CARD_POINTS = TOTAL_THIRDS // 3
_PLOT_HEIGHT = 5
_MARKS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
_LEAST_LIST = 56  # columns, for the list to stand beside the table


class ReviewPage(Page):
    WIDTH = 72

    def __init__(self, record: Record) -> None:
        super().__init__()
        self._record, self._seat = record, record.seat or 0
        self._grades: list[Graded] | None = None
        self._luck: Luck | None = None
        self._listed: list[Graded] = []  # one for each item: the moments, then every card
        self._master_busy = False

    def on_mount(self) -> None:
        self._work_out()

    @work
    async def _work_out(self) -> None:
        await self.painted()
        self._grades = grades = await self.app.think(partial(_grades, self._record))
        self._listed = moments(grades) + grades
        self.redraw()
        self._luck = await self.app.think(partial(_luck, self._record, grades))
        self.redraw()

    def heading(self) -> str:
        return _("The master is playing your cards…") if self._master_busy else _("Review")

    def own_commands(self) -> list[Command]:
        commands, grades = [self.back(), self.app.names_command()], self._grades
        if grades is None:
            return commands
        if errors := [graded for graded in grades if graded.is_error]:
            in_list = self.selected - (len(self._listed) - len(grades))
            commands += error_commands(grades, max(-1, in_list), self._select)
            drill = partial(DrillScreen, self._record.deal, errors)
            commands.append(Command("t", _("Try again"), lambda: self.app.open(drill()), 8))
        watch = Command("w", _("Watch the master"), self._watch_master, 7, not self._master_busy)
        return [*commands, watch]

    def draw(self, area: Area) -> None:
        width = min(self.WIDTH + 4, area.width - WIDE.width - 2)
        if width < _LEAST_LIST or not self._listed or self.app.flows:
            super().draw(area)
            return
        super().draw(area.part(0, 0, width, area.height))
        graded, table = (
            self._listed[self.selected],
            area.part(width, 0, area.width - width, area.height),
        )
        draw_header(
            table.row(0), "", _("Trick {number} of {total}", number=graded.trick, total=TRICKS)
        )
        lines = spoken(says.card_lines(graded), ink_of(graded))
        picture = replace(position_of(graded), lines=lines, tracker=False)
        draw_table(table.row(1, area.height - 1), picture)

    def write(self, sheet: Sheet) -> None:
        grades = self._grades
        if grades is None:
            sheet.paragraph(_("The coach is thinking…"), Ink.GOLD, "centre")
            return
        sheet.paragraph(says.given_up(grades), align="centre", bold=True)
        sheet.paragraph(says.tally(grades), Ink.SOFT, "centre")
        if ending := how_it_ended(self._record):
            sheet.paragraph(ending, Ink.SOFT, "centre")
        if gravest := moments(grades):
            sheet.heading(_("The moments that mattered most"))
        for graded in gravest:
            if graded is not gravest[0]:
                sheet.gap()
            self._write_moment(sheet, graded)
        if self._luck:
            sheet.heading(_("Luck or play?"))
            sheet.paragraph(says.luck_summary(self._luck))
            *parts, total = says.luck_rows(self._luck)
            sheet.table([*map(Row, parts), Row(total, Ink.GOLD, bold=True)], width=36)
        if grades:
            self._write_plot(sheet, grades)
            sheet.heading(_("Your cards, trick by trick"))
        for graded in grades:
            self._write_card(sheet, graded)

    def _write_moment(self, sheet: Sheet, graded: Graded) -> None:
        heading, why = says.card_lines(graded, brief=True)
        title = _("Trick {number}", number=graded.trick)
        head, body = (wrapped(text, sheet.width) for text in (f"{title}. {heading}", why))
        area = sheet.item(title, partial(self._study, graded), height=len(head) + len(body))
        for y, line in enumerate(head):
            area.row(y).text(line, ink_of(graded), bold=True)
        for y, line in enumerate(body, len(head)):
            area.row(y).text(line)

    def _write_plot(self, sheet: Sheet, grades: list[Graded]) -> None:
        deal, values = self._record.deal, [graded.value for graded in grades]
        title, labels = _("Your chance of winning"), ("100%", "50%", "0%")
        if deal.rules.whole_points:
            least = deal.result.declared[self._seat]
            title = _("The points that you could expect")
            middle = amounts.decimal(least + _CARD_POINTS / 2)
            labels = (str(least + _CARD_POINTS), middle, str(least))
            values = [(value - least) / _CARD_POINTS for value in values]
        sheet.heading(title)
        area = sheet.block(_PLOT_HEIGHT + 1).row(0, _PLOT_HEIGHT)
        for graded, bar in zip(grades, draw_plot(area, values, TRICKS, labels), strict=True):
            mark = _MARKS.get(graded.grade, "")
            mark = mark if len(mark) <= bar.width else "•"
            bar.row(_PLOT_HEIGHT).text(mark, ink_of(graded), bold=True, literal=True)

    def _write_card(self, sheet: Sheet, graded: Graded) -> None:
        """The trick's two cards in the order played, the grade, the better card and the cost."""
        area, ink = sheet.item(card_name(graded.card), partial(self._study, graded)), ink_of(graded)
        area.part(0, 0, 2).text(str(graded.trick), Ink.SOFT, "end")
        first = graded.index // 2 * 2
        for x, card in zip((4, 7), self._record.deal.plays[first : first + 2], strict=False):
            mine = card == graded.card
            area.part(x, 0, 2).text(short_name(card), Ink.TEXT if mine else Ink.SOFT, bold=mine)
        grade_at = 11
        if sheet.width >= _LEAST_LIST - 4:
            area.part(11, 0, 18).text(card_name(graded.card))
            grade_at = 31
        area.part(grade_at, 0, area.width - grade_at).text(
            says.grade_name(graded), ink, bold=graded.is_error
        )
        if graded.is_error:
            area.part(area.width - 9, 0, 4).text(f"› {short_list([graded.best])}", Ink.GOOD)
            cost = str(round(graded.cost)) if graded.exact else amounts.decimal(graded.cost)
            area.text(f"-{cost}", ink, "end", literal=True)

    def _select(self, place: int) -> None:
        """Goes to a card of the list, by its place in the grades."""
        self._move(len(self._listed) - len(self._grades or ()) + place - self.selected)

    def _study(self, graded: Graded) -> None:
        grades = self._grades or []
        self.app.open(StudyScreen(grades, grades.index(graded), self._select))

    @work(group="master", exclusive=True)
    async def _watch_master(self) -> None:
        self._master_busy = True
        self.redraw()
        replay, hints = await self.app.think(partial(replayed, self._record))
        self._master_busy = False
        if self.is_active:
            self.app.open(MasterViewer(self._record, replay, hints))


# The coach needs NumPy, so even importing it is left to the background.


def _grades(record: Record) -> list[Graded]:
    from tressette_tui.coach.review import review

    return list(review(record.deal, record.seat or 0, record.auto_from))


def _luck(record: Record, grades: list[Graded]) -> Luck | None:
    from tressette_tui.coach.hindsight import luck

    return luck(record.deal, record.seat or 0, grades)
