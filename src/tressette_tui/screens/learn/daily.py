"""How the deal of the day went, beside what each level makes of the same cards."""

from datetime import date
from functools import partial

from textual import work

from tressette_tui.ai import LEVELS
from tressette_tui.game.friends.people import friends
from tressette_tui.learning.daily import thirds_taken
from tressette_tui.screens import places
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.footer import Command
from tressette_tui.screens.pages.blocks import Block, Paragraph, Row, Share, Table, Title
from tressette_tui.screens.pages.page import Page
from tressette_tui.text.catalogue import _
from tressette_tui.text.friends import called
from tressette_tui.text.labels import opponent_name
from tressette_tui.text.learning import to_share


class DailyPage(Page):
    WIDTH = 60

    def __init__(self, day: str) -> None:
        super().__init__()
        self._day = date.fromisoformat(day)
        stored = self.app.sitting.store.daily(day)
        self._stored = stored if stored and stored.finished else None
        self._levels: dict[str, int] = {}
        self._copied = False
        self.deafen(2 * self.app.settings.pace.guard)

    def on_mount(self) -> None:
        self._play_the_levels()
        places.watch_friends(self.app)  # which tells their tables of this result

    def heading(self) -> str:
        return _("Deal of the day")

    def own_commands(self) -> list[Command]:
        commands = [Command("enter space escape backspace", _("Continue"), self.close, 9)]
        if self._stored:
            commands += self.app.study_commands(self._stored.record)
        if self._line and not self.app.visitor:
            commands.append(Command("c", _("Copy"), self._copy, 8))
        return commands

    def blocks(self) -> list[Block]:
        if not (stored := self._stored):
            return [Paragraph(_("This game is being played in another window."), centred=True)]
        rows = [Row((_("You"), stored.result.thirds[stored.seat]), Ink.GOLD, bold=True)]
        for friend in friends(self.app.sitting.store):
            if result := friend.daily(str(self._day)):
                name = called(friend.name)
                name = _("{name}, with help", name=name) if result[1] else name
                rows.append(Row((name, result[0]), Ink.GOOD))
        rows += [Row((opponent_name(name), self._levels.get(name, "…"))) for name in LEVELS]
        luck = _("Who wins a trick changes the draws, so luck has a part in this.")
        note = _("Only this first try counts. There is another deal tomorrow.")
        copied = _("Copied, if your terminal allows that. If not, select the line with Shift held.")
        shared = f"{self._line}\n{self.app.daily_link}".strip()
        return [
            Title(_("Thirds taken with your cards")),
            Table(rows),
            Paragraph(luck, Ink.SOFT, centred=True),
            Share(shared) if self._line else Paragraph("…", Ink.GOLD, centred=True),
            Paragraph(copied if self._copied else note, Ink.SOFT, centred=True),
        ]

    @property
    def _line(self) -> str:
        stored = self._stored
        if not stored or len(self._levels) < len(LEVELS):
            return ""
        return to_share(self._day, stored.result.thirds[stored.seat], self._levels, stored.assisted)

    def _copy(self) -> None:
        self.app.copy_to_clipboard(self._line)
        self._copied = True

    @work
    async def _play_the_levels(self) -> None:
        if stored := self._stored:
            for name in LEVELS:
                play = partial(thirds_taken, name, stored.deal, stored.seat)
                self._levels[name] = await self.app.think(play)
                self.redraw()
