"""The two hands. Neither mirrors: the keys 1 to 0 run from the left in every language."""

from functools import partial
from itertools import groupby

from tressette_tui.engine.rules import DRAWING_TRICKS, HAND_SIZE
from tressette_tui.screens.draw.canvas import Area, width_of
from tressette_tui.screens.draw.cards import draw_back, draw_face
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.table.layout import Layout
from tressette_tui.screens.table.panels import draw_rule
from tressette_tui.screens.table.picture import Held, Picture, Pointer
from tressette_tui.text.names import card_name, rank_name, suit_name


def draw_hand(layout: Layout, picture: Picture, pointer: Pointer | None) -> None:
    places = [(layout.in_hand(index), held) for index, held in enumerate(picture.held) if held]
    for index, card in enumerate(picture.hand):
        if not (card or picture.plaque):
            gap = layout.in_hand(index).row(layout.held.height // 2 + 1)
            draw_rule(gap.centred(1), "·", Ink.FAINT)
    for place, held in places:
        _draw_held(place, held, keyed=bool(pointer))
        if pointer:
            click, hover = partial(pointer.click, held.card), partial(pointer.hover, held.card)
            place.on_click(card_name(held.card), click, hover)
    for (_y, suit), run in groupby(places, lambda each: (each[0].region.y, each[1].card.suit)):
        areas, cards = zip(*run, strict=True)
        under = areas[0].part(0, areas[0].height - 2, areas[-1].region.right - areas[0].region.x)
        _draw_bracket(under, suit_name(suit), cards[0].dimmed)


def _draw_held(place: Area, held: Held, keyed: bool) -> None:
    height = place.height - 4
    draw_face(place.row(0 if held.lifted else 1, height), held.card, held.dimmed, held.marked)
    tag = place.row(height if held.lifted else 0)
    tag.text(held.tag, Ink.GOLD if held.marked else Ink.SOFT, "centre", held.marked)
    ink = Ink.GOLD if held.marked else Ink.SOFT if held.dimmed else Ink.TEXT
    place.row(height + 1).text(rank_name(held.card.rank), ink, "centre", held.lifted)
    if held.key and keyed:
        key = place.row(height + 3).centred(len(held.key) + 2)
        key.fill(Ink.GOLD)
        key.text(held.key, Ink.PRINT, "centre")


def _draw_bracket(area: Area, name: str, dimmed: bool) -> None:
    """The name of a suit, once, under all of its cards."""
    area.text(name, Ink.SOFT if dimmed else Ink.TEXT, "centre")
    spare = area.width - width_of(name)
    for x, width in ((0, spare // 2 - 1), (area.width - (spare - 1) // 2, (spare - 1) // 2)):
        draw_rule(area.part(x, 0, max(0, width)), "─", Ink.FAINT if dimmed else Ink.SOFT)


def draw_other_hand(layout: Layout, picture: Picture) -> None:
    if not layout.other.height:
        return
    shown, count = picture.other_shown, picture.other_count
    # While the monte lasts, the place of a card that has been played waits for the next one.
    room = HAND_SIZE if len(picture.swept) < DRAWING_TRICKS else count
    for index, place in enumerate(layout.in_other_hand(len(shown), room)[:count]):
        if index < len(shown):
            draw_face(place, shown[index], marked=shown[index] in picture.other_marked)
        else:
            draw_back(place)
