"""A hint on the table: asking the coach for it, and showing the answer."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from tressette_tui.engine import View
from tressette_tui.ui.draw.palette import Ink
from tressette_tui.ui.table.choosing import ChoosingScene
from tressette_tui.ui.table.picture import Line, Picture

if TYPE_CHECKING:
    from tressette_tui.coach.hint import Hint


class OpenHint:
    """From the moment that it is asked for until the position changes."""

    def __init__(self, scene: ChoosingScene, view: View) -> None:
        self._scene, self._view = scene, view
        self.answer: Hint | None = None
        scene.run_worker(self._fetch(), group="hint", exclusive=True)

    def shown_on(self, picture: Picture) -> Picture:
        from tressette_tui.text.coach import hint_lines

        first, *rest = hint_lines(self.answer, self._view)
        lines = [Line(first, Ink.GOLD, bold=True), *(Line(text, Ink.GOLD) for text in rest)]
        return replace(picture, lines=lines)

    async def _fetch(self) -> None:
        scene = self._scene
        await scene.painted()
        self.answer = await scene.app.think(partial(_hint_for, self._view))
        if scene.view_to_play() == self._view:
            scene.choose(self.answer.card)
            scene.redraw()


def _hint_for(view: View) -> "Hint":
    """The coach needs NumPy, so even importing it is left to the background."""
    from tressette_tui.coach.hint import hint

    return hint(view)
