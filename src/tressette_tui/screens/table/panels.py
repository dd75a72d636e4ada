"""What lies around the trick: the monte, the previous trick, the score and the tracker."""

from collections.abc import Sequence

from tressette_tui.screens.draw.canvas import Area, width_of
from tressette_tui.screens.draw.cards import SMALL_CARD, draw_back, draw_face
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.table.layout import SIZES, Layout
from tressette_tui.screens.table.picture import Picture, Score, Tracked
from tressette_tui.text.catalogue import _
from tressette_tui.text.names import rank_letter, suit_name

_SUIT_WIDTH = 8
_TRACKED_INKS = {  # of the letter, and of its ground
    Tracked.OUT: (Ink.GOLD, None),
    Tracked.SHOWN: (Ink.TEXT, Ink.BACK),
    Tracked.HELD: (Ink.PRINT, Ink.PAPER),
    Tracked.PLAYED: (Ink.FAINT, None),
}


def draw_strokes(area: Area, rows: Sequence[str], ink: Ink) -> None:
    """Lines on the felt, which are not text to be read."""
    cells = [[(stroke, ink, Ink.FELT, False) for stroke in row] for row in rows]
    area.blit(cells)


def draw_rule(area: Area, stroke: str, ink: Ink) -> None:
    draw_strokes(area, [stroke * area.width], ink)


def draw_monte(layout: Layout, picture: Picture) -> None:
    stock = layout.stock()
    if stock.height and picture.monte_top:
        draw_face(stock, picture.monte_top)
    elif stock.height and picture.monte_count:
        draw_back(stock)
    label = layout.monte.row(stock.region.bottom - layout.monte.region.y)
    text = _("Monte {count}", count=picture.monte_count)
    label.text(text, align="centre" if stock.height else "start")


def draw_previous(area: Area, picture: Picture) -> None:
    """Two small cards, which lie as they did in the trick. The loser's is dimmed."""
    trick, seat = picture.previous, picture.view.seat
    if trick is None:
        return
    sizes = (s for s in SIZES[-3:-1] if 2 * s.width + 8 < area.width and s.height < area.height)
    width, height = next(sizes, SMALL_CARD)
    area = area.row((area.height - height - 1) // 2, height + 1)
    cards = area.centred(2 * width + 1)
    for x, owner in ((0, 1 - seat), (width + 1, seat)):
        draw_face(cards.part(x, 0, width, height), trick.card_of(owner), owner != trick.winner)
    area.row(height).text(_("Previous trick"), Ink.SOFT, "centre")


def draw_score(area: Area, picture: Picture, roomy: bool) -> None:
    """Each player has two rows, or more where they fit."""
    step = 4 if roomy and area.height >= 9 else 3 if area.height >= 8 else 2
    heading = min(step - 1, 2, area.height - 4)
    area = area.row((area.height - heading - 2 * step + 1) // 2, heading + 2 * step)
    if heading:
        area.text(picture.goal, Ink.SOFT)
    for index, score in enumerate(picture.scores):
        _draw_player(area.row(heading + index * step, step), score, roomy)


def _draw_player(area: Area, score: Score, roomy: bool) -> None:
    ink = Ink.GOLD if score.to_play else Ink.TEXT
    if score.to_play:
        draw_rule(area.part(-2, 0, 1), "◂" if area.rtl else "▸", ink)
    area.part(0, 0, area.width - 3).text(score.name, ink, bold=score.to_play)
    area.text(score.thirds, align="end", bold=True)
    area.row(1).text(score.note, Ink.SOFT)
    if (y := 1 + bool(score.note)) < area.height:
        draw_rule(area.row(y), "─", Ink.FAINT)
        draw_rule(area.part(0, y, round(score.share * area.width)), "━", Ink.GOLD)
    if roomy and y + 2 < area.height and width_of(score.more) <= area.width:
        area.row(y + 1).text(score.more, Ink.SOFT)


def draw_tracker(area: Area, picture: Picture) -> None:
    """A row for each suit and a column for each rank. A card that has been played is a dot."""
    legend = picture.legend
    x = min(_SUIT_WIDTH, area.width + 2 - sum(width_of(word) + 2 for word in legend.values()))
    for where, word in legend.items():
        _draw_mark(area.part(x, 0, width_of(word)), word, where)
        x += width_of(word) + 2
    for y, (suit, cards) in enumerate(picture.tracked.items(), 1):
        area.part(0, y, _SUIT_WIDTH - 1).text(suit_name(suit), Ink.SOFT)
        for index, (card, where) in enumerate(cards.items()):
            mark = "·" if where is Tracked.PLAYED else rank_letter(card.rank)
            _draw_mark(area.part(_SUIT_WIDTH + 2 * index, y, 1), mark, where)


def _draw_mark(area: Area, text: str, where: Tracked) -> None:
    ink, ground = _TRACKED_INKS[where]
    if ground:
        area.fill(ground)
    area.text(text, ink, bold=where is Tracked.SHOWN)
