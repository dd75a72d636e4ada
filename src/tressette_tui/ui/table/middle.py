"""The middle of the table: the monte, the trick before, and the trick in play."""

from tressette_tui.text import amounts
from tressette_tui.text.catalogue import _
from tressette_tui.text.names import card_name
from tressette_tui.ui.draw.canvas import Area, width_of
from tressette_tui.ui.draw.cards import draw_back, draw_face
from tressette_tui.ui.draw.palette import Ink
from tressette_tui.ui.table.layout import Layout
from tressette_tui.ui.table.picture import Picture


def draw_monte(area: Area, picture: Picture) -> None:
    if area.height == 1:
        area.text(_("Monte: {cards}", cards=amounts.cards(picture.monte_count)))
        return
    area.text(_("Monte"), Ink.SOFT, "centre")
    pile = area.row(1, area.height - 1)
    if picture.monte_top:
        draw_face(pile, picture.monte_top)
        return
    if picture.monte_count:
        draw_back(pile)
    else:
        pile.fill(Ink.SLOT)
    label = pile.row((pile.height - 1) // 2).centred(
        4 + pile.width % 2 - 2 * (picture.monte_count < 10)
    )
    label.fill(Ink.BACK_DARK if picture.monte_count else Ink.SLOT)
    label.text(str(picture.monte_count), align="centre", bold=True)


def draw_previous(area: Area, picture: Picture) -> None:
    trick = picture.previous
    if trick is None:
        return
    area.text(_("Previous trick"), Ink.SOFT)
    for y, seat in ((1, trick.leader), (3, 1 - trick.leader)):
        won = seat == trick.winner
        used = area.row(y).text(picture.name(seat), Ink.SOFT)
        if won:
            area.part(used + 1, y).text(f"+{trick.thirds}", Ink.GOLD, bold=True)
        area.row(y + 1).text(card_name(trick.card_of(seat)), bold=won)


def draw_trick(layout: Layout, picture: Picture) -> None:
    area, size = layout.trick, layout.card
    names = picture.name(1 - picture.view.seat), picture.name(picture.view.seat)
    for x, name, slot in zip((0, area.width - size.width), names, picture.slots, strict=True):
        width = max(size.width, width_of(name))
        label = area.part(x - (width - size.width) // 2, 0, width)
        label.text(name, Ink.GOLD if slot.won else Ink.SOFT, "centre", bold=slot.won)
        place = area.part(x, 1, size.width, size.height)
        if slot.card:
            draw_face(place, slot.card, slot.dimmed)
        else:
            place.fill(Ink.SLOT)
