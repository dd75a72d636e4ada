"""The computer as a player: in a seat, or finishing a deal that is decided."""

from collections.abc import Awaitable, Callable
from functools import partial

from tressette_tui import ai
from tressette_tui.engine import Card, Deal, View
from tressette_tui.game.seat import Seat


def choose_card(level: str, view: View) -> Card:
    return ai.opponent_in(level)(view).card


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


def played_out(deal: Deal) -> Deal:
    """To its end, by a level that is quick enough to need no waiting."""
    while not deal.finished:
        deal = deal.play(choose_card("heuristic", deal.view(deal.turn)))
    return deal
