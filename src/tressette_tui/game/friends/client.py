"""A player's end of a friend's table. It reconnects, checks and saves, and then tells the seat."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from tressette_tui.game.actions import Action, Play
from tressette_tui.game.friends.formats import name_of
from tressette_tui.game.friends.people import Score, hello, score_elsewhere
from tressette_tui.game.friends.report import Report
from tressette_tui.game.friends.tickets import Ticket, forget_old_tickets, ticket_for, tickets
from tressette_tui.game.friends.transport import Channel, Transport
from tressette_tui.game.seat import Seat
from tressette_tui.storage import Store
from tressette_tui.wire.friends import Reason, Refused, Request, Side, State, from_server

_FIRST_RETRY, _SLOWEST_RETRY = 0.1, 2.0  # seconds
_WATCHING_RETRY = 5.0  # seconds
_GOODBYE = 2.0  # seconds for the server to confirm that the table is closed
_GONE = (Reason.EXPIRED, Reason.UNKNOWN_TOKEN)


async def take_seat(store: Store, transport: Transport, wanted: Ticket, name: str) -> Ticket:
    """Uses the invitation. The ticket is saved first, so that a kill cannot lose the seat."""
    forget_old_tickets(store)
    ticket = ticket_for(store, wanted.origin, wanted.code, wanted.bot) or wanted
    if ticket.report is None:
        ticket.save(store)
        try:
            await transport.join(ticket.code, name, ticket.secret)
        except Refused as refusal:
            if not refusal.reason.may_pass:
                ticket.delete(store)
            raise
    return ticket


async def ask_for_seat(store: Store, transport: Transport, wanted: Ticket, side: Side) -> int:
    """Asks for a seat back. Call it until it returns 0, and not the number shown to the friend."""
    ticket = ticket_for(store, wanted.origin, wanted.code) or wanted
    if ticket.asked != side:
        replace(ticket, asked=side, seated=False).save(store)
    try:
        return await transport.ask(ticket.code, side, ticket.secret)
    except Refused as refusal:
        if refusal.reason.may_pass:
            raise
        if ticket.report:
            replace(ticket, asked=None).save(store)
        else:
            ticket.delete(store)
        raise


async def watch(
    store: Store, transport: Transport, ticket: Ticket, on_change: Callable[[bool], object]
) -> None:
    """Keeps a ticket up to date while the player is elsewhere.

    `on_change` is told whether the friend has just arrived, or begun to wait for the player.
    """

    def update(sent: State | None) -> None:
        if not store.lock(ticket.key):
            return  # another window is at the table, and keeps it
        news = False
        try:
            for old in tickets(store, ticket.key):
                new = old.told(store, sent) if sent else replace(old, lost=True)
                if new.report and not (old.report and old.report.progress == new.report.progress):
                    arrived = bool(new.report.state) and not (old.report and old.report.state)
                    news = arrived or new.report.wants_player
                    new = replace(new, news=news)
                if new != old:
                    new.save(store)
        finally:
            store.unlock(ticket.key)
        on_change(news)

    while True:
        try:
            async with transport.connect(hello(store, ticket, watching=True)) as channel:
                while True:
                    sent = from_server((await channel.receive()).encode(), State)
                    update(sent)
                    if sent.closed:
                        return
                    await asyncio.sleep(_FIRST_RETRY)
        except Refused as refusal:
            if refusal.reason in _GONE:
                update(None)
            if not refusal.reason.may_pass:
                return
        await asyncio.sleep(_WATCHING_RETRY)


class TableClient:
    """It does nothing until `run` is awaited."""

    def __init__(self, store: Store, transport: Transport, ticket: Ticket) -> None:
        """Holds the ticket until `leave`. Raises `Refused` if another window does."""
        if not store.lock(ticket.key):
            raise Refused(Reason.OTHER_WINDOW)
        self.store, self._transport = store, transport
        self.ticket = next(iter(tickets(store, ticket.key)), ticket)
        self.online = False
        self.closing = False  # this player has ended the game
        self.refused: Reason | None = None  # why the last connection ended
        self.seat: Seat | None = None  # from the first deal on
        self.on_change: Callable[[], object] = lambda: None
        self.request: Request | None = None  # unanswered, and sent again on a new connection
        self._requested, self._changed = asyncio.Event(), asyncio.Event()
        self._elsewhere = score_elsewhere(store, self.ticket)
        self._keep(replace(self.ticket, seated=True, news=False))
        self._announce()

    @property
    def report(self) -> Report | None:
        """The latest, which may be from an earlier run while the client is not `online`."""
        return self.ticket.report

    @property
    def score(self) -> Score:
        """With this friend, at all their tables."""
        return self._elsewhere.plus(self.ticket)

    @property
    def failure(self) -> Reason | None:
        """Why `run` has given up."""
        return None if self.refused and self.refused.may_pass else self.refused

    @property
    def ended(self) -> bool:
        return bool(self.failure or (self.report and self.report.sent.closed))

    async def until(self, condition: Callable[[], object]) -> None:
        while not condition():
            await self._changed.wait()

    async def run(self) -> None:
        """Returns when the table is closed, or with a `failure`."""
        delay = _FIRST_RETRY
        while not self.ended:
            try:
                async with self._transport.connect(hello(self.store, self.ticket)) as channel:
                    await self._follow(channel)
            except Refused as refusal:
                self.refused = refusal.reason
            finally:
                delay = _FIRST_RETRY if self.online else min(2 * delay, _SLOWEST_RETRY)
                self.online = False
                self._announce()
            if not self.ended:
                await asyncio.sleep(delay)

    def leave(self, for_now: bool = False) -> None:
        """`for_now` is when the program stops, rather than the player choosing to leave."""
        gone = self.closing or self.failure in _GONE
        if gone or (self.report and self.report.sent.closed):
            if self.ticket.name is None or self.ticket.bot:
                self.ticket.delete(self.store)
            else:  # it holds the score
                self._keep(replace(self.ticket, lost=gone, seated=False))
        elif not for_now:
            self._keep(replace(self.ticket, seated=False))
        self.store.unlock(self.ticket.key)

    async def close_table(self) -> None:
        """Ends the game for both. If the server cannot be told, it ends for this player."""
        self.closing = True
        self._ask(Request("close"))
        with suppress(TimeoutError):
            async with asyncio.timeout(_GOODBYE):
                await self.until(lambda: self.ended)

    def answer(self, number: int, admit: bool) -> None:
        """Admits or declines whoever asks for the friend's seat with this number."""
        self._ask(Request("admit" if admit else "decline", number))

    def _act(self, action: Action) -> None:
        assert self.report
        sent = self.report.sent
        if self.ticket.surprise and not self.ticket.void:
            self._keep(replace(self.ticket, surprise=None))
        if isinstance(action, Play):
            self._ask(Request("card", sent.deal, action.card, len(sent.plays)))
        else:
            self._ask(Request(name_of(action), sent.deal))

    def _ask(self, request: Request) -> None:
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
                    await channel.send(self.request.message())
                await self._requested.wait()

    def _take(self, text: str) -> None:
        try:
            sent = from_server(text.encode(), State)
        except Refused as refusal:
            if not self.online or refusal.reason in (*_GONE, Reason.GARBLED):
                raise
            if refusal.reason is Reason.CANNOT_SAVE:
                asyncio.get_running_loop().call_later(_SLOWEST_RETRY, self._requested.set)
            elif not self.closing:
                self.request = None
            self._announce()
            return
        last, name = self.report, self.ticket.name
        self._keep(self.ticket.told(self.store, sent, unbroken=self.online))
        if self.ticket.name != name:
            self._elsewhere = score_elsewhere(self.store, self.ticket)
        if self.request and self.report and not self._is_open(self.request, self.report):
            self.request = None
        self.online, self.refused = True, None
        self._announce(dealt=last is None or last.sent.deck_hash != sent.deck_hash)

    def _is_open(self, request: Request, report: Report) -> bool:
        """Whether the request still waits for its answer.

        A concession or a closing does, even if the friend has played a card meanwhile.
        """
        if request.kind == "close":
            return not report.sent.closed
        if request.kind in ("admit", "decline"):
            return request.deal == report.sent.asked
        if report.state is None or request.deal != report.sent.deal:
            return False
        if request.card and request.index != len(report.sent.plays):
            return False
        return (request.card or request.kind) in map(name_of, report.state.actions)

    def _keep(self, ticket: Ticket) -> None:
        self.ticket = ticket
        ticket.save(self.store)

    def _announce(self, dealt: bool = False) -> None:
        if state := self.report and self.report.state:
            state = replace(state, tally=self.score.deals)
            if self.closing or self.failure:
                state = replace(state, allowed=frozenset())
            elif self.request or not self.online:
                state = replace(state, allowed=state.allowed - {Play})
            if self.seat is None:
                self.seat = Seat(self._act, state)
            elif dealt or state != self.seat.state:
                self.seat.receive(state, dealt)
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()
        self.on_change()
