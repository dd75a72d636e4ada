"""A program in a seat: the computer, an exercise's defender, or a bot at a friend's table."""

from collections.abc import Awaitable, Callable
from functools import partial

from tressette_tui import ai
from tressette_tui.engine import Card, View
from tressette_tui.game.actions import Call, Play
from tressette_tui.game.seat import Seat, SeatState

Choose = Callable[[SeatState], Awaitable[Card]]


def choose_card(level: str, view: View) -> Card:
    return ai.opponent_in(level)(view).card


async def take_turns(seat: Seat, choose: Choose) -> None:
    """Plays for as long as the seat may. A card is chosen again if the game moves meanwhile."""
    while (asked := seat.state).can_play:
        if asked.wins_by_calling:
            seat.act(Call())
            return
        card = await choose(asked)
        if (asked.opponent, asked.view) == (seat.state.opponent, seat.view):
            seat.act(Play(card))


async def play_as_computer(
    seat: Seat, think: Callable[[Callable[[], Card]], Awaitable[Card]]
) -> None:
    """Plays each of the seat's turns until cancelled. `think` does the work off the event loop."""
    import asyncio  # `--plain` starts without it

    def choose(state: SeatState) -> Awaitable[Card]:
        return think(partial(choose_card, state.opponent, state.view))

    changed = asyncio.Event()
    seat.on_change = changed.set
    while True:
        await take_turns(seat, choose)
        changed.clear()
        await changed.wait()
