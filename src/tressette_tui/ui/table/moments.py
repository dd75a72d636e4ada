"""What the table says of an event: in a pause of its own, and afterwards as a line of news."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tressette_tui.engine import Card, Declaration, View
from tressette_tui.game.seat import Event, Happened, SeatState
from tressette_tui.text import table as says
from tressette_tui.ui.draw.palette import Ink
from tressette_tui.ui.settings import Pace
from tressette_tui.ui.table.picture import Line, Picture, draws_shown, in_play, trick_ended


class Moment(NamedTuple):
    """A pause between two cards, so that what happened can be read."""

    state: SeatState
    seconds: float
    # Made at each drawing, since the language can change. None is the table as in play.
    picture: Callable[[], Picture] | None = None


def moment_for(event: Event, pace: Pace) -> Moment | None:
    before, view = event.before.view, event.after.view
    if event.what is Happened.PLAYED and before.turn != before.seat:
        return Moment(event.before, pace.reply)  # the opponent is seen to think first
    if event.what is Happened.TRICK_TAKEN:
        return Moment(event.after, pace.trick, partial(taken_trick, before, view))
    if event.what is Happened.DREW and view.rules.shown_draws:
        return Moment(event.after, pace.draw, partial(_draws, view))
    if event.declaration:
        return Moment(event.after, pace.declaration, partial(_declaration, view, event.declaration))
    return None


def taken_trick(before: View, after: View) -> Picture:
    """`before` lacks the trick's second card."""
    line = Line(says.trick_taken(after.tricks[-1], after.seat), bold=True)
    return replace(trick_ended(before, after), lines=[line])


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


def with_news(picture: Picture) -> Picture:
    """Repeats what was declared and drawn, for a player who skipped the pause or has none."""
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
    """Whether `seat` has declared since this player's last card. It does at its first turn."""
    cards_played = len(view.tricks) + (view.led is not None and view.leader == view.seat)
    return bool(view.declared[seat]) and cards_played <= (seat > view.seat)
