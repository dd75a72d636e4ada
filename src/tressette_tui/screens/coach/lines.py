"""Two lines of play on the table, trick by trick: from the better card, and from the worse."""

from dataclasses import replace

from tressette_tui.coach import lines as play
from tressette_tui.coach.reasons import Comparison
from tressette_tui.engine import View
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.footer import Command
from tressette_tui.screens.table.picture import Line, Picture, in_play, trick_ended
from tressette_tui.screens.table.stepping import SteppingScene
from tressette_tui.text import amounts
from tressette_tui.text import coach as says
from tressette_tui.text.catalogue import _
from tressette_tui.text.phrases import the_card

Pair = tuple[play.Line, play.Line]  # from the better card, and from the worse

_INKS = (Ink.GOOD, Ink.ALERT)
_TIME_TO_READ = 4  # in pauses after a trick


class LinesScreen(SteppingScene):
    """Step 0 is the position, and each further step a finished trick."""

    def __init__(self, comparison: Comparison, lines: Pair) -> None:
        super().__init__(last_step=len(lines[0].tricks))
        assert comparison.cause
        self._lines, self._prize = lines, play.parting(*lines, comparison.cause)
        self._side = 1  # first the card that was asked about

    @property
    def _key_step(self) -> int:
        """The step at which the line on the table settles the prize."""
        line = self._lines[self._side]
        return 1 + [*line.tricks].index(line.deciding(self._prize) or line.tricks[-1])

    def pauses_here(self) -> float:
        return _TIME_TO_READ if self.step in (0, self._key_step) else 1.5

    def picture(self) -> Picture:
        line = self._lines[self._side]
        played = max(0, 2 * self.step - bool(line.start.led))
        if self.step:
            picture = trick_ended(line.view(played - 1), line.view(played))
        else:
            picture = replace(in_play(line.start), playable=(), lifted=line.plays[:1])
        if not picture.monte_count:
            picture = replace(picture, other_shown=picture.view.out)
        title = _("One typical way") if line.draws else _("Best play")
        return replace(picture, title=title, lines=self._words())

    def _words(self) -> list[Line]:
        line = self._lines[self._side]
        total = amounts.thirds(line.view().thirds[line.start.seat])
        heading = _("With {card}: {thirds} in the end.", card=the_card(line.plays[0]), thirds=total)
        words = [Line(heading, _INKS[self._side], bold=True)]
        prize = says.prize_name(self._prize)
        if self.step == self._key_step and line.fates()[self._prize]:
            words.append(Line(_("Here you get {prize}.", prize=prize), Ink.GOLD))
        elif self.step == self._key_step:
            words.append(Line(_("Here you lose {prize}.", prize=prize), Ink.GOLD))
        elif line.draws and not self.step:
            words.append(Line(_("The coach has imagined the hidden cards."), Ink.SOFT))
        return words

    def commands(self) -> list[Command]:
        return [
            self.back(),
            *self.stepping_commands(),
            Command("down up tab", _("Other line"), self._switch, 9, cap="↑↓"),
            Command("enter", _("Key trick"), lambda: self.go_to(self._key_step), 6),
            self.run_command(),
            self.app.names_command(),
        ]

    def _switch(self) -> None:
        at_key = self.step == self._key_step
        self._side = 1 - self._side
        self.go_to(self._key_step if at_key else self.step)


def lines_for(view: View, comparison: Comparison) -> Pair | None:
    """For the background, where importing the coach keeps nobody waiting."""
    from tressette_tui.coach.typical import lines_of

    return lines_of(view, comparison)
