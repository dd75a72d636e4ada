"""A bot in a guest's seat. It accepts every rematch, and offers none."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from tressette_tui.ai import Opponent
from tressette_tui.game.friends.link import Link
from tressette_tui.game.friends.report import Report
from tressette_tui.game.friends.terms import Reason, Refused

PATIENCE = 600.0  # seconds without the server, in mid-game
PATIENCE_AFTER_A_GAME = 5.0  # seconds without the server or the other player


async def play_as_bot(link: Link, choose: Opponent, tell: Callable[[Report], object]) -> None:
    """Until the table is closed, or the other player has left after a game. Raises `Refused`.

    `tell` gets each finished deal once.
    """
    following = asyncio.create_task(link.run())
    playing = asyncio.create_task(_play(link, choose, tell))
    try:
        await asyncio.wait([following, playing], return_when=asyncio.FIRST_COMPLETED)
        if following.done():
            following.result()
        await playing
    finally:
        following.cancel()
        playing.cancel()
        await asyncio.wait([following, playing])
    if link.failure:
        raise Refused(link.failure)


async def _play(link: Link, choose: Opponent, tell: Callable[[Report], object]) -> None:
    told = ""
    while True:
        report = link.report
        if report and report.record and told != report.deck_hash:
            told = report.deck_hash
            tell(report)
        if link.ended:
            return
        if report and link.seat and link.online and not link.request:
            if report.my_turn:
                view = link.seat.view
                choice = await asyncio.to_thread(choose, view)
                if link.seat.view == view:
                    link.seat.play(choice.card)
                continue
            if report.record and (report.friend_ready or not report.game_over):
                link.ask_for_next_deal()
        if not await _wait_for_news(link):
            if report and report.game_over:
                return
            raise Refused(Reason.UNREACHABLE)


async def _wait_for_news(link: Link) -> bool:
    """False if none has come in the time that the bot waits."""
    report, before = link.report, _standing(link)
    patience = None if link.online else PATIENCE
    if report and report.game_over and not (link.online and report.friend_connected):
        patience = PATIENCE_AFTER_A_GAME
    with suppress(TimeoutError):
        async with asyncio.timeout(patience):
            await link.until(lambda: _standing(link) != before)
            return True
    return False


def _standing(link: Link) -> tuple[object, ...]:
    return link.report, link.online, link.request, link.failure
