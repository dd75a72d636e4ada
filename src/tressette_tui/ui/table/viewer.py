"""Stepping through a deal. A finished one has all its cards face up; an unfinished one does not."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual.timer import Timer

from tressette_tui.engine import Record
from tressette_tui.text import amounts
from tressette_tui.text.catalogue import _
from tressette_tui.text.labels import opponent_name
from tressette_tui.text.names import card_name, short_list
from tressette_tui.text.table import declares
from tressette_tui.ui.draw.palette import Ink
from tressette_tui.ui.footer import Command
from tressette_tui.ui.settings import PACES
from tressette_tui.ui.table.moments import taken_trick
from tressette_tui.ui.table.picture import Line, Picture, in_play
from tressette_tui.ui.table.scene import TableScene

_TITLE_LENGTH = 22


def _silence(played: int) -> list[Line]:
    return []


class Viewer(TableScene):
    def __init__(
        self,
        record: Record,
        played: int | None = None,
        remarks: Callable[[int], list[Line]] = _silence,
        by_master: bool = False,
    ) -> None:
        """`remarks` speak of the position with so many cards played.

        By default a finished deal opens at its start, and an unfinished one where it stops.
        """
        if played is None:
            played = 0 if record.deal.finished else len(record.deal.plays)
        super().__init__()
        self._record, self._seat, self._remarks = record, record.seat or 0, remarks
        self._by_master = by_master
        self._timer: Timer | None = None
        # A finished trick is one step, and the table cleared after it is the next.
        self._steps = [(0, False)]
        for count in range(1, len(record.deal.plays) + 1):
            self._steps += [(count, False)] if count % 2 else [(count, True), (count, False)]
        if record.deal.finished:
            self._steps.pop()
        self._at = max(i for i, (count, _ended) in enumerate(self._steps) if count <= played)

    def on_mount(self) -> None:
        if self._by_master:
            self._toggle_running()

    def on_screen_suspend(self) -> None:
        self._stop()

    def caption(self, narrow: bool) -> str:
        title = self._record.title
        if title:
            return title if len(title) <= _TITLE_LENGTH else title[: _TITLE_LENGTH - 1] + "…"
        return _("The master plays") if self._by_master else _("Replay")

    def picture(self) -> Picture:
        whole, seat = self._record.deal, self._seat
        count, ended = self._steps[self._at]
        deal = whole.rewound(count)
        view = deal.view(seat)
        picture = taken_trick(whole.rewound(count - 1).view(seat), view) if ended else in_play(view)
        lines, remarks = list(picture.lines), [] if ended else self._remarks(count)
        if self._by_master:
            picture = replace(picture, me=opponent_name("master"))
            if ended and deal.tricks[-1].winner == seat:
                worth = amounts.thirds(deal.tricks[-1].thirds)
                lines = [Line(_("The master takes the trick: {thirds}.", thirds=worth), bold=True)]
        if not ended:
            coming = whole.plays[count : count + 1]
            picture = replace(picture, playable=(), lifted=coming)
            lines = remarks or [self._next(count)]
            made = deal.declarations(deal.turn) if count < 2 and not self._by_master else ()
            if made and not remarks:
                lines.append(Line(declares(made, deal.turn == seat), Ink.GOLD))
        if not whole.finished:
            return replace(picture, lines=lines)
        held = whole.rewound(count - ended)
        if held.monte and not remarks and len(lines) == 1:
            lines.append(Line(_("Monte: {cards}", cards=short_list(held.monte)), Ink.SOFT))
        return replace(
            picture,
            lines=lines,
            other_shown=[card for card in held.hand(1 - seat) if card not in deal.plays],
            other_marked=picture.lifted,
            monte_top=held.monte[0] if held.monte else None,
        )

    def commands(self) -> list[Command]:
        app, record, last = self.app, self._record, len(self._steps) - 1
        commands = [
            self.back(),
            Command("left", _("Previous"), partial(self._go, self._at - 1), 8, self._at > 0),
            Command("right", _("Next"), partial(self._go, self._at + 1), 8, self._at < last),
            Command("home", "", partial(self._go, 0)),
            Command("end", "", partial(self._go, last)),
            app.names_command(),
        ]
        if not record.deal.finished:
            play_on = partial(app.to_table, partial(app.sitting.play_on, record))
            return [Command("enter", _("Play on"), play_on, 9), *commands]
        label = _("Stop") if self._timer else _("Run")
        commands.append(Command("space", label, self._toggle_running, 4))
        in_a_review = self._by_master or self._remarks is not _silence
        return commands if in_a_review else commands + app.study_commands(record)

    def _next(self, count: int) -> Line:
        deal = self._record.deal
        if count == len(deal.plays):
            return Line(_("The record stops here."), bold=True)
        if deal.rewound(count).turn == self._seat:
            return Line(_("Next from this hand: {card}.", card=card_name(deal.plays[count])))
        return Line(_("Next from the opponent: {card}.", card=card_name(deal.plays[count])))

    def _go(self, step: int) -> None:
        self._stop()
        self._at = step

    def _toggle_running(self) -> None:
        if self._timer:
            self._stop()
            return
        if self._at == len(self._steps) - 1:
            self._at = 0
        seconds = self.app.settings.pace.trick or PACES["fast"].trick
        self._timer = self.set_interval(seconds, self._tick)

    def _tick(self) -> None:
        self._at = min(self._at + 1, len(self._steps) - 1)
        if self._at == len(self._steps) - 1:
            self._stop()
        self.redraw()

    def _stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None
