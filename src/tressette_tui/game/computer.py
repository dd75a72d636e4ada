"""The computer as a player: in a seat, or playing a person's cards to show how it is done."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from tressette_tui import ai
from tressette_tui.engine import Card, Deal, View
from tressette_tui.game.seat import Seat


def choose_card(level: str, view: View) -> Card:
    try:
        opponent = ai.opponent(level)
    except ValueError:  # a name from a record, or from a later release
        opponent = ai.opponent(ai.opponent_named(level) or ai.DEFAULT_LEVEL)
    return opponent(view).card


async def play_as_computer(
    seat: Seat, think: Callable[[Callable[[], Card]], Awaitable[Card]]
) -> None:
    """Plays each of the seat's turns until cancelled. `think` does the work off the event loop."""
    import asyncio

    changed = asyncio.Event()
    seat.on_change = changed.set
    while True:
        changed.clear()
        level, view = seat.state.opponent, seat.view
        if not seat.state.my_turn:
            await changed.wait()
            continue
        card = await think(partial(choose_card, level, view))
        if seat.state.my_turn and (level, view) == (seat.state.opponent, seat.view):
            seat.play(card)


def played_out(deal: Deal, levels: Sequence[str] = ("heuristic", "heuristic")) -> Deal:
    """To its end, with a level for each seat. The default is quick enough to need no waiting."""
    while not deal.finished:
        deal = deal.play(choose_card(levels[deal.turn], deal.view(deal.turn)))
    return deal
