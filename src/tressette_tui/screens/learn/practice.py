"""A round of practice, and how it went."""

from datetime import date, timedelta

from tressette_tui.learning import practice
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.footer import Command
from tressette_tui.screens.learn.exercise import ExerciseScreen
from tressette_tui.screens.pages.page import Page
from tressette_tui.screens.pages.sheet import Sheet
from tressette_tui.screens.places import Place
from tressette_tui.screens.table.picture import Line
from tressette_tui.text.catalogue import _, ngettext


class PracticeScreen(ExerciseScreen):
    def __init__(self, topic: str | None = None) -> None:
        self._store, self._topic, self._solved = self.app.sitting.store, topic, 0
        super().__init__(practice.make_round(self._store, date.today(), topic))

    def caption(self, narrow: bool) -> str:
        return _("Practice {number} of {total}", number=self.index + 1, total=len(self.exercises))

    def origin(self) -> list[Line]:
        if not practice.is_own_error(self.exercise):
            return []
        text = _("From one of your deals, in other suits.")
        if self.exercise.deal.rules.traditional:
            text = _("From one of your traditional deals, in other suits.")
        return [Line(text, Ink.SOFT)]

    def answered(self, right: bool) -> None:
        self._solved += right
        practice.note_answer(self._store, self.exercise, right, date.today())

    def all_done(self) -> None:
        self.close()
        self.app.open(RoundOverPage(self._solved, len(self.exercises), self._topic))


class RoundOverPage(Page):
    WIDTH = 46

    def __init__(self, solved: int, total: int, topic: str | None) -> None:
        super().__init__()
        self._solved, self._total, self._topic = solved, total, topic
        tried = self.app.sitting.store.learning.exercises()
        self._due = len(practice.due_errors(tried, date.today() + timedelta(days=1)))
        self.deafen(2 * self.app.settings.pace.guard)

    def heading(self) -> str:
        return _("Round over")

    def own_commands(self) -> list[Command]:
        return [
            Command("enter space escape backspace", _("Done"), self.close, 9),
            Command("p", _("Another round"), self._again, 8),
        ]

    def write(self, sheet: Sheet) -> None:
        text = _(
            "Right at the first try: {solved} of {total}.", solved=self._solved, total=self._total
        )
        sheet.paragraph(text, Ink.GOLD, "centre", bold=True)
        if self._due:
            sheet.gap()
            text = ngettext(
                "By tomorrow, {n} of your errors is due again.",
                "By tomorrow, {n} of your errors are due again.",
                self._due,
            )
            sheet.paragraph(text, align="centre")

    def _again(self) -> None:
        self.close()
        self.app.go(Place.PRACTICE, self._topic)
