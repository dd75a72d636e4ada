"""One table on a server: what its two players may ask, how it is saved, and what each is sent."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from tressette_tui.engine import Card, IllegalCard, UnknownCard, View, write_record
from tressette_tui.game import table
from tressette_tui.game.actions import Play, Ready
from tressette_tui.game.friends import formats
from tressette_tui.game.friends.formats import ACTIONS, Ask, Person, SavedTable
from tressette_tui.game.friends.invitations import DAY, LASTS, WEEK, deck_hash, digest
from tressette_tui.game.game import GUEST, HOST, Game, Move, NotOpen
from tressette_tui.game.seat import SeatState
from tressette_tui.storage import CannotSave, DurableStore
from tressette_tui.storage.rows import Row
from tressette_tui.wire.bots import Message, request_for, to_json
from tressette_tui.wire.friends import Friend, Hello, MatchScore, Reason, Refused, Request, State

ROWS = "friend_tables"
MOST_ASKS = 5  # for a table's seats, in a day
_ANSWERS = ("admit", "decline")
_WALKED_AWAY = 3600  # seconds without a move, after which a decided deal is played out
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
        """Takes a row that another server on the same folder has saved.

        One that is older than this table's was restored after damage, and is ignored.
        """
        if row["game"] != self.row["game"] and row["changed"] >= self.row["changed"]:
            self.row, self.saved = row, SavedTable.from_text(row["game"])

    @property
    def expires(self) -> int:
        return int(self.row["changed"]) + (LASTS if self.saved.game else WEEK)

    def check_in_date(self) -> None:
        if self._clock() >= self.expires:
            raise Refused(Reason.EXPIRED)

    def greet(self, player: int, hello: Hello) -> None:
        """Notes who has come. They are let in even if that cannot be saved."""
        saved, changed = self.saved, self.row["changed"]
        if self._clock() >= changed + _WALKED_AWAY and saved.closed_by is None:
            saved = self._settled()
        if hello.player:
            saved = _with_person(saved, player, Person(digest(hello.player), hello.dailies))
        if saved != self.saved:
            with suppress(Refused):
                self._commit(saved, changed=changed)

    def ask_for(self, side: int, seat_key: str) -> int:
        """Notes a request for a taken seat, and returns the number that the other player is shown.

        They get one request at a time.
        """
        asks = self._asks()
        if mine := next((ask for ask in asks if ask.seat_key == seat_key), None):
            if mine.answered:
                raise Refused(Reason.DECLINED)
            return mine.number
        if len(asks) >= MOST_ASKS or self._ask_put_to(1 - side):
            raise Refused(Reason.TOO_MANY)
        ask = Ask(side, seat_key, secrets.choice(range(1000, 10_000)), int(self._clock()))
        self._commit(replace(self.saved, asks=(*asks, ask)), changed=self.row["changed"])
        return ask.number

    def seat_guest(self, name: str, seat_key: str) -> None:
        terms, names = self.saved.terms, (self.saved.names[HOST], name)
        game = formats.new_game(terms, table.shuffled(terms.rules), secrets.choice((HOST, GUEST)))
        self._commit(replace(self._with(game), names=names), guest=seat_key)

    def take(self, sender: "Connection", request: Request) -> bool:
        """Carries out a request, and says whether it changed the table. Raises `Refused`."""
        for row in self._read("WHERE key = ?", self.row["key"]):
            self.catch_up(row)
        self.check_in_date()
        player = sender.player
        if not sender.has_seat:
            raise Refused(Reason.UNKNOWN_TOKEN)
        if self.saved.closed_by is not None:
            raise Refused(Reason.CLOSED)
        if request.kind == "close":
            self._commit(replace(self._settled(), closed_by=player))
            return True
        if request.kind in _ANSWERS:
            self._answer(player, request)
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
        return sum(c.answering for c in self.connections if c.player == player and c.has_seat)

    def tell(self, *players: int) -> None:
        for each in self.connections:
            if not each.has_seat:
                each.tell(Refused(Reason.UNKNOWN_TOKEN).message())
            elif each.player in players:
                each.tell(self.state_for(each.player))

    def state_for(self, player: int) -> State:
        """What a player is sent. Until the deal is over, its cards are from their view alone."""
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
        ready, other_ready = (Ready() in actions and not closed for actions in taken)
        matches, ask = _matches_won(saved), self._ask_put_to(player)
        players = [person.player for person in saved.people if person.player]
        mine, theirs = (saved.people[each].dailies or {} for each in (player, other))
        return State(
            **fields,
            deal=game.number if game else 0,
            thirds=record.result.thirds if record else view.thirds,
            last_drawn=next(reversed(game.deal.drawn(view.seat)), None) if game else None,
            deck_hash=deck_hash(game.deal.deck, saved.salt) if game else None,
            salt=saved.salt if record else None,
            record=write_record(record) if record else None,
            tally=state.tally,
            ready=ready,
            friend=Friend(saved.names[other], bool(self.answering(other)), other_ready),
            closed=("you" if saved.closed_by == player else "friend") if closed else None,
            expires=self.expires,
            cannot_save=self._cannot_save,
            matches=(matches[player], matches[other]) if any(matches) else None,
            pair=digest(" ".join(sorted(players))) if len(players) == 2 else None,
            dailies={day: theirs[day] for day in mine if day in theirs} or None,
            asked=ask.number if ask and not closed else 0,
            dealt_again=saved.dealt_again,
        )

    def _asks(self) -> list[Ask]:
        return [ask for ask in self.saved.asks if self._clock() < ask.time + DAY]

    def _ask_put_to(self, player: int) -> Ask | None:
        """The request for the other seat that this player has yet to answer."""
        return next((ask for ask in self._asks() if ask.side != player and not ask.answered), None)

    def _answer(self, player: int, request: Request) -> None:
        """Admits or declines. The asker may be this same player, so a deal in play is redealt."""
        ask = self._ask_put_to(player)
        if not ask or ask.number != request.deal:
            raise Refused(Reason.STALE)
        asks = [each for each in self._asks() if each != ask]
        if request.kind == "decline" or self._read("WHERE ?1 IN (host, guest)", ask.seat_key):
            self._commit(replace(self.saved, asks=(*asks, ask._replace(answered=True))))
            return
        saved = replace(_with_person(self._settled(), ask.side, Person()), asks=tuple(asks))
        if (game := saved.game) and not game.record.over:
            game = replace(game, deal=table.shuffled(game.terms.rules), log=())
            salt, count = secrets.token_hex(16), saved.dealt_again + 1
            saved = replace(saved, game=game, salt=salt, dealt_again=count)
        if ask.side == HOST:
            self._commit(replace(saved, host_has_no_token=False), host=ask.seat_key)
        else:
            self._commit(saved, guest=ask.seat_key)

    def _settled(self) -> SavedTable:
        """With its deal played out, if that is decided."""
        game = self.saved.game
        if game is None or game.state_for(HOST).decided is None:
            return self.saved
        unsaved = table.Table(game)
        unsaved.play_out()
        return self._with(unsaved.game)

    def _with(self, game: Game) -> SavedTable:
        """With this game on it. A new deal gets a new salt."""
        saved = self.saved
        if saved.game and saved.game.number == game.number:
            return replace(saved, game=game)
        return replace(saved, game=game, salt=secrets.token_hex(16), matches=_matches_won(saved))

    def _read(self, clause: str, value: object) -> list[Row]:
        try:
            return self._store.read_rows(ROWS, clause, value)
        except CannotSave:
            raise self._stall() from None

    def _commit(self, saved: SavedTable, **columns: object) -> None:
        changes = {"changed": int(self._clock()), "closed": saved.closed_by is not None}
        row = {**self.row, **changes, **columns, "game": saved.to_text()}
        try:
            self._store.save_row(ROWS, row)
        except CannotSave:
            raise self._stall() from None
        self.row, self.saved, self._cannot_save = row, saved, False
        self.tell(HOST, GUEST)

    def _stall(self) -> Refused:
        """Tells both players, once, that the table cannot save. Returns the refusal to raise."""
        if not self._cannot_save:
            self._cannot_save = True
            self.tell(HOST, GUEST)
        return Refused(Reason.CANNOT_SAVE)


def _with_person(saved: SavedTable, player: int, person: Person) -> SavedTable:
    host, guest = saved.people
    return replace(saved, people=(host, person) if player == GUEST else (person, guest))


def _matches_won(saved: SavedTable) -> tuple[int, int]:
    """The host's and the guest's, with the match on the table if that is over."""
    outcome = saved.game and saved.game.state_for(HOST).match_outcome
    return saved.matches[HOST] + (outcome == 1), saved.matches[GUEST] + (outcome == -1)


@dataclass(eq=False)
class Connection:
    """One program's presence at a seat."""

    table: HostedTable
    player: int
    seat_key: str
    watching: bool = False
    answering: bool = False  # whether its player counts as connected
    unread: asyncio.Queue[str] = field(default_factory=lambda: asyncio.Queue(_UNREAD))

    @property
    def has_seat(self) -> bool:
        """False once the seat has been given to another device."""
        return self.table.seat_keys[self.player] == self.seat_key

    def send(self, request: Message | bytes) -> bool:
        """Whether it changed the table. The new state, or a refusal, comes through `unread`."""
        try:
            if self.table.take(self, Request.read(request, (*ACTIONS, *_ANSWERS))):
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
        self.answering = answering and not self.watching
        if before != bool(self.table.answering(self.player)):
            self.table.tell(1 - self.player)
