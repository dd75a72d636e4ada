"""The coach's words on the table, a page at a time where they do not all fit."""

import re
from collections.abc import Sequence

from tressette_tui.screens.draw.canvas import Canvas, wrapped
from tressette_tui.screens.draw.cards import CARD_STRIP
from tressette_tui.screens.footer import BUTTON_HEIGHT
from tressette_tui.screens.scene import WIDE, Scene
from tressette_tui.screens.table.layout import lay_out, message_width
from tressette_tui.screens.table.picture import Line

_MORE = " …"
_LEAST_ROWS, _MOST_ROWS = 3, 7


class Speech:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._said: Sequence[Line] = ()
        self._page, self._pages = 0, 1

    @property
    def is_long(self) -> bool:
        """Whether the lines last shown took more than one page."""
        return self._pages > 1

    def turn_page(self) -> None:
        self._page += 1

    def shown(self, lines: Sequence[Line], keep_hand_in_sight: bool = False) -> list[Line]:
        """The current page of these lines, of which the first is a heading. New ones start over.

        With `keep_hand_in_sight`, a page leaves the opponent's cards in sight if it can.
        """
        if self._scene.app.flows:
            self._pages = 1
            return [*lines]  # a browser scrolls them
        if lines != self._said:
            self._said, self._page = lines, 0
        pages = paged(lines, *self._room(keep_hand_in_sight))
        self._pages = len(pages)
        return pages[self._page % len(pages)]

    def _room(self, keep_hand_in_sight: bool) -> tuple[int, int]:
        width, height = self._scene.size
        footer = (2 if width < WIDE.width else 1) * (BUTTON_HEIGHT if self._scene.app.touch else 1)
        felt = Canvas(width, False, self._scene.canvas.mode).grow(max(1, height - 1 - footer))
        layout = lay_out(felt, _MOST_ROWS)
        rows, covered = layout.message.height, max(0, CARD_STRIP.height - layout.other.height)
        if keep_hand_in_sight and rows - covered >= _LEAST_ROWS:
            rows -= covered
        return message_width(felt), rows


def paged(lines: Sequence[Line], width: int, rows: int) -> list[list[Line]]:
    """Breaks only between sentences. A page that is not the last ends in a mark."""

    def fits(page: list[Line]) -> bool:
        return sum(len(wrapped(line.text + _MORE, width)) for line in page) <= rows

    heading, *paragraphs = lines
    pages = [[heading]]
    for paragraph in paragraphs:
        for place, sentence in enumerate(re.split(r"(?<=\.) ", paragraph.text)):
            *above, last = page = pages[-1]
            line = paragraph._replace(text=sentence)
            longer = (
                [*above, last._replace(text=f"{last.text} {sentence}")] if place else [*page, line]
            )
            if fits(longer):
                pages[-1] = longer
            else:
                pages[-1] = [*above, last._replace(text=last.text + _MORE)]
                pages.append([heading, line] if fits([heading, line]) else [line])
    return pages
