"""The moments that the table stops on between two cards, so that they can be read."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tressette_tui.engine import Deal, Declaration, View
from tressette_tui.engine.rules import DRAWING_TRICKS
from tressette_tui.text import table as says
from tressette_tui.ui.draw.palette import Ink
from tressette_tui.ui.settings import Pace
from tressette_tui.ui.table.picture import Line, Picture, draws_shown, in_play, trick_ended


class Moment(NamedTuple):
    picture: Callable[[], Picture]  # made at each drawing, in the language and names of the time
    seconds: float


def moments(deal: Deal, seat: int, pace: Pace) -> Iterator[Moment]:
    """Those that follow the deal's latest card, or open the deal."""
    view, played = deal.view(seat), len(deal.plays)
    if played and deal.led is None:
        yield Moment(partial(ended_trick, deal, seat), pace.trick)
        if view.rules.shown_draws and len(deal.tricks) <= DRAWING_TRICKS:
            yield Moment(partial(_draws, view), pace.draw)
    if played < 2:
        for made in view.declarations(deal.turn):
            yield Moment(partial(_declaration, view, made), pace.declaration)


def ended_trick(deal: Deal, seat: int) -> Picture:
    picture = trick_ended(deal.rewound(len(deal.plays) - 1).view(seat), deal.view(seat))
    return replace(picture, lines=[Line(says.trick_taken(deal.tricks[-1], seat), bold=True)])


def _draws(view: View) -> Picture:
    order = (view.leader, 1 - view.leader)
    lines = [Line(says.drew(view.drawn[s][-1], s == view.seat), Ink.GOLD, True) for s in order]
    return replace(draws_shown(view), lines=lines)


def _declaration(view: View, made: Declaration) -> Picture:
    mine = view.turn == view.seat
    line = Line(says.declares([made], mine), Ink.GOLD, bold=True)
    picture = replace(in_play(view), playable=(), lines=[line])
    return (
        replace(picture, lifted=made.cards) if mine else replace(picture, other_marked=made.cards)
    )
