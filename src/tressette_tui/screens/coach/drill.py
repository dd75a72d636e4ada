"""Try again: each error of a deal, set as an exercise."""

from collections.abc import Sequence

from tressette_tui.coach.grades import Graded
from tressette_tui.engine import Deal, View
from tressette_tui.learning.exercises import Exercise
from tressette_tui.screens.learn.exercise import ExerciseScreen, asking
from tressette_tui.screens.table.picture import Line
from tressette_tui.text.catalogue import _
from tressette_tui.text.phrases import the_card


class DrillScreen(ExerciseScreen):
    def __init__(self, deal: Deal, errors: Sequence[Graded]) -> None:
        self._errors = errors
        super().__init__([Exercise("", deal.rewound(error.index)) for error in errors])

    def heading(self) -> str:
        return _("Error {number} of {total}", number=self.index + 1, total=len(self._errors))

    def question(self, view: View) -> list[Line]:
        error = self._errors[self.index]
        if view != error.view:
            return super().question(view)
        return [asking(_("You played {card}. Find a better card.", card=the_card(error.card)))]

    def all_done(self) -> None:
        self.close()
