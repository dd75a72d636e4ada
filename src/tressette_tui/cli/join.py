"""`tressette join`: accept a friend's invitation, in person or with a bot."""

import asyncio
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING

from tressette_tui import ai
from tressette_tui.arena.outside import PREFIX, BotError, OutsideBot
from tressette_tui.cli.arguments import BOTS
from tressette_tui.cli.common import CommandError, UsageError
from tressette_tui.cli.play import run_table
from tressette_tui.engine import IllegalCard
from tressette_tui.engine.records.record import plain
from tressette_tui.game import StartOptions
from tressette_tui.game.friends.bot import play_as_bot
from tressette_tui.game.friends.client import TableClient, take_seat
from tressette_tui.game.friends.http import HttpTransport
from tressette_tui.game.friends.invitations import Invitation
from tressette_tui.game.friends.report import Report
from tressette_tui.game.friends.tickets import Ticket
from tressette_tui.storage import Store
from tressette_tui.text import results
from tressette_tui.wire.friends import LONGEST_NAME, Refused

if TYPE_CHECKING:
    from tressette_tui.screens.app import TressetteApp

_PATIENCE = 30.0  # seconds for an outside program's card


def run(args: Namespace) -> int:
    try:
        invitation = Invitation.read(args.invitation)
    except Refused as refusal:
        raise UsageError(f"{args.invitation!r:.60}: {refusal}") from None
    name = args.name
    if args.bot is None:
        return run_table(args, StartOptions(), prepare=partial(_prepare, invitation, name))
    if name is None:
        name = "bot" if args.bot.startswith(PREFIX) else plain(args.bot, LONGEST_NAME)
    try:
        with _bot(args.bot) as choose, closing(Store.open()) as store:
            ticket = Ticket(invitation.code, invitation.origin, bot=args.bot)
            asyncio.run(_seat_bot(store, ticket, name, choose))
    except Refused as refusal:
        raise CommandError(f"{invitation.origin}: {refusal}") from None
    except BotError as error:
        raise CommandError(f"the bot {error}") from None
    except IllegalCard as error:
        raise CommandError(f"the bot played an illegal card: {error}") from None
    return 0


def _prepare(invitation: Invitation, name: str | None, app: "TressetteApp") -> None:
    from tressette_tui.screens.friends.invitation import open_invitation

    app.at_start = partial(open_invitation, app, invitation, name)


@contextmanager
def _bot(name: str) -> Iterator[ai.Opponent]:
    """Made before the invitation is used, so that a mistyped name does not waste it."""
    try:
        bot = OutsideBot(name, _PATIENCE) if name.startswith(PREFIX) else ai.opponent(name)
    except ValueError as error:
        raise UsageError(f"--bot: {error}: choose {BOTS} or exec:COMMAND") from None
    try:
        yield bot
    finally:
        if isinstance(bot, OutsideBot):
            bot.dismiss(by_force=True)


async def _seat_bot(store: Store, wanted: Ticket, name: str, choose: ai.Opponent) -> None:
    transport = HttpTransport(wanted.origin)
    client = TableClient(store, transport, await take_seat(store, transport, wanted, name))
    print("The bot has its seat. Ctrl+C stops it, and the same command brings it back.", flush=True)
    try:
        await play_as_bot(client, choose, _print_result)
    finally:
        client.leave()


def _print_result(report: Report) -> None:
    assert report.state and report.record
    state, result = report.state, report.record.result
    scores, seat = results.scores(result), state.view.seat
    outcome = results.outcome(result, seat).lower()
    line = f"Deal {report.sent.deal}: {outcome}, {scores[seat]}-{scores[1 - seat]}"
    if match := state.match:
        standing = {None: "stands at", state.player: "is won"}.get(match.winner, "is lost")
        mine, theirs = match.points[state.player], match.points[1 - state.player]
        line += f"; the match {standing} {mine}-{theirs}"
    print(f"{line}. The deck matches its hash.", flush=True)
