"""How the table shows an event: in motions and pauses, and afterwards as a line of news."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from tressette_tui.engine import Card, Declaration, View
from tressette_tui.engine.cards import in_order
from tressette_tui.engine.rules import HAND_SIZE
from tressette_tui.game.seat import Event, Happened, SeatState
from tressette_tui.screens.draw.palette import Ink
from tressette_tui.screens.settings import Pace
from tressette_tui.screens.table.picture import (
    Flight,
    Line,
    Picture,
    Slot,
    Spot,
    Zone,
    in_play,
    places,
    trick_ended,
)
from tressette_tui.screens.table.timeline import Moment
from tressette_tui.text import table as says
from tressette_tui.text.catalogue import _
from tressette_tui.text.decided import how_it_ended

_MONTE = Spot(Zone.MONTE)
_EMPTY = (Slot(), Slot())


def moments_for(event: Event, pace: Pace) -> Iterator[Moment]:
    """Those that take no time at this pace are never shown."""
    state, view = event.after, event.after.view
    if event.what is Happened.DEALT and not view.plays:
        flights = [
            Flight(card if mine else None, _MONTE, Spot(Zone.HAND, mine, place))
            for place, card in enumerate(view.hand)
            for mine in (view.seat == 0, view.seat != 0)
        ]
        bare = replace(in_play(view), hand=(None,) * HAND_SIZE, other_count=0, other_shown=())
        yield _motion(state, 4 * pace.slide, lambda: bare, flights, 0.14)
    elif event.what is Happened.PLAYED:
        yield from _playing(event, pace)
    elif event.what is Happened.TRICK_TAKEN:
        yield from _taking(event, pace)
    elif event.what is Happened.DREW:
        yield from _drawing(state, pace)
    elif made := event.declaration:
        yield Moment(state, pace.declaration, partial(_declaration, view, made, event.mine))
    elif event.what is Happened.ENDED and _has_won(state):
        score, best = Spot(Zone.SCORE, True), enumerate(_win(state).hand)
        flights = [Flight(card, score, Spot(Zone.HAND, True, at)) for at, card in best if card]
        yield _motion(state, 5 * pace.slide, lambda: replace(_win(state), hand=()), flights, 0.16)
        yield Moment(state, pace.win, partial(_win, state))


def _motion(
    state: SeatState,
    seconds: float,
    under: Callable[[], Picture],
    flights: Sequence[Flight],
    share: float = 1,
) -> Moment:
    """One card sets off after another, and each takes that share of the time."""
    step = (1 - share) / max(1, len(flights) - 1)
    flights = [f._replace(start=i * step, end=i * step + share) for i, f in enumerate(flights)]
    return Moment(state, seconds, lambda: replace(under(), flights=flights, playable=()), True)


def _playing(event: Event, pace: Pace) -> Iterator[Moment]:
    before, view = event.before.view, event.after.view
    card, mine = view.plays[-1], before.turn == view.seat
    if not mine:
        yield Moment(event.before, pace.reply)  # the opponent is seen to think first

    def under() -> Picture:
        picture = in_play(view) if view.led else trick_ended(before, view)
        waiting = view if mine else before
        lines = [Line(says.what_to_do(waiting), bold=True)] if view.led or not mine else []
        return replace(picture, slots=in_play(before).slots, lines=lines, counted=before.thirds)

    source = Spot(Zone.HAND, mine, places(before).index(card) if mine else view.other_count // 2)
    yield _motion(event.after, pace.slide, under, [Flight(card, source, Spot(Zone.TRICK, mine))])


def _taking(event: Event, pace: Pace) -> Iterator[Moment]:
    """The sweep is part of the pause, and the score waits for it."""
    before, view, sweep = event.before.view, event.after.view, 1.4 * pace.slide

    def taken() -> Picture:
        return replace(taken_trick(before, view), counted=before.thirds if sweep else None)

    trick, score = view.tricks[-1], Spot(Zone.SCORE, view.leader == view.seat)
    flights = [
        Flight(trick.card_of(seat), Spot(Zone.TRICK, seat == view.seat), score, dimmed=lost)
        for seat, lost in ((1 - trick.winner, True), (trick.winner, False))
    ]
    yield Moment(event.after, max(0, pace.trick - sweep), taken)
    yield _motion(event.after, sweep, lambda: replace(taken(), slots=_EMPTY), flights)


def _drawing(state: SeatState, pace: Pace) -> Iterator[Moment]:
    """A card each, the winner's first. Under traditional rules both stop in the middle, face up."""
    view, shown = state.view, state.view.rules.shown_draws
    order = (view.leader == view.seat, view.leader != view.seat)
    cards = {True: state.last_drawn, False: view.drawn[1 - view.seat][-1] if shown else None}
    under = replace(
        in_play(view),
        hand=tuple(None if card == cards[True] else card for card in view.hand),
        playable=(),
        other_count=view.other_count - 1,
        other_shown=[card for card in view.shown(1 - view.seat) if card != cards[False]],
    )

    def face_up() -> Picture:
        told = [says.drew(card, mine) for mine in order if (card := cards[mine])]
        lines = [Line(text, Ink.GOLD, bold=True) for text in told]
        return replace(under, slots=(Slot(cards[False]), Slot(cards[True])), lines=lines)

    if shown:
        flights = [Flight(cards[mine], _MONTE, Spot(Zone.TRICK, mine)) for mine in order]
        yield _motion(state, pace.slide, lambda: replace(face_up(), slots=_EMPTY), flights, 0.8)
        yield Moment(state, max(0, pace.draw - 2 * pace.slide), face_up)
    flights = [
        Flight(
            cards[mine],
            Spot(Zone.TRICK, mine) if shown else _MONTE,
            Spot(Zone.HAND, mine, under.hand.index(None) if mine else HAND_SIZE - 1),
        )
        for mine in order
    ]
    yield _motion(state, 1.4 * pace.slide, lambda: under, flights, 0.7)


def _has_won(state: SeatState) -> bool:
    """The match if it is over, and otherwise the deal."""
    if state.match_outcome:
        return state.match_outcome > 0
    return bool(state.record and state.record.result.winner == state.view.seat)


def _win(state: SeatState) -> Picture:
    """The best of the cards that the player took lie where the hand was."""
    view = state.view
    taken = [card for t in view.tricks if t.winner == view.seat for card in (t.lead, t.reply)]
    best = sorted(taken, key=lambda card: (-card.thirds, -card.strength))[:HAND_SIZE]
    gaps = (None,) * (HAND_SIZE - len(best))
    yours = _("The match is yours.") if state.match_outcome else _("The deal is yours.")
    lines = [Line(yours, bold=True)]
    if state.record and state.record.cut_short:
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


def _declaration(view: View, made: Declaration, mine: bool) -> Picture:
    line = Line(says.declares([made], mine), Ink.GOLD, bold=True)
    picture = replace(in_play(view), playable=(), lines=[line])
    return (
        replace(picture, lifted=made.cards) if mine else replace(picture, other_marked=made.cards)
    )


def with_news(picture: Picture) -> Picture:
    """Repeats what was declared and drawn, for a player who skipped the pause or has none."""
    view, other = picture.view, 1 - picture.view.seat
    told, marked = [], set[Card]()
    if theirs := _just_declared(view, other):
        told.append(says.declares(theirs, mine=False))
        marked.update(*(made.cards for made in theirs))
    if 0 < len(view.tricks) <= len(view.drawn[other]):
        told.append(says.drew(view.drawn[other][-1], mine=False))
        marked.add(view.drawn[other][-1])
    own = []
    if mine := _just_declared(view, view.seat):
        own.append(Line(says.declares(mine, mine=True), Ink.GOLD))
    return replace(
        picture,
        lines=[*picture.lines, *(Line(text, Ink.GOLD) for text in told)],
        asides=[*own, *picture.asides],
        other_marked=[card for card in picture.other_shown if card in marked],
    )


def _just_declared(view: View, seat: int) -> list[Declaration]:
    """What `seat` has declared since this player's last card: at its first turn, or on a draw."""
    cards_played = len(view.tricks) + (view.led is not None and view.leader == view.seat)
    return [
        made for made in view.declarations(seat) if cards_played <= (made.trick or seat > view.seat)
    ]
