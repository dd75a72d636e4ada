"""Stepping through a deal. Its hidden cards are face up only if it is over."""

from dataclasses import replace
from functools import partial

from tressette_tui.engine import Record
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.footer import Command
from tressette_tui.screens.table.moments import taken_trick
from tressette_tui.screens.table.picture import Line, Picture, in_play
from tressette_tui.screens.table.stepping import SteppingScene
from tressette_tui.text.catalogue import _
from tressette_tui.text.decided import how_it_ended
from tressette_tui.text.labels import against
from tressette_tui.text.names import card_name, short_list
from tressette_tui.text.table import declares


class Viewer(SteppingScene):
    def __init__(self, record: Record) -> None:
        """A deal that is over opens at its start, and an unfinished one where it stops."""
        self.record, self.seat = record, record.seat or 0
        # Each step is a number of cards played, and whether a finished trick still lies there.
        self.steps = [(0, False)]
        for count in range(1, len(record.deal.plays) + 1):
            self.steps += [(count, False)] if count % 2 else [(count, True), (count, False)]
        if record.deal.finished:
            self.steps.pop()
        last = len(self.steps) - 1
        super().__init__(last, 0 if record.over else last)

    def picture(self) -> Picture:
        with against(self.record.opponent) as name:
            return replace(self._at_step(), opponent=name)

    def _at_step(self) -> Picture:
        whole, seat = self.record.deal, self.seat
        count, taken = self.steps[self.step]
        deal = whole.rewound(count)
        view = deal.view(seat)
        if taken:
            picture = taken_trick(whole.rewound(count - 1).view(seat), view)
        else:
            lines = [self._next(count)]
            for by in (deal.turn, 1 - deal.turn):
                if made := [each for who, each in view.just_declared if who == by]:
                    lines.append(Line(declares(made, by == seat), Ink.GOLD))
            coming = whole.plays[count : count + 1]
            picture = replace(in_play(view), playable=(), lifted=coming, lines=lines)
        picture = replace(picture, title=self.record.title or _("Replay"))
        if not self.record.over:
            return picture
        held, lines = whole.rewound(count - taken), list(picture.lines)
        if held.monte and len(lines) == 1:
            lines.append(Line(_("Monte: {cards}", cards=short_list(held.monte)), Ink.SOFT))
        elif count == self.record.auto_from and not taken:
            lines.append(Line(how_it_ended(self.record), Ink.SOFT))
        return replace(
            picture,
            lines=lines,
            other_shown=[card for card in held.hand(1 - seat) if card not in deal.plays],
            other_marked=picture.lifted,
            monte_top=held.monte[0] if held.monte else None,
        )

    def commands(self) -> list[Command]:
        app, record = self.app, self.record
        commands = [self.back(), *self.stepping_commands(), app.names_command()]
        if not record.over:
            play_on = partial(app.to_table, partial(app.sitting.play_on, record))
            return [Command("enter", _("Play on"), play_on, 9), *commands]
        return [*commands, self.run_command(), *self.further_commands()]

    def further_commands(self) -> list[Command]:
        return self.app.study_commands(self.record)

    def _next(self, count: int) -> Line:
        deal = self.record.deal
        if count == len(deal.plays):
            over = self.record.cut_short
            return Line(
                how_it_ended(self.record) if over else _("The record stops here."), bold=True
            )
        if deal.rewound(count).turn == self.seat:
            return Line(_("Next from this hand: {card}.", card=card_name(deal.plays[count])))
        return Line(_("Next from the other hand: {card}.", card=card_name(deal.plays[count])))
