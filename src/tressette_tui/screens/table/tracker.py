"""Aids to memory: the tracker of each suit's cards, and the list of the tricks taken."""

from tressette_tui.coach.tracker import tracker
from tressette_tui.engine import Card
from tressette_tui.engine.cards import RANKS
from tressette_tui.screens.draw.canvas import Area
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.table.picture import Picture
from tressette_tui.text.catalogue import _
from tressette_tui.text.names import rank_letter, short_name, suit_name

NAME_WIDTH, TRACKER_WIDTH = 7, 28
_PLAYED = "·"
_HELD = (Ink.PRINT, Ink.PAPER)
_SHOWN = (Ink.TEXT, Ink.BACK)
_OUT = (Ink.GOLD, Ink.FELT)
_GONE = (Ink.SOFT, Ink.FELT)
_ENTRY_WIDTH = 11


def draw_tracker(area: Area, picture: Picture, show_known: bool, with_score: bool) -> None:
    """By suit, what is held, what is still out and what has been played.

    The legend goes under the suits in a tall area, and beside them in a flat one.
    """
    view, with_score = picture.view, with_score and not picture.hide_count
    tallies, show_known = tracker(view), show_known and view.monte_count > 0
    tall = area.height > len(tallies) + 1
    area = area.part(area.width - TRACKER_WIDTH, 0, TRACKER_WIDTH, area.height) if tall else area
    for y, tally in enumerate(tallies):
        area.part(0, y, NAME_WIDTH + 1).text(suit_name(tally.suit), Ink.SOFT)
        for index, rank in enumerate(RANKS):
            card = Card(rank + tally.suit)
            mark, inks = rank_letter(rank), _OUT
            if card in tally.played:
                mark, inks = _PLAYED, _GONE
            elif card in tally.held:
                inks = _HELD
            elif show_known and card in tally.shown:
                inks = _SHOWN
            _draw_mark(area.part(NAME_WIDTH + 2 + 2 * index, y, 1), mark, inks)
    out = _("still out")
    if not view.monte_count:
        out = _("in the opponent's hand") if tall else _("theirs")
    legend = [("A", _HELD, _("yours")), (_PLAYED, _GONE, _("played")), ("A", _OUT, out)]
    if show_known and view.rules.shown_draws:
        legend.append(("A", _SHOWN, _("shown")))
    for index, (mark, inks, label) in enumerate(legend):
        if tall:
            x, y = 14 * (index % 2), len(tallies) + (not with_score) + index // 2
            place = area.part(x, y, TRACKER_WIDTH - x)
        else:
            place = area.part(NAME_WIDTH + 2 * len(RANKS) + 3, index)
        _draw_mark(place.part(0, 0, 1), mark, inks)
        place.part(2, 0).text(label, Ink.SOFT)
    if with_score:
        mine, theirs = picture.thirds[view.seat], picture.thirds[1 - view.seat]
        score = _("Thirds: you {mine}, opponent {theirs}", mine=mine, theirs=theirs)
        area.row(area.height - 1).text(score)


def _draw_mark(area: Area, mark: str, inks: tuple[Ink, Ink]) -> None:
    if inks[1] is not Ink.FELT:
        area.fill(inks[1])
    area.text(mark, inks[0], bold=inks is _SHOWN)


def draw_tricks(area: Area, picture: Picture) -> None:
    """Each player's latest tricks: the number, the card led, the reply, and the thirds."""
    if not picture.swept:
        return
    area.text(_("Tricks taken"), Ink.SOFT)
    seat = picture.view.seat
    for x, winner, ink in ((0, seat, Ink.GOLD), (area.width - _ENTRY_WIDTH, 1 - seat, Ink.ALERT)):
        column = area.part(x, 1, _ENTRY_WIDTH, area.height - 1)
        column.text(picture.name(winner), bold=winner == seat)
        won = [entry for entry in enumerate(picture.swept, 1) if entry[1].winner == winner]
        for y, (number, trick) in enumerate(won[1 - column.height :], 1):
            column.part(0, y, 2).text(str(number), Ink.FAINT, "end")
            for at, card in ((3, trick.lead), (6, trick.reply)):
                shade = Ink.TEXT if card == trick.card_of(winner) else Ink.SOFT
                column.part(at, y, 2).text(short_name(card), shade, literal=True)
            if trick.thirds and not picture.hide_count:
                column.part(9, y, 2).text(f"+{trick.thirds}", ink)
