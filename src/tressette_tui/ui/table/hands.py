"""The two hands. Neither mirrors: the keys 1 to 0 run from the left in every language."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from tressette_tui.engine import Card
from tressette_tui.engine.rules import HAND_SIZE
from tressette_tui.text.catalogue import _
from tressette_tui.text.names import card_name
from tressette_tui.ui.draw.canvas import Area
from tressette_tui.ui.draw.cards import NAME_WIDTH, draw_back, draw_edge, draw_face
from tressette_tui.ui.draw.palette import Ink
from tressette_tui.ui.table.layout import Layout
from tressette_tui.ui.table.picture import Picture

CARD_KEYS = "1234567890"
_BACK_WIDTH = 3


class Pointer(NamedTuple):
    """What the mouse does to a card of the hand."""

    click: Callable[[Card], object]
    hover: Callable[[Card], object]


def draw_hand(layout: Layout, picture: Picture, pointer: Pointer | None, keys: bool) -> None:
    size, count = layout.card, len(picture.hand)
    across = HAND_SIZE // 2 if layout.narrow else HAND_SIZE
    for index, card in enumerate(picture.hand):
        if card is None:
            continue
        row, column = divmod(index, across)
        # Two rows share their columns, so that a card is always under the same key.
        band = layout.hand.centred(min(count, across) * (size.width + 1) - 1)
        height = size.height + 2
        place = band.part(column * (size.width + 1), row * height, size.width, height)
        _draw_held(place, card, picture, CARD_KEYS[index] if keys else "")
        if pointer:
            click, hover = partial(pointer.click, card), partial(pointer.hover, card)
            place.on_click(card_name(card), click, hover, ready=bool(picture.playable))


def _draw_held(place: Area, card: Card, picture: Picture, key: str) -> None:
    """`place` has a spare row above the card, to lift it into, and one below for its key."""
    playable, lifted = card in picture.playable, card in picture.lifted
    dimmed = bool(picture.playable) and not playable
    draw_face(place.row(0 if lifted else 1, place.height - 2), card, dimmed)
    if card == picture.new:
        place.row(place.height - 2 if lifted else 0).text(_("new"), Ink.GOLD, "centre")
    ink = Ink.TEXT if playable else Ink.FAINT
    place.row(place.height - 1).text(key, ink, "centre", bold=playable)


def draw_other_hand(layout: Layout, picture: Picture) -> None:
    area, shown = layout.other, picture.other_shown
    if not area.height:
        return
    face_width = _BACK_WIDTH if layout.narrow or area.height == 1 else NAME_WIDTH
    widths = [face_width] * len(shown) + [_BACK_WIDTH] * (picture.other_count - len(shown))
    row, x = area.centred(sum(widths) + len(widths) - 1), 0
    for index, width in enumerate(widths):
        place = row.part(x, 0, width, area.height)
        if index < len(shown):
            draw_edge(place, shown[index], shown[index] in picture.other_marked)
        else:
            draw_back(place)
        x += width + 1
