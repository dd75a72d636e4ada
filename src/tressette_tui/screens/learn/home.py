"""Learn: one next step, and the way to the level, practice, the lessons and the deal of the day."""

from functools import partial

from tressette_tui.ai import SPARRING
from tressette_tui.learning import course, practice
from tressette_tui.learning.course import Activity
from tressette_tui.learning.level import Progress
from tressette_tui.screens import places
from tressette_tui.screens.base_app import BaseApp
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.pages.blocks import Block, Gap, Heading, Link
from tressette_tui.screens.pages.page import Page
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
        now, tried = self.store.clock(), self.store.learning.exercises()
        self._step = course.next_step(self.store, self.progress, now)
        self._due = len(practice.due_errors(self.progress, tried, now))
        daily = self.store.daily(now.date().isoformat())
        self._daily_done = bool(daily and daily.finished)

    def heading(self) -> str:
        return _("Learn")

    def blocks(self) -> list[Block]:
        app, level, (activity, lesson) = self.app, self.progress.level, self._step
        done = sum(course.is_done(self.store, each) for each in course.LESSONS)
        ways = {
            Activity.LESSON: Link(
                _("Lessons"),
                app.opener(places.course),
                _("The rules, the twelve maxims and the ending."),
                _("{done} of {total}", done=done, total=len(course.LESSONS)),
            ),
            Activity.PRACTICE: Link(
                _("Practice"),
                app.opener(places.practice),
                _("Five minutes of your own errors, and puzzles at your level."),
                ngettext("{n} error due", "{n} errors due", self._due) if self._due else "",
            ),
            Activity.DAILY: Link(
                _("Deal of the day"),
                partial(open_daily, app),
                _("The same cards for everyone today. The first try counts."),
                "✓" if self._daily_done else "",
            ),
            Activity.DEAL: Link(
                _("A deal at your level"),
                partial(play_at_level, app),
                _("Against Sparring, who stays your opponent until you change it in the menu."),
            ),
        }
        if activity is Activity.LESSON:
            label = _("Lesson: {title}", title=lessons.title(lesson))
            step = Link(label, app.opener(places.lesson, lesson))
        else:
            step = ways.pop(activity)
        your_level = Link(
            _("Your level"),
            app.opener(places.progress),
            _("The thirds that you give up in a deal, and where they go."),
            amounts.decimal(level.given_up) if level else "",
        )
        return [
            Heading(_("Your next step")),
            step._replace(ink=Ink.GOLD),
            Gap(),
            your_level,
            *ways.values(),
        ]


def play_at_level(app: BaseApp) -> None:
    def start() -> None:
        app.sitting.choices.choose("opponent", SPARRING)
        app.sitting.new_game()

    app.start_anew(_("New deal"), start)


def open_daily(app: BaseApp) -> None:
    """The deal itself, or else how it went."""
    today = app.sitting.store.today()
    if app.sitting.play_daily(today):
        app.to_table()
    else:
        app.go(places.daily, today.isoformat())
