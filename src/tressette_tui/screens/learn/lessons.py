"""The list of lessons. Each is a page with one thing to remember, and then a few positions."""

from dataclasses import replace

from tressette_tui.ai.book import IDS, read
from tressette_tui.engine import Card, View
from tressette_tui.learning import course
from tressette_tui.learning.topics import ENDING, TOPICS
from tressette_tui.screens import places
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.learn.exercise import ExerciseScreen, asking
from tressette_tui.screens.pages.blocks import Block, Button, Cards, Heading, Link, Paragraph, Title
from tressette_tui.screens.pages.page import Page
from tressette_tui.screens.table.picture import Line, in_play
from tressette_tui.text import amounts, book
from tressette_tui.text import lessons as says
from tressette_tui.text.catalogue import _
from tressette_tui.text.hints import by_maxim

_PICTURED = {"win": "Ad 3d Kd 7d", "order": "3c 2c Ac Kc Qc Jc 7c", "thirds": "As 3s 2s Ks 7s"}


class CoursePage(Page):
    WIDTH = 46

    def heading(self) -> str:
        return _("Lessons")

    def blocks(self) -> list[Block]:
        app, blocks = self.app, list[Block]()
        parts = {_("The rules"): course.RULES, _("The maxims"): IDS, _("The ending"): ENDING}
        for heading, lessons in parts.items():
            blocks.append(Heading(heading))
            for lesson in lessons:
                tick = "✓" if course.is_done(app.sitting.store, lesson) else ""
                blocks.append(Link(says.title(lesson), app.opener(LessonPage, lesson), value=tick))
        return blocks


class LessonPage(Page):
    WIDTH = 60

    def __init__(self, lesson: str) -> None:
        super().__init__()
        self._lesson = lesson

    def heading(self) -> str:
        return _("Lesson {number}", number=course.LESSONS.index(self._lesson) + 1)

    def blocks(self) -> list[Block]:
        lesson = self._lesson
        idea, reason = says.teaching(lesson)
        blocks: list[Block] = [Title(says.title(lesson)), Paragraph(idea, centred=True, bold=True)]
        if cards := [*map(Card, _PICTURED.get(lesson, "").split())]:
            worth = [amounts.thirds(card.thirds) for card in cards if lesson != "order"]
            blocks.append(Cards(cards, worth))
        blocks += [Paragraph(reason, centred=True), *(example(lesson) if lesson in IDS else ())]
        blocks.append(Button(_("Try it"), self._start, main=True))
        if lesson in TOPICS:
            blocks.append(Button(_("Practise this"), self.app.opener(places.practice, lesson)))
        return blocks

    def _start(self) -> None:
        self.close()
        self.app.go(RuleLesson if self._lesson in course.RULES else Lesson, self._lesson)


def example(maxim: str) -> list[Block]:
    """The cards of a maxim's example, with the hint that it would get."""
    view = book.example(maxim)
    card, played = read(view).cards[0], _("Led") if view.led else _("Played")
    captions = [played] * len(view.plays) + [""] * len(view.hand)
    hint = Paragraph(by_maxim(view, card, maxim), Ink.SOFT, centred=True)
    return [Cards(view.plays + view.hand, captions, marked=[card]), hint]


class Lesson(ExerciseScreen):
    def __init__(self, lesson: str) -> None:
        self.lesson = lesson
        super().__init__(course.positions(lesson))

    @property
    def shows_other_hand(self) -> bool:
        return super().shows_other_hand and self.lesson != "counting"

    def heading(self) -> str:
        marks = "●" * (self.index + 1) + "○" * (len(self.exercises) - self.index - 1)
        return f"{says.title(self.lesson)} {marks}"

    def all_done(self) -> None:
        course.mark_done(self.app.sitting.store, self.lesson)
        self.close()


class RuleLesson(Lesson):
    """It comes before the coach's words mean anything, and leads on to the next rule."""

    def question(self, view: View) -> list[Line]:
        return [asking(says.task(self.lesson, view))]

    def nudge(self, view: View, card: Card) -> str:
        return says.correction(self.lesson, card)

    async def advice(self, view: View, played: Card | None = None) -> tuple[Card, str]:
        return self.exercise.answers[0], says.task(self.lesson, view)

    async def went_right(self, view: View, card: Card) -> None:
        picture = self.latest()
        if self.lesson == "monte":
            picture = replace(in_play(picture.view), new=self.table.deal.drawn(view.seat)[-1])
        self.solved(picture, _("Right."), says.praise(self.lesson))

    def all_done(self) -> None:
        super().all_done()
        if later := course.RULES[course.RULES.index(self.lesson) + 1 :]:
            self.app.go(LessonPage, later[0])
