"""The review of a deal: one thing to take away, the gravest errors, luck, and each card's grade."""

from functools import partial

from textual import work

from tressette_tui.coach.grades import Graded, Luck, lesson_of, moments
from tressette_tui.engine import Record
from tressette_tui.engine.rules import TOTAL_THIRDS, TRICKS
from tressette_tui.screens import places
from tressette_tui.screens.coach.drill import DrillScreen
from tressette_tui.screens.coach.master import MasterViewer, replayed
from tressette_tui.screens.coach.study import StudyScreen, error_commands
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.footer import Command
from tressette_tui.screens.pages import blocks as b
from tressette_tui.screens.pages.page import Page
from tressette_tui.screens.table.hints import ink_of
from tressette_tui.text import amounts, book
from tressette_tui.text import coach as says
from tressette_tui.text.catalogue import _
from tressette_tui.text.decided import how_it_ended
from tressette_tui.text.labels import against, name_of_friend
from tressette_tui.text.names import card_name

_CARD_POINTS = TOTAL_THIRDS // 3
_MARKS = {"inaccuracy": "·", "mistake": "•", "blunder": "●"}


class ReviewPage(Page):
    def __init__(self, record: Record) -> None:
        super().__init__()
        self._record, self._seat = record, record.seat or 0
        self._grades: list[Graded] | None = None
        self._luck: Luck | None = None
        self._master_busy = False

    def on_mount(self) -> None:
        self._work_out()

    @work
    async def _work_out(self) -> None:
        self._grades = grades = await self.app.think(partial(_grades, self._record))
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
            at = self.selected - (len(self.items) - len(grades))
            commands += error_commands(grades, max(-1, at), self._select)
            drill = self.app.opener(DrillScreen, self._record.deal, errors)
            commands.append(Command("t", _("Try again"), drill, 8))
        watch = Command("w", _("Watch the master"), self._watch_master, 7, not self._master_busy)
        return [*commands, watch]

    def blocks(self) -> list[b.Block]:
        with against(self._record.opponent):
            return self._review()

    def _review(self) -> list[b.Block]:
        grades = self._grades
        if grades is None:
            return [b.Paragraph(_("The coach is thinking…"), Ink.GOLD, centred=True)]
        too_soon = self._record.called_too_soon(self._seat)
        page: list[b.Block] = [b.Paragraph(says.takeaway(grades, too_soon), Ink.GOLD, True, True)]
        if lesson := lesson_of(grades, too_soon):
            to_lesson = b.Button(_("Take the lesson"), self.app.opener(places.lesson, lesson))
            page += [b.Paragraph(says.rule_of(lesson), Ink.SOFT, centred=True), to_lesson]
        if gravest := moments(grades):
            page += [b.Heading(_("The moments that mattered most")), *map(self._moment, gravest)]
        if self._luck:
            *parts, total = says.luck_rows(self._luck)
            page += [b.Heading(_("Luck or play?")), b.Paragraph(says.luck_summary(self._luck))]
            page.append(b.Table([*map(b.Row, parts), b.Row(total, Ink.GOLD, bold=True)]))
        if grades:
            page += [*self._plot(grades), b.Heading(_("Your cards, trick by trick"))]
            page.append(b.Table([*map(self._row, grades)], words=4, spare=(3,)))
        summary = " ".join([*says.given_up(grades, too_soon), how_it_ended(self._record)]).strip()
        return [*page, b.Paragraph(summary, Ink.SOFT)]

    def _moment(self, graded: Graded) -> b.Link:
        label = _("Trick {number}", number=graded.trick) + f". {says.verdict(graded)}"
        study = partial(self._study, graded)
        return b.Link(label, study, detail=says.advice(graded), ink=ink_of(graded))

    def _plot(self, grades: list[Graded]) -> list[b.Block]:
        deal, values = self._record.deal, [graded.value for graded in grades]
        title, labels = _("Your chance of winning"), ("100%", "50%", "0%")
        if deal.rules.whole_points:
            made = deal.declarations(self._seat)
            least = sum(each.points for each in made if not each.trick)
            span = _CARD_POINTS + sum(each.points for each in made if each.trick)
            title = _("The points that you could expect")
            middle = amounts.decimal(least + span / 2)
            labels = (str(least + span), middle, str(least))
            values = [(value - least) / span for value in values]
        marks = [b.Tinted(_MARKS.get(graded.grade, ""), ink_of(graded)) for graded in grades]
        return [b.Heading(title), b.Plot(values, TRICKS, labels, marks)]

    def _row(self, graded: Graded) -> b.Row:
        mark = b.Tinted(says.grade_name(graded), ink_of(graded))
        maxim = book.name(graded.maxim) if graded.maxim else ""
        cells = graded.trick, card_name(graded.card), mark, b.Tinted(maxim, Ink.SOFT)
        return b.Row(cells, open=partial(self._study, graded))

    def _select(self, place: int) -> None:
        """Goes to a card of the list, by its place in the grades."""
        self.move(len(self.items) - len(self._grades or ()) + place - self.selected)

    def _study(self, graded: Graded) -> None:
        grades = self._grades or []
        friend = name_of_friend(self._record.opponent)
        self.app.open(StudyScreen(grades, grades.index(graded), self._select, friend))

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
