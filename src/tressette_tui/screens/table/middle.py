"""The middle of the table: the monte, the trick before, the piles, and the trick in play."""

from tressette_tui.engine import Suit
from tressette_tui.screens.draw.canvas import Area, width_of
from tressette_tui.screens.draw.cards import CARD_SIZES, SMALL_CARD, draw_back, draw_face
from tressette_tui.screens.draw.palette import SUIT_INKS, Ink
from tressette_tui.screens.table.layout import Layout
from tressette_tui.screens.table.picture import Picture
from tressette_tui.text import amounts
from tressette_tui.text.catalogue import _, ngettext
from tressette_tui.text.names import SUIT_SIGNS


def draw_monte(area: Area, picture: Picture) -> None:
    if area.height == 1:
        area.text(_("Monte: {cards}", cards=amounts.cards(picture.monte_count)), align="centre")
        return
    area.text(_("Monte"), Ink.SOFT, "centre")
    pile = area.row(1, area.height - 1)
    if picture.monte_top:
        draw_face(pile, picture.monte_top)
        return
    if not picture.monte_count:
        pile.text("0", Ink.SOFT, "centre")
        return
    draw_back(pile)
    count = pile.row(pile.height - 1)
    count.fill(Ink.PAPER)
    count.text(str(picture.monte_count), Ink.PRINT, "centre", bold=True)


def draw_previous(layout: Layout, picture: Picture) -> None:
    """Two small cards, which lie as they did in the trick. The loser's is dimmed."""
    area, trick, seat = layout.previous, picture.previous, picture.view.seat
    if trick is None:
        return
    size = next(
        size
        for size in (*CARD_SIZES, SMALL_CARD)
        if size.height <= min(area.height - 2, max(4, layout.card.height - 3))
        and 2 * size.width < area.width
    )
    area.text(_("Previous trick"), Ink.SOFT, "centre")
    cards = area.centred(2 * size.width + 1)
    for x, owner in ((0, 1 - seat), (size.width + 1, seat)):
        draw_face(cards.part(x, 1, *size), trick.card_of(owner), dimmed=owner != trick.winner)
    winner = picture.name(trick.winner)
    gain = f"+{trick.thirds}" if trick.thirds and not picture.hide_count else ""
    line = area.row(size.height + 1).centred(width_of(f"{winner} {gain}".strip()))
    line.part(0, 0, line.width - len(gain)).text(winner, Ink.SOFT)
    line.text(gain, Ink.GOLD, "end", bold=True)


def draw_pile(layout: Layout, picture: Picture, mine: bool, crowded: bool) -> None:
    """The tricks that one player has taken. A flat pile gives way to what needs its room."""
    seat = picture.view.seat if mine else 1 - picture.view.seat
    count, pile = sum(trick.winner == seat for trick in picture.swept), layout.pile(mine)
    if not (count and pile and pile.height and layout.piles):
        return
    area, label = layout.piles[mine], ngettext("{n} trick", "{n} tricks", count)
    if area.height > pile.height:
        draw_back(pile)
        area.row(pile.height).text(label, Ink.SOFT, "centre")
        return
    hand = layout.in_other_hand(len(picture.other_shown), picture.other_count)
    if (mine and crowded) or any(card.region.overlaps(pile.region) for card in hand):
        return
    draw_back(pile)
    if not any(card.region.overlaps(area.region) for card in hand):
        area.part(0, area.height - 1, area.width - pile.width - 1).text(label, Ink.FAINT, "end")


def draw_trick(layout: Layout, picture: Picture) -> None:
    area, size, seat = layout.trick, layout.card, picture.view.seat
    if picture.plaque:
        _draw_plaque(area, picture.plaque)
        return
    for mine, slot in zip((False, True), picture.slots, strict=True):
        name, place = picture.name(seat if mine else 1 - seat), layout.slot(mine)
        width = max(size.width, min(size.width + 3, width_of(name)))
        label = place.part((size.width - width + 1) // 2, -1, width)
        label.text(name, Ink.GOLD if slot.won else Ink.SOFT, "centre", bold=slot.won)
        if slot.card:
            draw_face(place, slot.card, slot.dimmed)
        else:
            place.fill(Ink.SLOT)


def _draw_plaque(area: Area, text: str) -> None:
    tall = area.height > 10
    height = 7 if tall else 3
    plaque = area.row((area.height - height + 1) // 2, height)
    plaque.fill(Ink.GOLD)
    if tall:
        plaque.part(2, 1, plaque.width - 4, height - 2).fill(Ink.PAPER)
        signs = plaque.row(4).centred(4 * len(Suit) - 3)
        for index, suit in enumerate(Suit):
            signs.part(4 * index, 0, 1).text(SUIT_SIGNS[suit], SUIT_INKS[suit])
    plaque.row(1 + tall).text(text, Ink.PRINT, "centre", bold=True)
