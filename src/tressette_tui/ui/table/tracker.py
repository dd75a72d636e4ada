"""The card tracker: by suit, what is held, what is still out and what has been played."""

from tressette_tui.coach.tracker import tracker
from tressette_tui.engine import Card, View
from tressette_tui.engine.cards import RANKS
from tressette_tui.text.catalogue import _
from tressette_tui.text.names import rank_letter, suit_name
from tressette_tui.ui.draw.canvas import Area
from tressette_tui.ui.draw.cards import NAME_WIDTH
from tressette_tui.ui.draw.palette import Ink

_TALL_WIDTH = 28
_PLAYED = "·"
_HELD = (Ink.PRINT, Ink.PAPER)
_SHOWN = (Ink.TEXT, Ink.BACK)
_OUT = (Ink.GOLD, Ink.FELT)
_GONE = (Ink.SOFT, Ink.FELT)


def draw_tracker(area: Area, view: View, show_known: bool) -> None:
    """The legend goes under the suits in a tall area, and beside them in a flat one."""
    tallies = tracker(view)
    tall = area.height > len(tallies) + 1
    area = area.part(area.width - _TALL_WIDTH, 0, _TALL_WIDTH, area.height) if tall else area
    for y, tally in enumerate(tallies):
        area.part(0, y, NAME_WIDTH).text(suit_name(tally.suit), Ink.SOFT)
        for index, rank in enumerate(RANKS):
            card = Card(rank + tally.suit)
            mark, inks = rank_letter(rank), _OUT
            if card in tally.played:
                mark, inks = _PLAYED, _GONE
            elif card in tally.held:
                inks = _HELD
            elif show_known and card in tally.shown:
                inks = _SHOWN
            _draw_mark(area.part(NAME_WIDTH + 1 + 2 * index, y, 1), mark, inks)
    legend = [("A", _HELD, _("yours")), ("A", _OUT, _("still out")), (_PLAYED, _GONE, _("played"))]
    if show_known and view.rules.shown_draws:
        legend.append(("A", _SHOWN, _("shown")))
    for index, (mark, inks, label) in enumerate(legend):
        if tall:
            place = area.part(14 * (index % 2), len(tallies) + index // 2, 13)
        else:
            place = area.part(NAME_WIDTH + 2 * len(RANKS) + 3, index)
        _draw_mark(place.part(0, 0, 1), mark, inks)
        place.part(2, 0).text(label, Ink.SOFT)
    mine, theirs = view.thirds[view.seat], view.thirds[1 - view.seat]
    score = _("Thirds: you {mine}, opponent {theirs}", mine=mine, theirs=theirs)
    area.row(area.height - 1).text(score)


def _draw_mark(area: Area, mark: str, inks: tuple[Ink, Ink]) -> None:
    area.fill(inks[1])
    area.text(mark, inks[0], bold=inks is _SHOWN)
