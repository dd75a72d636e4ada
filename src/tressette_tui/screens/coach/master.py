"""Watching the master play the person's cards, with the reason for each and both results."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from tressette_tui.engine import Record
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.footer import Command
from tressette_tui.screens.table.hints import spoken
from tressette_tui.screens.table.picture import Line, Picture
from tressette_tui.screens.table.speech import Speech
from tressette_tui.screens.table.viewer import Viewer
from tressette_tui.text import amounts
from tressette_tui.text import coach as says
from tressette_tui.text.catalogue import _
from tressette_tui.text.labels import opponent_name

if TYPE_CHECKING:
    from tressette_tui.coach.hint import Hint

_READING = 5  # pauses


class MasterViewer(Viewer):
    def __init__(self, own: Record, replay: Record, hints: Mapping[int, "Hint"]) -> None:
        """`hints` has the reason for each of the master's cards, by its place in the plays."""
        super().__init__(replay)
        self._own, self._hints, self._speech = own, hints, Speech(self)

    def on_mount(self) -> None:
        self.toggle_running()

    @property
    def _hint(self) -> "Hint | None":
        count, taken = self.steps[self.step]
        return None if taken else self._hints.get(count)

    def pauses_here(self) -> float:
        return _READING if self._hint and self._hint.reasons else 1

    def caption(self, narrow: bool) -> str:
        return _("The master plays")

    def picture(self) -> Picture:
        picture = replace(super().picture(), me=opponent_name("master"))
        view, lines = picture.view, picture.lines
        if hint := self._hint:
            lines = spoken(says.best_card_lines(hint), Ink.GOOD)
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
        return replace(picture, lines=self._speech.shown(lines))

    def further_commands(self) -> list[Command]:
        return [Command("m", _("More"), self._read_on, 9)] if self._speech.is_long else []

    def _read_on(self) -> None:
        self.go_to(self.step)
        self._speech.turn_page()


def replayed(record: Record) -> tuple[Record, dict[int, "Hint"]]:
    """For the background, where importing the coach keeps nobody waiting."""
    from tressette_tui.coach.hindsight import played_by_master
    from tressette_tui.coach.hint import hint

    replay = played_by_master(record)
    turns = (replay.deal.rewound(count) for count in range(len(replay.deal.plays)))
    seat = record.seat or 0
    return replay, {len(deal.plays): hint(deal.view(seat)) for deal in turns if deal.turn == seat}
