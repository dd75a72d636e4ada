"""The two hands. Neither mirrors: the keys 1 to 0 run from the left in every language."""

from functools import partial

from tressette_tui.engine import Card
from tressette_tui.screens.draw.canvas import Area
from tressette_tui.screens.draw.cards import draw_back, draw_face
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.table.layout import Layout
from tressette_tui.screens.table.picture import CARD_KEYS, Picture, Pointer
from tressette_tui.text.catalogue import _, pgettext
from tressette_tui.text.names import card_name

__all__ = ["CARD_KEYS", "Pointer"]


def draw_hand(layout: Layout, picture: Picture, pointer: Pointer | None, keys: bool) -> None:
    for index, card in enumerate(picture.hand):
        if card is None:
            continue
        place = layout.in_hand(index, len(picture.hand))
        _draw_held(place, card, picture, CARD_KEYS[index] if keys else "")
        if pointer:
            click, hover = partial(pointer.click, card), partial(pointer.hover, card)
            place.on_click(card_name(card), click, hover, ready=bool(picture.playable))


def _draw_held(place: Area, card: Card, picture: Picture, key: str) -> None:
    """`place` has a spare row above the card, to lift it into, and one below for its key."""
    playable, lifted = card in picture.playable, card in picture.lifted
    dimmed = bool(picture.playable) and not playable
    draw_face(place.row(0 if lifted else 1, place.height - 2), card, dimmed, card == picture.better)
    if card == picture.better:
        place.row(place.height - 2 if lifted else 0).text(
            pgettext("tag on a card", "best"), Ink.GOOD, "centre", True
        )
    elif card == picture.new:
        place.row(place.height - 2 if lifted else 0).text(_("new"), Ink.GOLD, "centre")
    ink = Ink.TEXT if playable else Ink.FAINT
    place.row(place.height - 1).text(key, ink, "centre", bold=playable)


def draw_other_hand(layout: Layout, picture: Picture) -> None:
    if not layout.other.height:
        return
    shown, count = picture.other_shown, picture.other_count
    for index, place in enumerate(layout.in_other_hand(len(shown), count)):
        if index < len(shown):
            draw_face(place, shown[index], marked=shown[index] in picture.other_marked)
        elif index < count - picture.other_away:
            draw_back(place)
