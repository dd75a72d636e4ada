"""Two lines of play on the table, trick by trick: from the better card, and from the worse."""

from dataclasses import replace

from tressette_tui.coach import lines as play
from tressette_tui.coach.reasons import Comparison
from tressette_tui.engine import View
from tressette_tui.screens.draw.canvas import Area
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.footer import Command
from tressette_tui.screens.table.hints import spoken
from tressette_tui.screens.table.picture import Line, Picture, in_play, trick_ended
from tressette_tui.screens.table.speech import Speech
from tressette_tui.screens.table.stepping import SteppingScene
from tressette_tui.text import endings as says
from tressette_tui.text.catalogue import _
from tressette_tui.text.names import short_list, short_name

Pair = tuple[play.Line, play.Line]

_LIST_WIDTH, _TABLE_WIDTH = 34, 84
_INKS = (Ink.GOOD, Ink.ALERT)
_READING = 4  # pauses


class LinesScreen(SteppingScene):
    """Step 0 is the position, and each further step a finished trick."""

    def __init__(self, comparison: Comparison, lines: Pair) -> None:
        super().__init__(last_step=len(lines[0].tricks))
        assert comparison.cause
        self._lines, self._prize = lines, play.parting(*lines, comparison.cause)
        self._side = 1  # first the card that was asked about
        self._speech = Speech(self)

    @property
    def _telling(self) -> int:
        """The step at which the line on the table settles the prize."""
        line = self._lines[self._side]
        return 1 + [*line.tricks].index(line.deciding(self._prize) or line.tricks[-1])

    def pauses_here(self) -> float:
        return _READING if self.step in (0, self._telling) else 1.5

    def caption(self, narrow: bool) -> str:
        return _("One typical way") if self._lines[0].draws else _("Best play")

    def picture(self) -> Picture:
        line = self._lines[self._side]
        played = max(0, 2 * self.step - bool(line.start.led))
        if self.step:
            picture = trick_ended(line.view(played - 1), line.view(played))
        else:
            picture = replace(in_play(line.start), playable=(), lifted=line.plays[:1])
        if not picture.monte_count:
            picture = replace(picture, other_shown=picture.view.out)
        return replace(picture, lines=self._speech.shown(self._words()))

    def _words(self) -> list[Line]:
        line, ink = self._lines[self._side], _INKS[self._side]
        if not self.step:
            return spoken(says.opening(line, self._lines[1 - self._side]), ink)
        rows = [
            Line(
                says.progress(each, self.step),
                _INKS[side] if each is line else Ink.SOFT,
                each is line,
            )
            for side, each in ((self._side, line), (1 - self._side, self._lines[1 - self._side]))
        ]
        if self.step == self._telling:
            return [Line(says.turning_point(line, self._prize), Ink.GOLD, bold=True), *rows]
        return rows

    def commands(self) -> list[Command]:
        more = [Command("m", _("More"), self._speech.turn_page, 9)] if self._speech.is_long else []
        return [
            self.back(),
            *self.stepping_commands(),
            Command("down up tab", _("Other line"), self._switch, 9, cap="↑↓"),
            Command("enter", _("Key trick"), lambda: self.go_to(self._telling), 6),
            self.run_command(),
            *more,
            self.app.names_command(),
        ]

    def draw(self, area: Area) -> None:
        fits = area.width >= _TABLE_WIDTH + _LIST_WIDTH and area.height >= self.last_step + 6
        if not fits or self.app.flows:
            super().draw(area)
            return
        super().draw(area.part(0, 0, area.width - _LIST_WIDTH, area.height))
        side = area.part(area.width - _LIST_WIDTH, 0, _LIST_WIDTH, area.height)
        side.fill(Ink.SHADE)
        self._draw_list(
            side.part(2, (area.height - self.last_step - 4) // 2, _LIST_WIDTH - 4, area.height)
        )

    def _draw_list(self, area: Area) -> None:
        """Both lines side by side. The tricks that the player takes are bright."""
        for y, trick in enumerate(self._lines[0].tricks, 2):
            area.part(0, y, 2).text(str(trick.number), Ink.SOFT, "end")
        for side, line in enumerate(self._lines):
            column, seat = area.part(4 + 13 * side, 0, 12, area.height), line.start.seat
            column.row(0).text(short_name(line.plays[0]), _INKS[side], "centre", bold=True)
            for step, trick in enumerate(line.tricks, 1):
                row, won = column.row(1 + step), trick.winner == seat
                if (side, step) == (self._side, self.step):
                    row.fill(Ink.BUTTON)
                row.part(1, 0, 6).text(
                    short_list((trick.lead, trick.reply)), Ink.TEXT if won else Ink.SOFT, bold=won
                )
                if won and trick.thirds:
                    row.part(8, 0, 3).text(f"+{trick.thirds}", Ink.GOLD, "end", literal=True)
            total = str(line.view().thirds[seat])
            column.part(0, self.last_step + 3, 11).text(total, _INKS[side], "end", bold=True)

    def _switch(self) -> None:
        at_key = self.step == self._telling
        self._side = 1 - self._side
        self.go_to(self._telling if at_key else self.step)


def lines_for(view: View, comparison: Comparison) -> Pair | None:
    """For the background, where importing the coach keeps nobody waiting."""
    from tressette_tui.coach.typical import lines_of

    return lines_of(view, comparison)
