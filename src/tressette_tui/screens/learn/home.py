"""Learn: one next step, and the way to the level, practice, the lessons and the deal of the day."""

from datetime import date
from functools import partial

from tressette_tui.ai import SPARRING
from tressette_tui.learning import course, practice
from tressette_tui.learning.course import Do
from tressette_tui.learning.level import Progress
from tressette_tui.screens.base_app import BaseApp
from tressette_tui.screens.draw.canvas import width_of
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Action
from tressette_tui.screens.learn.lessons import open_lesson
from tressette_tui.screens.pages.page import Page
from tressette_tui.screens.pages.sheet import Sheet
from tressette_tui.screens.places import Place
from tressette_tui.text import amounts, lessons
from tressette_tui.text.catalogue import _, ngettext


class LevelPage(Page):
    """A page that follows the level as the deals are graded."""

    def __init__(self) -> None:
        super().__init__()
        self.store = self.app.sitting.store
        self.read()

    def read(self) -> None:
        """Whatever the page shows from the store."""
        self.progress = Progress.of(self.store)

    def on_screen_resume(self) -> None:
        self.app.grader.watcher = self._graded
        self._graded()

    def on_screen_suspend(self) -> None:
        if self.app.grader.watcher == self._graded:
            self.app.grader.watcher = None

    def _graded(self) -> None:
        self.read()
        self.redraw()


class LearnPage(LevelPage):
    WIDTH = 46

    def read(self) -> None:
        super().read()
        today = date.today()
        self._step = course.next_step(self.store, self.progress, today)
        self._due = len(practice.due_errors(self.store.learning.exercises(), today))
        daily = self.store.daily(today.isoformat())
        self._daily_done = bool(daily and daily.finished)

    def heading(self) -> str:
        return _("Learn")

    def write(self, sheet: Sheet) -> None:
        app, level = self.app, self.progress.level
        actions: dict[Do, Action] = {
            Do.LESSON: partial(open_lesson, app, self._step.lesson),
            Do.FIRST_DEAL: partial(play_at_level, app),
            Do.PRACTICE: partial(app.go, Place.PRACTICE),
            Do.DAILY: partial(open_daily, app),
            Do.DEAL: partial(play_at_level, app),
        }
        notes = {
            Do.LESSON: _("A few cards to find. Your own game waits meanwhile."),
            Do.PRACTICE: _("Five minutes of your own errors, and puzzles at your level."),
            Do.DAILY: _("The same cards for everyone today. The first try counts."),
        }
        even = _("Against Sparring, who stays your opponent until you change it in the menu.")
        sheet.paragraph(_("Your next step"), Ink.SOFT)
        step = sheet.item(self._next(), actions[self._step.do], note=notes.get(self._step.do, even))
        step.text(self._next(), Ink.GOLD, bold=True)
        sheet.gap()

        figure = amounts.decimal(level.given_up) if level else ""
        note = _("The thirds that you give up in a deal, and where they go.")
        row(sheet, _("Your level"), figure, partial(app.go, Place.PROGRESS), note)
        due = ngettext("{n} error due", "{n} errors due", self._due) if self._due else ""
        row(sheet, _("Practice"), due, actions[Do.PRACTICE], notes[Do.PRACTICE])
        done = sum(course.is_done(self.store, lesson) for lesson in course.LESSONS)
        count = _("{done} of {total}", done=done, total=len(course.LESSONS))
        note = _("From the rules to the fight for the last trick.")
        row(sheet, _("Lessons"), count, partial(app.go, Place.COURSE), note)
        played = "✓" * self._daily_done
        row(sheet, _("Deal of the day"), played, actions[Do.DAILY], notes[Do.DAILY])
        row(sheet, _("A deal at your level"), "", actions[Do.DEAL], even)

    def _next(self) -> str:
        if self._step.do is Do.LESSON:
            return _("Lesson: {title}", title=lessons.title(self._step.lesson))
        return {
            Do.FIRST_DEAL: _("Play your first deal, at your level"),
            Do.PRACTICE: _("Practise for five minutes"),
            Do.DAILY: _("Play the deal of the day"),
            Do.DEAL: _("Play a deal at your level"),
        }[self._step.do]


def row(sheet: Sheet, label: str, value: str, action: Action, note: str) -> None:
    area = sheet.item(f"{label} {value}".strip(), action, note=note)
    room = area.width - width_of(value)
    area.part(0, 0, room).text(label, bold=True)
    area.part(room, 0).text(value, Ink.GOLD, "end")


def play_at_level(app: BaseApp) -> None:
    def start() -> None:
        app.sitting.choices.choose("opponent", SPARRING)
        app.sitting.new_game()

    app.start_anew(_("New deal"), start)


def open_daily(app: BaseApp) -> None:
    """The deal itself, or else how it went."""
    today = date.today()
    if app.sitting.play_daily(today):
        app.to_table()
    else:
        app.go(Place.DAILY, today.isoformat())
