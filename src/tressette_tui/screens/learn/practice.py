"""A round of practice, and how it went."""

from tressette_tui.engine import View
from tressette_tui.learning import practice
from tressette_tui.screens import places
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.learn.exercise import ExerciseScreen
from tressette_tui.screens.pages.blocks import Block, Button, Heading, Link, Title
from tressette_tui.screens.pages.page import Page
from tressette_tui.screens.table.picture import Line
from tressette_tui.text import lessons
from tressette_tui.text.catalogue import _


class PracticeScreen(ExerciseScreen):
    def __init__(self, topic: str | None = None) -> None:
        self._store, self._topic = self.app.sitting.store, topic
        self._missed_topics: list[str | None] = []
        super().__init__(practice.make_round(self._store, self._store.clock(), topic))

    def heading(self) -> str:
        return _("Practice {number} of {total}", number=self.index + 1, total=len(self.exercises))

    def question(self, view: View) -> list[Line]:
        if not practice.is_own_error(self.exercise) or view != self.exercise.view:
            return super().question(view)
        return [
            Line(_("From one of your deals, in other suits."), Ink.SOFT),
            *super().question(view),
        ]

    def answered(self, right: bool) -> None:
        if not right:
            self._missed_topics.append(self.exercise.topic)
        practice.note_answer(self._store, self.exercise, right, self._store.clock())

    def all_done(self) -> None:
        self.close()
        self.app.go(RoundOverPage, len(self.exercises), self._missed_topics, self._topic)


class RoundOverPage(Page):
    WIDTH = 46

    def __init__(self, total: int, missed: list[str | None], topic: str | None) -> None:
        super().__init__()
        self._total, self._missed, self._topic = total, missed, topic
        self.deafen(2 * self.app.settings.pace.guard)

    def heading(self) -> str:
        return _("Round over")

    def blocks(self) -> list[Block]:
        solved = self._total - len(self._missed)
        text = _("Right at the first try: {solved} of {total}.", solved=solved, total=self._total)
        blocks: list[Block] = [
            Title(text),
            Button(_("Done"), self.close, main=True),
            Button(_("Another round"), self._again),
        ]
        if topics := dict.fromkeys(filter(None, self._missed)):
            blocks.append(Heading(_("Worth another look")))
            blocks += [Link(lessons.title(t), self.app.opener(places.lesson, t)) for t in topics]
        return blocks

    def _again(self) -> None:
        self.close()
        self.app.go(PracticeScreen, self._topic)
