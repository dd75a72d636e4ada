"""The computer as a player: in a seat, or playing a person's cards to show how it is done."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from tressette_tui import ai
from tressette_tui.engine import Card, Record, View
from tressette_tui.game.seat import Seat


def choose_card(level: str, view: View) -> Card:
    return ai.opponent(ai.opponent_named(level) or ai.DEFAULT_LEVEL)(view).card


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
        if not view.legal:
            await changed.wait()
            continue
        card = await think(partial(choose_card, level, view))
        if (level, view) == (seat.state.opponent, seat.view):
            seat.play(card)


def played_by_master(record: Record) -> Record:
    """The same deck against the same opponent, with the master in the person's seat."""
    opponent, deal = ai.opponent_named(record.opponent) or ai.DEFAULT_LEVEL, record.deal.rewound()
    while not deal.finished:
        level = "master" if deal.turn == (record.seat or 0) else opponent
        deal = deal.play(choose_card(level, deal.view(deal.turn)))
    return replace(record, deal=deal, opponent=opponent, title=None)
