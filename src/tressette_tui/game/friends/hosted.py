"""One table on a server: what its two players may ask, how it is saved, and what each is sent."""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from tressette_tui.engine import Card, IllegalCard, UnknownCard, View, write_record
from tressette_tui.game import table
from tressette_tui.game.actions import Play, Ready
from tressette_tui.game.friends import formats
from tressette_tui.game.friends.formats import ACTIONS, SavedTable
from tressette_tui.game.friends.invitations import WEEK, deck_hash
from tressette_tui.game.game import GUEST, HOST, Game, Move, NotOpen
from tressette_tui.game.seat import SeatState
from tressette_tui.storage import CannotSave, DurableStore
from tressette_tui.storage.rows import Row
from tressette_tui.wire.bots import Message, request_for, to_json
from tressette_tui.wire.friends import Friend, MatchScore, Reason, Refused, Request, State

ROWS = "friend_tables"
_UNREAD = 100  # states kept for a connection that reads slowly


class HostedTable(table.Keeper):
    """A change is on the disk before anybody hears of it, or else it is refused."""

    def __init__(self, row: Row, store: DurableStore, clock: Callable[[], float]) -> None:
        self.row, self.saved = row, SavedTable.from_text(row["game"])
        self.connections: list[Connection] = []
        self._store, self._clock, self._cannot_save = store, clock, False

    @property
    def seat_keys(self) -> tuple[str, str | None]:
        return self.row["host"], self.row["guest"]

    def catch_up(self, row: Row) -> None:
        """Another server on the same folder may have moved on. An older row is from damage."""
        if row["game"] != self.row["game"] and row["changed"] >= self.row["changed"]:
            self.row, self.saved = row, SavedTable.from_text(row["game"])

    def check_in_date(self) -> None:
        if self._clock() >= self.row["changed"] + WEEK:
            raise Refused(Reason.EXPIRED)

    def seat_guest(self, name: str, seat_key: str) -> None:
        terms, names = self.saved.terms, (self.saved.names[HOST], name)
        game = formats.new_game(terms, table.shuffled(terms.rules), secrets.choice((HOST, GUEST)))
        self._commit(replace(self._with(game), names=names), guest=seat_key)

    def take(self, player: int, request: Request) -> bool:
        """Whether the request has changed the table. Raises `Refused`."""
        try:
            for row in self._store.read_rows(ROWS, "WHERE key = ?", self.row["key"]):
                self.catch_up(row)
        except CannotSave:
            raise self._stall() from None
        self.check_in_date()
        if self.saved.closed_by is not None:
            raise Refused(Reason.CLOSED)
        if request.kind == "close":
            self._commit(replace(self.saved, closed_by=player))
            return True
        game, action = self.saved.game, ACTIONS.get(request.kind)
        if (
            game is None
            or request.deal not in (None, game.number)
            or request.index not in (None, len(game.deal.plays))
            or game.record.over != (action == Ready())
        ):
            raise Refused(Reason.STALE)
        if action == Ready() and player in game.who(action):
            return False
        try:
            table.Table(game, self).act(player, action or Play(Card(request.card)))
        except NotOpen:
            raise Refused(Reason.ILLEGAL if action else Reason.NOT_YOUR_TURN) from None
        except (UnknownCard, IllegalCard):
            raise Refused(Reason.ILLEGAL, "that card is not in legal") from None
        return True

    def save(self, game: Game, move: Move) -> None:
        self._commit(self._with(game))

    def answering(self, player: int) -> int:
        """How many of the player's connections answer."""
        return sum(each.answering for each in self.connections if each.player == player)

    def tell(self, *players: int) -> None:
        for each in self.connections:
            if each.player in players:
                each.tell(self.state_for(each.player))

    def state_for(self, player: int) -> State:
        """Until the deal is over, its cards come from the player's own view alone."""
        saved, game, other = self.saved, self.saved.game, 1 - player
        rules, closed = saved.terms.rules, saved.closed_by is not None
        state = game.state_for(player) if game else SeatState(View(player, (), rules=rules), "")
        view, record = state.view, state.record
        fields = request_for(view) | formats.write_terms(saved.terms)
        if record or closed:
            fields["legal"] = ()
        if rules.whole_points:
            results = formats.write_scores(state.match.results if state.match else ())
            fields["match"] = MatchScore(state.player, results)
        taken = (state.taken, state.other_taken)
        if any(taken):
            fields["taken"] = [sorted(map(formats.name_of, actions)) for actions in taken]
        ready = [Ready() in actions and not closed for actions in taken]
        return State(
            **fields,
            deal=game.number if game else 0,
            thirds=record.result.thirds if record else view.thirds,
            last_drawn=next(reversed(game.deal.drawn(view.seat)), None) if game else None,
            deck_hash=deck_hash(game.deal.deck, saved.salt) if game else None,
            salt=saved.salt if record else None,
            record=write_record(record) if record else None,
            tally=state.tally,
            ready=ready[0],
            friend=Friend(saved.names[other], bool(self.answering(other)), ready[1]),
            closed=("you" if saved.closed_by == player else "friend") if closed else None,
            expires=self.row["changed"] + WEEK,
            cannot_save=self._cannot_save,
        )

    def _with(self, game: Game) -> SavedTable:
        same_deal = self.saved.game and self.saved.game.number == game.number
        salt = self.saved.salt if same_deal else secrets.token_hex(16)
        return replace(self.saved, game=game, salt=salt)

    def _commit(self, saved: SavedTable, **columns: str) -> None:
        changes = {"changed": int(self._clock()), "closed": saved.closed_by is not None}
        row = {**self.row, **columns, **changes, "game": saved.to_text()}
        try:
            self._store.save_row(ROWS, row)
        except CannotSave:
            raise self._stall() from None
        self.row, self.saved, self._cannot_save = row, saved, False
        self.tell(HOST, GUEST)

    def _stall(self) -> Refused:
        if not self._cannot_save:
            self._cannot_save = True
            self.tell(HOST, GUEST)
        return Refused(Reason.CANNOT_SAVE)


@dataclass(eq=False)
class Connection:
    """One program's presence at a seat."""

    table: HostedTable
    player: int
    answering: bool = False  # whether its player counts as connected
    unread: asyncio.Queue[str] = field(default_factory=lambda: asyncio.Queue(_UNREAD))

    def send(self, request: Message | bytes) -> bool:
        """Whether it changed the table. The new state, or a refusal, comes through `unread`."""
        try:
            if self.table.take(self.player, Request.read(request, ACTIONS)):
                return True
            self.tell(self.table.state_for(self.player))
        except Refused as refusal:
            self.tell(refusal.message())
        return False

    def tell(self, message: State | Message) -> None:
        if self.unread.full():
            self.unread.get_nowait()  # each state is whole, so a later one makes up for it
        self.unread.put_nowait(to_json(message))

    def mark(self, answering: bool) -> None:
        """Tells the other player, if this changes whether their friend is connected."""
        before = bool(self.table.answering(self.player))
        self.answering = answering
        if before != bool(self.table.answering(self.player)):
            self.table.tell(1 - self.player)
