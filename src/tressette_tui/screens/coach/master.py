"""Watching the master play the person's cards, with the reason for each and both results."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from tressette_tui.engine import Record
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.footer import Command
from tressette_tui.screens.table.picture import Line, Picture
from tressette_tui.screens.table.viewer import Viewer
from tressette_tui.text import amounts
from tressette_tui.text.catalogue import _
from tressette_tui.text.hints import hint_line
from tressette_tui.text.labels import opponent_name

if TYPE_CHECKING:
    from tressette_tui.coach.hint import Hint

_TIME_TO_READ = 5  # in pauses after a trick


class MasterViewer(Viewer):
    def __init__(self, own: Record, replay: Record, hints: Mapping[int, "Hint"]) -> None:
        """`hints` has the reason for each of the master's cards, by its place in the plays."""
        super().__init__(replay)
        self._own, self._hints = own, hints

    def on_mount(self) -> None:
        self.toggle_running()

    @property
    def _hint(self) -> "Hint | None":
        count, taken = self.steps[self.step]
        return None if taken else self._hints.get(count)

    def pauses_here(self) -> float:
        return _TIME_TO_READ if self._hint and len(self._hint.view.legal) > 1 else 1

    def picture(self) -> Picture:
        picture = replace(super().picture(), me=opponent_name("master"))
        view, lines = picture.view, picture.lines
        if hint := self._hint:
            lines = [Line(hint_line(hint), Ink.GOOD)]
        elif self.step == self.last_step:
            result = _(
                "With your cards the master took {thirds}. You took {own}.",
                thirds=amounts.thirds(view.thirds[self.seat]),
                own=self._own.result.thirds[self.seat],
            )
            lines = [
                Line(result, Ink.GOLD, bold=True),
                Line(_("Other cards lead to other draws, so one deal proves little.")),
            ]
        elif self.steps[self.step][1] and view.leader == self.seat:
            worth = amounts.thirds(view.tricks[-1].thirds)
            lines = [Line(_("The master takes the trick: {thirds}.", thirds=worth), bold=True)]
        return replace(picture, title=_("The master plays"), lines=lines)

    def further_commands(self) -> list[Command]:
        return []


def replayed(record: Record) -> tuple[Record, dict[int, "Hint"]]:
    """For the background, where importing the coach keeps nobody waiting."""
    from tressette_tui.coach.hindsight import played_by_master
    from tressette_tui.coach.hint import hint

    replay = played_by_master(record)
    deal, seat = replay.deal, record.seat or 0
    views = ((deal.rewound(count).view(seat), card) for count, card in enumerate(deal.plays))
    return replay, {len(view.plays): hint(view, card) for view, card in views if view.legal}
