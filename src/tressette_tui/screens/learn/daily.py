"""How the deal of the day went, beside what each level makes of the same cards."""

from datetime import date
from functools import partial

from textual import work

from tressette_tui.ai import LEVELS
from tressette_tui.learning.daily import thirds_taken
from tressette_tui.screens.draw.columns import Row
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.draw.things import Link
from tressette_tui.screens.footer import Command
from tressette_tui.screens.pages.page import Page
from tressette_tui.screens.pages.sheet import Sheet
from tressette_tui.text.catalogue import _
from tressette_tui.text.labels import opponent_name
from tressette_tui.text.learning import to_share

_TABLE_WIDTH = 26


class DailyPage(Page):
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

    def heading(self) -> str:
        return _("Deal of the day")

    def own_commands(self) -> list[Command]:
        commands = [Command("enter space escape backspace", _("Continue"), self.close, 9)]
        if self._stored:
            commands += self.app.study_commands(self._stored.record)
        if self._line and not self.app.visitor:
            commands.append(Command("c", _("Copy"), self._copy, 8))
        return commands

    def write(self, sheet: Sheet) -> None:
        if not (stored := self._stored):
            sheet.paragraph(_("This game is being played in another window."), align="centre")
            return
        sheet.paragraph(_("Thirds taken with your cards"), Ink.SOFT, "centre")
        sheet.gap()
        rows = [Row((_("You"), stored.result.thirds[stored.seat]), Ink.GOLD, bold=True)]
        rows += [Row((opponent_name(name), self._levels.get(name, "…"))) for name in LEVELS]
        sheet.table(rows, _TABLE_WIDTH)
        luck = _("Who wins a trick changes the draws, so luck has a part in this.")
        sheet.paragraph(luck, Ink.SOFT, "centre")
        sheet.gap()
        sheet.paragraph(_("A line to share, which gives nothing away:"), Ink.SOFT, "centre")
        if self._line and sheet.canvas.flows:
            area = sheet.block()
            area.keep(Link(area.region, self._line))
        else:
            sheet.paragraph(self._line or "…", Ink.GOLD, "centre", bold=True)
        sheet.gap()
        note = _("Only this first try counts. There is another deal tomorrow.")
        copied = _("Copied, if your terminal allows that. If not, select the line with Shift held.")
        sheet.paragraph(copied if self._copied else note, Ink.SOFT, "centre")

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
