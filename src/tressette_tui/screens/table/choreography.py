"""The motions that go with each event: which cards fly where, over which picture."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from tressette_tui.engine import View
from tressette_tui.game.seat import Event, SeatState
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

_MONTE = Spot(Zone.MONTE)
_EMPTY = (Slot(), Slot())


def _motion(
    state: SeatState, seconds: float, under: Callable[[], Picture], flights: Sequence[Flight]
) -> Moment:
    return Moment(state, seconds, lambda: replace(under(), flights=flights, playable=()), True)


def dealing(state: SeatState, slide: float) -> Moment:
    """Ten cards each, in turns, from the monte."""
    view = state.view
    count = len(view.hand)
    flights = [
        Flight(card if mine else None, _MONTE, Spot(Zone.HAND, mine, place, count))
        for place, card in enumerate(view.hand)
        for mine in (view.seat == 0, view.seat != 0)
    ]
    empty = replace(in_play(view), hand=(None,) * count, other_away=count, other_shown=())
    return _motion(state, 4 * slide, lambda: empty, _in_turn(flights, 0.14))


def playing(event: Event, slide: float) -> Moment:
    """A card from a hand to the trick."""
    before, view = event.before.view, event.after.view
    card, mine = view.plays[-1], before.turn == view.seat
    source = Spot(Zone.HAND)
    if mine:
        source = Spot(Zone.HAND, True, places(before).index(card), lifted=True)

    def under() -> Picture:
        picture = in_play(view) if view.led else trick_ended(before, view)
        waiting = view if mine else before
        lines = [Line(says.what_to_do(waiting), bold=True)] if view.led or not mine else []
        return replace(picture, slots=in_play(before).slots, lines=lines, counted=before.thirds)

    return _motion(event.after, slide, under, [Flight(card, source, Spot(Zone.TRICK, mine))])


def sweeping(event: Event, slide: float, taken: Callable[[], Picture]) -> Moment:
    """The trick goes to its winner's score."""
    view = event.after.view
    trick = view.tricks[-1]
    score = Spot(Zone.SCORE, trick.winner == view.seat)
    flights = [
        Flight(trick.card_of(seat), Spot(Zone.TRICK, seat == view.seat), score, dimmed=lost)
        for seat, lost in ((1 - trick.winner, True), (trick.winner, False))
    ]
    return _motion(event.after, 1.4 * slide, lambda: replace(taken(), slots=_EMPTY), flights)


def drawing(state: SeatState, slide: float) -> Moment:
    """A card each, the winner's first: from the monte, or from where they lay to be seen."""
    view, drawn = state.view, state.last_drawn
    shown, count = view.rules.shown_draws, len(view.hand)
    flights = []
    for mine in _drawing_order(view):
        place = view.hand.index(drawn) if mine and drawn else count - 1
        card = drawn if mine else view.drawn[1 - view.seat][-1] if shown else None
        source = Spot(Zone.TRICK, mine) if shown else _MONTE
        flights.append(Flight(card, source, Spot(Zone.HAND, mine, place, count)))
    picture = in_play(view)
    picture = replace(
        picture,
        hand=tuple(None if card == drawn else card for card in view.hand),
        other_away=1,
        other_shown=[card for card in picture.other_shown if card not in (f.card for f in flights)],
    )
    if shown:
        return _motion(state, slide, lambda: picture, flights)
    return _motion(state, 1.4 * slide, lambda: picture, _in_turn(flights, 0.7))


def showing_draws(state: SeatState, slide: float, shown: Callable[[], Picture]) -> Moment:
    """Under traditional rules the two drawn cards first go to the middle, face up."""
    view = state.view
    flights = [
        Flight(view.drawn[view.seat if mine else 1 - view.seat][-1], _MONTE, Spot(Zone.TRICK, mine))
        for mine in _drawing_order(view)
    ]
    flights = _in_turn(flights, 0.8)
    return _motion(state, slide, lambda: replace(shown(), slots=_EMPTY), flights)


def celebrating(state: SeatState, slide: float, won: Callable[[], Picture]) -> Moment:
    """The best cards that were taken line up, under a shower of sparks."""
    cards = won().hand
    score = Spot(Zone.SCORE, True)
    flights = [
        Flight(card, score, Spot(Zone.HAND, True, place))
        for place, card in enumerate(cards)
        if card
    ]
    flights = _in_turn(flights, 0.16)
    return _motion(state, 5 * slide, lambda: replace(won(), hand=(None,) * len(cards)), flights)


def _drawing_order(view: View) -> Iterator[bool]:
    """Whether each of the two draws is the player's."""
    return (seat == view.seat for seat in (view.leader, 1 - view.leader))


def _in_turn(flights: Sequence[Flight], share: float) -> list[Flight]:
    """One sets off after another, and each takes that share of the time."""
    step = (1 - share) / max(1, len(flights) - 1)
    return [f._replace(start=i * step, end=i * step + share) for i, f in enumerate(flights)]
