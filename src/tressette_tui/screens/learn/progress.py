"""The progress page: the level, how it has moved, and which maxims are kept and broken."""

from tressette_tui.learning import grading
from tressette_tui.learning.level import LADDER
from tressette_tui.screens import places
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.learn.home import LevelPage
from tressette_tui.screens.pages.blocks import Block, Curve, Paragraph, Row, Table, Title
from tressette_tui.text import amounts
from tressette_tui.text import learning as says
from tressette_tui.text.catalogue import _, ngettext
from tressette_tui.text.labels import opponent_name

_POINTS = 40  # of the curve


class ProgressPage(LevelPage):
    WIDTH = 60

    def read(self) -> None:
        super().read()
        self._waiting = len(grading.waiting(self.store))
        self._levels = self.progress.over_time(_POINTS)

    def heading(self) -> str:
        return _("Your level")

    def blocks(self) -> list[Block]:
        backlog = ngettext(
            "The coach has {n} deal still to grade…",
            "The coach has {n} deals still to grade…",
            self._waiting,
        )
        if not (level := self.progress.level):
            return [Paragraph(backlog if self._waiting else says.no_level(), centred=True)]
        meaning = _("These are thirds that better cards would have won. Fewer is better.")
        notes = (meaning, says.how_sure(level), says.trend(self.progress))
        return [
            Title(says.headline(level)),
            Paragraph(backlog if self._waiting else " ".join(notes).strip(), Ink.SOFT, True),
            self._curve(),
            *self._habits(),
        ]

    def _curve(self) -> Curve:
        """Higher is better, and time runs from the left."""
        worst = max(*self._levels, *LADDER.values())
        ladder = [
            (f"{opponent_name(name)} {amounts.decimal(n)}", n / worst) for name, n in LADDER.items()
        ]
        first = ngettext("{n} deal ago", "{n} deals ago", len(self.progress.grades) - 1)
        ends = (first, _("now")) if len(self._levels) > 1 else ("", "")
        return Curve([level / worst for level in self._levels], ladder, ends)

    def _habits(self) -> list[Block]:
        """Each row leads to its lesson."""
        inks = {topic: Ink.GOOD for topic, habit in self.progress.habits.items() if not habit.cost}
        inks |= {topic: Ink.ALERT for topic, _cost in self.progress.costliest}
        rows = [
            Row(cells, inks.get(topic, Ink.TEXT), open=self.app.opener(places.lesson, topic))
            for topic, cells in says.habit_rows(self.progress).items()
        ]
        return [Table(rows, says.habit_headings())] if rows else []
