"""A player's link to a friend's table. It reconnects, checks and saves, and then tells the seat."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from tressette_tui.engine import Card, Fault, IllegalCard
from tressette_tui.game.actions import Action, Concede, Finish, Play
from tressette_tui.game.friends.lines import Channel, Line
from tressette_tui.game.friends.report import Report
from tressette_tui.game.friends.terms import Reason, Refused
from tressette_tui.game.friends.tickets import Ticket, forget_old_tickets, ticket_for, tickets
from tressette_tui.game.seat import Seat
from tressette_tui.storage import Store
from tressette_tui.wire.bots import Message

_FIRST_RETRY, _SLOWEST_RETRY = 0.1, 2.0  # seconds
_PASSING = (Reason.UNREACHABLE, Reason.TOO_MANY)
_FINAL = (Reason.EXPIRED, Reason.UNKNOWN_TOKEN, Reason.DECK_CHANGED)
_GOODBYE = 2.0  # seconds for the server to confirm that the table is closed


async def take_seat(store: Store, line: Line, wanted: Ticket, name: str) -> Ticket:
    """Uses the invitation. The ticket is saved first, so that a kill cannot lose the seat."""
    forget_old_tickets(store)
    ticket = ticket_for(store, wanted.origin, wanted.code, wanted.bot) or wanted
    if ticket.report is None:
        ticket.save(store)
        try:
            await line.join(ticket.code, name, ticket.secret)
        except Refused as refusal:
            if refusal.reason not in _PASSING:
                ticket.delete(store)
            raise
    return ticket


class Link:
    """The `Authority` behind a seat at a friend's table. It does nothing until `run` is awaited."""

    def __init__(self, store: Store, line: Line, ticket: Ticket) -> None:
        """Holds the ticket until `leave`. Raises `Refused` if another window does."""
        if not store.lock(ticket.key):
            raise Refused(Reason.OTHER_WINDOW)
        self._store, self._line = store, line
        self.ticket = next(iter(tickets(store, ticket.key)), ticket)
        self.online = False
        self.closing = False  # this player has ended the game
        self.failure: Reason | None = None  # why `run` has given up
        self.seat: Seat | None = None  # from the first deal on
        self.on_change: Callable[[], object] = lambda: None
        self.request: Message | None = None  # unanswered, and sent again on a new connection
        self._finishing = False
        self._requested, self._changed = asyncio.Event(), asyncio.Event()
        self._keep(replace(self.ticket, seated=True))
        self._tell_seat(dealt=True)

    @property
    def report(self) -> Report | None:
        """The latest, which may be from an earlier run while the link is not `online`."""
        return self.ticket.report

    @property
    def ended(self) -> bool:
        return bool(self.failure or (self.report and self.report.closed))

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self._changed.wait()

    async def run(self) -> None:
        """Returns when the table is closed, or with a `failure`."""
        delay = _FIRST_RETRY
        while not self.ended:
            try:
                async with self._line.connect(self.ticket.secret) as channel:
                    await self._follow(channel)
            except Refused as refusal:
                if refusal.reason not in _PASSING:
                    self.failure = refusal.reason
            finally:
                delay = _FIRST_RETRY if self.online else min(2 * delay, _SLOWEST_RETRY)
                self.online = False
                self._announce()
            if not self.ended:
                await asyncio.sleep(delay)

    def leave(self, for_now: bool = False) -> None:
        """`for_now` is when the program stops, rather than the player choosing to leave."""
        if self.closing or self.failure in _FINAL or (self.report and self.report.closed):
            self.ticket.delete(self._store)
        elif not for_now:
            self._keep(replace(self.ticket, seated=False))
        self._store.unlock(self.ticket.key)

    async def close_table(self) -> None:
        """Ends the game for both. If the server cannot be told, it ends for this player."""
        self.closing = True
        self._ask({"close": True})
        with suppress(TimeoutError):
            async with asyncio.timeout(_GOODBYE):
                await self.until(lambda: self.ended)

    def ask_for_next_deal(self) -> None:
        """The match's next deal, or a rematch. It comes when both players have asked."""
        if self.report and self.report.record and not self.report.ready:
            self._keep(replace(self.ticket, asked_for_more=True))
            self._ask({"ready": self.report.number})

    # What a `Seat` asks

    def _act(self, action: Action) -> None:
        assert self.seat
        if isinstance(action, Play):
            self.play(self.seat, action.card, len(self.seat.view.plays))
        elif isinstance(action, Concede):
            self.concede(self.seat)
        elif isinstance(action, Finish):
            self.finish(self.seat)
        else:
            self.ask_for_next_deal()

    def play(self, seat: Seat, card: str, index: int) -> None:
        view, card = seat.view, Card(card)
        if card not in view.legal:
            following = card in view.hand and view.legal
            raise IllegalCard(card, Fault.MUST_FOLLOW if following else Fault.NOT_HELD, view.legal)
        if self.report and not self.request:
            self._ask({"card": card, "index": index, "deal": self.report.number})

    def concede(self, seat: Seat) -> None:
        if self.report and not self.report.record:
            self._ask({"concede": self.report.number})

    def finish(self, seat: Seat) -> None:
        """Plays this seat's last cards, when no choice among them can change the score."""
        self._finishing = seat.state.can_finish
        self._play_if_finishing()

    def undo(self, seat: Seat) -> None:
        """Between people there is none."""

    def note_hint(self, seat: Seat) -> None:
        """Between people there are none."""

    def _play_if_finishing(self) -> None:
        if self._finishing and self.seat and self.report and self.report.my_turn:
            self.seat.play(self.seat.view.legal[-1])

    def _ask(self, request: Message) -> None:
        self.request = request
        self._requested.set()
        self._announce()

    async def _follow(self, channel: Channel) -> None:
        self._take(await channel.receive())
        sender = asyncio.create_task(self._keep_sending(channel))
        try:
            while not self.ended:
                self._take(await channel.receive())
                await asyncio.sleep(0)  # a server that never pauses must not freeze the screen
        finally:
            sender.cancel()

    async def _keep_sending(self, channel: Channel) -> None:
        with suppress(Refused):  # the receiving side finds out too
            while True:
                self._requested.clear()
                if self.request:
                    await channel.send(self.request)
                await self._requested.wait()

    def _take(self, text: str) -> None:
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            raise Refused(Reason.GARBLED) from None
        if not isinstance(message, dict):
            raise Refused(Reason.GARBLED)
        if "error" in message:
            refusal = Refused.read(message)
            if not self.online or refusal.reason in _FINAL:
                raise refusal
            self.request = None
        else:
            last, report = self.report, Report.read(message)
            self._keep(self.ticket.shown(report))
            if self._settles_request(last, report):
                self.request = None
            self.online = True
            self._tell_seat(dealt=last is None or last.deck_hash != report.deck_hash)
            self._finishing &= not report.record
            self._play_if_finishing()
        self._announce()

    def _settles_request(self, last: Report | None, report: Report) -> bool:
        """A concession or a closing still stands if the friend has played a card meanwhile."""
        if "close" in (self.request or {}):
            return report.closed
        if "concede" in (self.request or {}):
            return bool(report.record)
        return last is not None and last.progress != report.progress

    def _keep(self, ticket: Ticket) -> None:
        self.ticket = ticket
        ticket.save(self._store)

    def _tell_seat(self, dealt: bool) -> None:
        if state := self.report and self.report.state:
            if self.seat is None:
                self.seat = Seat(self._act, state)
            elif dealt or state != self.seat.state:
                self.seat.receive(state, dealt)

    def _announce(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()
        self.on_change()
