"""A table: it holds the game, takes cards from its two seats, saves, and then tells both."""

from collections.abc import Callable
from dataclasses import replace

from tressette_tui.engine import Deal
from tressette_tui.engine.rules import DRAWING_TRICKS
from tressette_tui.game.computer import played_out
from tressette_tui.game.saved_game import SavedGame
from tressette_tui.game.seat import Seat, SeatState


class OutOfTurn(ValueError):
    """A card from the seat that is not to play, or chosen in a position that has passed."""


class Table:
    """The `host` is the person, from whose side the game is stored. The `guest` is the computer.

    They keep their `Seat` objects from deal to deal, while the first lead alternates. Two people
    who each keep their own history use `friends.table`.
    """

    def __init__(
        self, game: SavedGame, tally: tuple[int, int] = (0, 0), help_allowed: bool = False
    ) -> None:
        self.game, self.tally, self._help_allowed = game, tally, help_allowed
        self.on_tally: Callable[[int, int], object] = lambda won, lost: None
        self.host, self.guest = Seat(self, self._state(True)), Seat(self, self._state(False))

    @property
    def deal(self) -> Deal:
        return self.game.deal

    def put(self, game: SavedGame) -> None:
        """Lays another game, or the next deal of this one, on the table."""
        self.game = game
        self._tell(dealt=True)

    def play(self, seat: Seat, card: str, index: int) -> None:
        """If it raises `OutOfTurn`, `UnknownCard` or `IllegalCard`, nothing has changed."""
        if index != len(self.deal.plays) or not seat.state.my_turn:
            raise OutOfTurn("it is not this seat's turn at that card")
        self.game.advance(self.deal.play(card), by_player=seat is self.host)
        self._count_and_tell()

    def undo(self, seat: Seat) -> None:
        """Takes back the seat's last card and what followed, if that is allowed."""
        if seat.state.can_undo:
            earlier = map(self.deal.rewound, reversed(range(len(self.deal.plays))))
            self._assist(next(deal for deal in earlier if deal.turn == seat.view.seat))

    def note_hint(self, seat: Seat) -> None:
        if seat.state.help_allowed and not seat.state.record:
            self._assist(self.deal)

    def finish(self, seat: Seat) -> None:
        if seat.state.can_finish:
            self.play_out()

    def play_out(self) -> None:
        """Plays the rest of the deal for both seats. These cards are marked as nobody's own."""
        self.game.advance(played_out(self.deal), auto_from=len(self.deal.plays))
        self._count_and_tell()

    def concede(self, seat: Seat) -> None:
        """Gives the other seat every third that has not been taken yet."""
        if seat.state.can_concede:
            self.game.advance(self.deal, by_player=seat is self.host, conceded=seat.view.seat)
            self._count_and_tell()

    def _count_and_tell(self) -> None:
        last = self.game.last
        if last.finished and not last.assisted:
            won, lost = self.tally
            self.tally = won + (last.outcome == 1), lost + (last.outcome == -1)
            self.on_tally(*self.tally)
        self._tell()

    def _assist(self, deal: Deal) -> None:
        self.game.advance(deal, by_player=True, assisted=True)
        self._tell()

    def _tell(self, dealt: bool = False) -> None:
        self.host.receive(self._state(True), dealt)
        self.guest.receive(self._state(False), dealt)

    def _state(self, host: bool) -> SeatState:
        deal, last, stored = self.deal, self.game.last, self.game.match
        seat = last.seat if host else 1 - last.seat
        drew = 0 < len(deal.tricks) <= DRAWING_TRICKS
        return SeatState(
            deal.view(seat),
            last.bot,
            last_drawn=deal.drawn(seat)[-1] if drew else None,
            match=stored.match if stored else None,
            player=stored.player ^ (not host) if stored else seat,
            tally=self.tally if host else (self.tally[1], self.tally[0]),
            extra=last.replay,
            daily=last.daily,
            assisted=last.assisted,
            help_allowed=self._help_allowed and host,
            record=replace(last.record, seat=seat) if last.finished else None,
        )
