"""What was shown just before this position, for a player who skipped the pause or has none."""

from dataclasses import replace

from tressette_tui.engine import Card, View
from tressette_tui.text import table as says
from tressette_tui.ui.draw.palette import Ink
from tressette_tui.ui.table.picture import Line, Picture


def with_news(picture: Picture) -> Picture:
    """The opponent's declarations and latest draw are told and marked, and one's own told."""
    view, other = picture.view, 1 - picture.view.seat
    told, marked = [], set[Card]()
    if _just_declared(view, other):
        told.append(says.declares(view.declarations(other), mine=False))
        marked.update(view.declared[other])
    if 0 < len(view.tricks) <= len(view.drawn[other]):
        told.append(says.drew(view.drawn[other][-1], mine=False))
        marked.add(view.drawn[other][-1])
    own = []
    if _just_declared(view, view.seat):
        own.append(Line(says.declares(view.declarations(view.seat), mine=True), Ink.GOLD))
    return replace(
        picture,
        lines=[*picture.lines, *(Line(text, Ink.GOLD) for text in told)],
        asides=[*own, *picture.asides],
        other_marked=[card for card in picture.other_shown if card in marked],
    )


def _just_declared(view: View, seat: int) -> bool:
    """The player has played no card since. Seat 1 declares after seat 0's first."""
    cards_played = len(view.tricks) + (view.led is not None and view.leader == view.seat)
    return bool(view.declared[seat]) and cards_played <= (seat > view.seat)
