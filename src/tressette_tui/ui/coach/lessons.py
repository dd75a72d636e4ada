"""Learn to play: the list of lessons, and a lesson on the real table."""

from dataclasses import replace
from functools import partial

from tressette_tui.coach.lessons import Lesson, lessons
from tressette_tui.engine import Card, Deal, IllegalCard, View
from tressette_tui.text.catalogue import _
from tressette_tui.text.lessons import correction, script
from tressette_tui.text.table import refusal
from tressette_tui.ui.draw.palette import Ink
from tressette_tui.ui.footer import Command
from tressette_tui.ui.pages.page import Page
from tressette_tui.ui.pages.sheet import Sheet
from tressette_tui.ui.table.choosing import ChoosingScene
from tressette_tui.ui.table.moments import taken_trick
from tressette_tui.ui.table.picture import Line, Picture, in_play


class LessonsPage(Page):
    WIDTH = 46

    def heading(self) -> str:
        return _("Learn to play")

    def own_commands(self) -> list[Command]:
        return [self.back(), *self.number_commands()]

    def write(self, sheet: Sheet) -> None:
        intro = _("Each lesson is one card to find. Your own game waits meanwhile.")
        sheet.paragraph(intro, Ink.SOFT)
        sheet.gap()
        course = lessons(self.app.sitting.setup.rules)
        for index, lesson in enumerate(course):
            title = script(lesson.name).title
            area = sheet.item(title, partial(self._open, course, index))
            area.text(str(index + 1), Ink.GOLD)
            area.part(3, 0).text(title)

    def _open(self, course: tuple[Lesson, ...], index: int) -> None:
        self.app.open(LessonScreen(course, index))


class LessonScreen(ChoosingScene):
    LIFTS_FIRST = False

    def __init__(self, course: tuple[Lesson, ...], index: int) -> None:
        super().__init__()
        self._course, self._index = course, index
        self._wrong: Card | IllegalCard | None = None
        self._solved: Deal | None = None

    @property
    def _lesson(self) -> Lesson:
        return self._course[self._index]

    def view_to_play(self) -> View | None:
        deal = self._lesson.deal
        return None if self._solved else deal.view(deal.turn)

    def caption(self, narrow: bool) -> str:
        return _("Lesson {number} of {total}", number=self._index + 1, total=len(self._course))

    def picture(self) -> Picture:
        lesson, words = self._lesson, script(self._lesson.name)
        seat = lesson.deal.turn
        if self._solved:
            before = self._solved.rewound(len(self._solved.plays) - 1)
            picture = taken_trick(before.view(seat), self._solved.view(seat))
            if lesson.name == "monte":
                picture = in_play(self._solved.view(seat))
                picture = replace(picture, playable=(), new=self._solved.drawn(seat)[-1])
            return replace(picture, lines=[Line(words.praise, Ink.GOOD, bold=True)])
        said = Line(words.idea)
        if isinstance(self._wrong, IllegalCard):
            said = Line(refusal(self._wrong), Ink.ALERT)
        elif self._wrong:
            said = Line(correction(lesson.name, self._wrong), Ink.ALERT)
        lines = [said, Line(words.task, Ink.GOLD, bold=True)]
        return replace(in_play(lesson.deal.view(seat)), lifted=self.chosen, lines=lines)

    def commands(self) -> list[Command]:
        names = self.app.names_command(_("Names"), 0)
        if not self._solved:
            return [*self.choosing_commands(), names, self.back()]
        last = self._index == len(self._course) - 1
        label = _("To the game") if last else _("Next lesson")
        return [Command("enter space", label, self._next, priority=9), names, self.back()]

    def try_card(self, card: Card) -> None:
        try:
            outcome = self._lesson.outcome(card)
        except IllegalCard as error:
            self._wrong = error
            return
        if card in self._lesson.answers:
            self._solved = outcome
            self.hand_changed()
        else:
            self._wrong = card

    def _next(self) -> None:
        if self._index == len(self._course) - 1:
            self.app.to_table()
            return
        self._index += 1
        self._wrong = self._solved = None
        self.hand_changed()
