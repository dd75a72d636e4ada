"""A bot in a guest's seat. It accepts every rematch, and offers none."""

import asyncio
from collections.abc import Callable

from tressette_tui.ai import Opponent
from tressette_tui.engine import Card
from tressette_tui.game.actions import Ready
from tressette_tui.game.computer import take_turns
from tressette_tui.game.friends.client import TableClient
from tressette_tui.game.friends.report import Report
from tressette_tui.game.seat import SeatState
from tressette_tui.wire.friends import Reason, Refused

PATIENCE = 600.0  # seconds without the server, in mid-game
PATIENCE_AFTER_A_GAME = 5.0  # seconds without the server or the other player


async def play_as_bot(client: TableClient, bot: Opponent, tell: Callable[[Report], object]) -> None:
    """Plays until the table is closed, or the other player has left after a game.

    `tell` gets each finished deal once. Raises `Refused`.
    """

    async def choose(state: SeatState) -> Card:
        return (await asyncio.to_thread(bot, state.view)).card

    following = asyncio.create_task(client.run())
    told = None  # the hash of the last deck that went to `tell`
    known_void = client.ticket.void  # an earlier run has said so, and this one plays on
    try:
        while True:
            if client.seat:
                await take_turns(client.seat, choose)
            if client.ticket.void and not known_void:
                raise Refused(Reason.DECK_CHANGED)
            known_void = client.ticket.void
            if (report := client.report) and report.record and client.seat:
                if told != report.sent.deck_hash and not client.ticket.void:
                    told = report.sent.deck_hash
                    tell(report)
                if not client.request and (report.sent.friend.ready or not report.game_over):
                    client.seat.act(Ready())
            if client.failure:
                raise Refused(client.failure)
            if client.ended or not await _news(client, following):
                return
    finally:
        following.cancel()
        await asyncio.wait([following])


async def _news(client: TableClient, following: asyncio.Task[None]) -> bool:
    """Waits for a change. False if a game is over, and nobody has come back in time."""

    def standing() -> object:
        return client.report, client.online, client.request, client.failure

    report, before = client.report, standing()
    over = report and report.game_over
    patience = None if client.online else PATIENCE
    if report and over and not (client.online and report.sent.friend.connected):
        patience = PATIENCE_AFTER_A_GAME
    news = asyncio.create_task(client.until(lambda: standing() != before))
    try:
        done, _ = await asyncio.wait(
            [news, following], timeout=patience, return_when="FIRST_COMPLETED"
        )
    finally:
        news.cancel()
    for task in done:
        task.result()
    if not (done or over):
        raise Refused(client.refused or Reason.UNREACHABLE)
    return bool(done)
