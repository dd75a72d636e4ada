"""The list of lessons, and the two kinds of lesson on the real table."""

from dataclasses import replace
from functools import partial

from tressette_tui.engine import Card, Deal, IllegalCard, View
from tressette_tui.learning import course
from tressette_tui.learning.exercises import Exercise
from tressette_tui.screens.base_app import BaseApp
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.footer import Command
from tressette_tui.screens.learn.exercise import ExerciseScreen, Outcome
from tressette_tui.screens.pages.page import Page
from tressette_tui.screens.pages.sheet import Sheet
from tressette_tui.screens.places import Place
from tressette_tui.screens.table.choosing import ChoosingScene
from tressette_tui.screens.table.moments import taken_trick
from tressette_tui.screens.table.picture import Line, Picture, in_play
from tressette_tui.text.catalogue import _
from tressette_tui.text.lessons import correction, script, teaching, title
from tressette_tui.text.table import refusal


def open_lesson(app: BaseApp, lesson: str) -> None:
    app.open(BasicLesson(lesson) if lesson in course.BASICS else TeachingPage(lesson))


def _caption(lesson: str, index: int, count: int) -> str:
    number = course.LESSONS.index(lesson) + 1
    marks = "●" * (index + 1) + "○" * (count - index - 1)
    return _("Lesson {number}", number=number) + " " + marks


class CoursePage(Page):
    WIDTH = 46

    def __init__(self) -> None:
        super().__init__()
        self._store = self.app.sitting.store

    def heading(self) -> str:
        return _("Lessons")

    def write(self, sheet: Sheet) -> None:
        for heading, lessons in (
            (_("The rules"), course.RULES),
            (_("Four tips"), course.TIPS),
            (_("Playing well"), course.TACTICS),
        ):
            sheet.heading(heading)
            for lesson in lessons:
                done = course.is_done(self._store, lesson)
                name = _("{title}: done", title=title(lesson)) if done else title(lesson)
                area = sheet.item(name, partial(open_lesson, self.app, lesson))
                area.part(0, 0, 2).text(str(course.LESSONS.index(lesson) + 1), Ink.GOLD, "end")
                area.part(4, 0, area.width - 6).text(title(lesson))
                area.part(area.width - 1, 0).text("✓" * done, Ink.GOOD)


class BasicLesson(ChoosingScene):
    """One of the first eight, which lead on to each other. They answer in their own words."""

    LIFTS_FIRST = False

    def __init__(self, lesson: str) -> None:
        super().__init__()
        self._lesson, self._positions, self._index = lesson, course.positions(lesson), 0
        self._wrong: Card | IllegalCard | None = None
        self._solved: Deal | None = None

    @property
    def _position(self) -> Exercise:
        return self._positions[self._index]

    @property
    def _is_last(self) -> bool:
        return self._index == len(self._positions) - 1

    def view_to_play(self) -> View | None:
        return None if self._solved else self._position.view

    def caption(self, narrow: bool) -> str:
        return _caption(self._lesson, self._index, len(self._positions))

    def picture(self) -> Picture:
        view, words = self._position.view, script(self._lesson, self._position.answers[0].suit)
        if solved := self._solved:
            before = solved.rewound(len(solved.plays) - 1)
            picture = taken_trick(before.view(view.seat), solved.view(view.seat))
            if self._lesson == "monte":
                picture = in_play(solved.view(view.seat))
                picture = replace(picture, playable=(), new=solved.drawn(view.seat)[-1])
            return replace(picture, lines=[Line(words.praise, Ink.GOOD, bold=True)])
        said = Line(words.idea)
        if isinstance(self._wrong, IllegalCard):
            said = Line(refusal(self._wrong), Ink.ALERT)
        elif self._wrong:
            said = Line(correction(self._lesson, self._wrong), Ink.ALERT)
        lines = [said, Line(words.task, Ink.GOLD, bold=True)]
        return replace(in_play(view), lifted=self.chosen, lines=lines)

    def commands(self) -> list[Command]:
        rest = [self.app.names_command(), self.back()]
        if not self._solved:
            return [*self.choosing_commands(), *rest]
        label = _("Next")
        if self._is_last:
            label = _("Done") if self._lesson == course.BASICS[-1] else _("Next lesson")
        return [Command("enter space", label, self._next, priority=9), *rest]

    def try_card(self, card: Card) -> None:
        try:
            outcome = course.played_on(self._position.deal, card)
        except IllegalCard as error:
            self._wrong = error
            return
        if card not in self._position.answers:
            self._wrong = card
            return
        self._solved = outcome
        self.hand_changed()
        if self._is_last:
            course.mark_done(self.app.sitting.store, self._lesson)

    def _next(self) -> None:
        if not self._is_last:
            self._index += 1
        elif self._lesson != course.BASICS[-1]:
            self._lesson = course.BASICS[course.BASICS.index(self._lesson) + 1]
            self._positions, self._index = course.positions(self._lesson), 0
        else:
            self.app.to_table()
            self.app.go(Place.LEARN)  # where the next step is
            return
        self._wrong = self._solved = None
        self.hand_changed()


class TeachingPage(Page):
    """The idea of a later lesson, before its positions."""

    WIDTH = 60

    def __init__(self, lesson: str) -> None:
        super().__init__()
        self._lesson = lesson

    def heading(self) -> str:
        return _("Lesson {number}", number=course.LESSONS.index(self._lesson) + 1)

    def own_commands(self) -> list[Command]:
        return [Command("enter space", _("Try it"), self._start, 9), self.back()]

    def write(self, sheet: Sheet) -> None:
        sheet.paragraph(title(self._lesson), Ink.GOLD, bold=True)
        for paragraph in teaching(self._lesson):
            sheet.gap()
            sheet.paragraph(paragraph)

    def _start(self) -> None:
        self.close()
        self.app.open(TacticLesson(self._lesson))


class TacticLesson(ExerciseScreen):
    """It goes on once a position is solved, or its answer has been asked for."""

    def __init__(self, lesson: str) -> None:
        self._lesson = lesson
        super().__init__(course.positions(lesson))

    @property
    def shows_other_hand(self) -> bool:
        return self._lesson != "counting"

    def caption(self, narrow: bool) -> str:
        return _caption(self._lesson, self.index, len(self.exercises))

    def origin(self) -> list[Line]:
        return [Line(title(self._lesson), Ink.SOFT)]

    def must_retry(self, outcome: Outcome) -> bool:
        return not (outcome.right or outcome.shown)

    def next_label(self) -> str:
        return _("Done") if self.index == len(self.exercises) - 1 else _("Next")

    def all_done(self) -> None:
        course.mark_done(self.app.sitting.store, self._lesson)
        self.close()
