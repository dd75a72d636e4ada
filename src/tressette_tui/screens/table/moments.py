"""How the table shows an event: in motions and pauses, and afterwards as a line of news."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from tressette_tui.engine import Card, Declaration, View
from tressette_tui.engine.cards import in_order
from tressette_tui.engine.rules import HAND_SIZE
from tressette_tui.game.seat import Event, Happened, SeatState
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.settings import Pace
from tressette_tui.screens.table import choreography
from tressette_tui.screens.table.picture import Line, Picture, draws_shown, in_play, trick_ended
from tressette_tui.screens.table.timeline import Moment
from tressette_tui.text import table as says
from tressette_tui.text.catalogue import _
from tressette_tui.text.decided import how_it_ended


def moments_for(event: Event, pace: Pace) -> Iterator[Moment]:
    """Those that take no time at this pace are never shown."""
    state, before, view, slide = event.after, event.before.view, event.after.view, pace.slide
    if event.what is Happened.DEALT and not view.plays:
        yield choreography.dealing(state, slide)
    elif event.what is Happened.PLAYED:
        if before.turn != before.seat:
            yield Moment(event.before, pace.reply)  # the opponent is seen to think first
        yield choreography.playing(event, slide)
    elif event.what is Happened.TRICK_TAKEN:
        # The motions are part of the pause, and the score waits for the trick to be swept.
        counted = before.thirds if slide else None

        def taken() -> Picture:
            return replace(taken_trick(before, view), counted=counted)

        yield Moment(state, max(0, pace.trick - 1.4 * slide), taken)
        yield choreography.sweeping(event, slide, taken)
    elif event.what is Happened.DREW:
        if view.rules.shown_draws:
            yield choreography.showing_draws(state, slide, partial(_draws, view))
            yield Moment(state, max(0, pace.draw - 2 * slide), partial(_draws, view))
        yield choreography.drawing(state, slide)
    elif event.declaration:
        yield Moment(state, pace.declaration, partial(_declaration, view, event.declaration))
    elif event.what is Happened.ENDED and _has_won(state):
        yield choreography.celebrating(state, slide, partial(_win, state))
        yield Moment(state, pace.win, partial(_win, state))


def _has_won(state: SeatState) -> bool:
    """The match if it is over, and otherwise the deal."""
    if state.match and state.match.winner is not None:
        return state.match.winner == state.player
    return bool(state.record and state.record.result.winner == state.view.seat)


def _win(state: SeatState) -> Picture:
    """The best of the cards that the player took lie where the hand was."""
    view = state.view
    taken = [card for t in view.tricks if t.winner == view.seat for card in (t.lead, t.reply)]
    best = sorted(taken, key=lambda card: (-card.thirds, -card.strength))[:HAND_SIZE]
    gaps = (None,) * (HAND_SIZE - len(best))
    match_over = state.match and state.match.winner is not None
    lines = [Line(_("The match is yours.") if match_over else _("The deal is yours."), bold=True)]
    if state.record and state.record.conceded is not None:
        lines.append(Line(how_it_ended(state.record), Ink.SOFT))
    return replace(
        in_play(view),
        hand=(*gaps[::2], *in_order(best), *gaps[1::2]),
        playable=(),
        plaque=_("You win!"),
        lines=lines,
    )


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
