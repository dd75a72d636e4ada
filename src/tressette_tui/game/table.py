"""The table, through which every action goes: it asks the game, saves, and then tells the seats.

Playing alone, with a friend and in an exercise differ only in its two arguments.
"""

from functools import partial
from random import SystemRandom

from tressette_tui.engine import DECK, Deal, Rules
from tressette_tui.game.actions import Action, Call, Finish, Play, Ready
from tressette_tui.game.computer import choose_card
from tressette_tui.game.game import GUEST, HOST, Game, Move, Terms
from tressette_tui.game.seat import Seat, SeatState


class Keeper:
    """Where a table's game is kept. This one keeps it nowhere."""

    def save(self, game: Game, move: Move) -> None:
        """`move` has led to `game`. If this raises, the table stays as it was."""

    def describe(self, state: SeatState, player: int) -> SeatState:
        """Adds what only the keeper knows, such as the opponent's name."""
        return state


class Table:
    """`host` and `guest` are the players' seats, which they keep from deal to deal."""

    def __init__(self, game: Game, keeper: Keeper | None = None) -> None:
        self.game, self._keeper = game, keeper or Keeper()
        self.host, self.guest = (
            Seat(partial(self.act, player), self._state(player)) for player in (HOST, GUEST)
        )

    @classmethod
    def for_exercise(cls, deal: Deal) -> "Table":
        """The host is to play. Only cards are allowed, and nothing is saved."""
        return cls(Game(Terms(deal.rules), deal, leader=deal.turn))

    @property
    def deal(self) -> Deal:
        return self.game.deal

    def act(self, player: int, action: Action) -> None:
        """If the game refuses the action or the keeper cannot save it, nothing has changed."""
        self._go_on(self.game.after(player, action), Move(player, action))

    def play_out(self) -> None:
        """Finishes the deal for a host who walks away from it, even at its last card."""
        move = Move(HOST, Finish())
        self._go_on(self.game.replayed(move), move)

    def put(self, game: Game, keeper: Keeper) -> None:
        """Lays another game on the table, before the same players."""
        self.game, self._keeper = game, keeper
        self._tell(dealt=True)

    def _go_on(self, game: Game, move: Move) -> None:
        """Adds what follows from the move by itself, then saves and tells the seats."""
        while move.action == Finish() and not game.record.over:
            player = game.player_in(game.deal.turn)
            state = game.state_for(player)
            card = choose_card("heuristic", state.view)  # quick enough to need no waiting
            game = game.replayed(Move(player, Call() if state.wins_by_calling else Play(card)))
        both_ready = len(game.who(Ready())) == 2
        if both_ready:
            game = game.next_deal(shuffled(game.terms.rules))
        self._keeper.save(game, move)
        self.game = game
        self._tell(dealt=both_ready)

    def _tell(self, dealt: bool) -> None:
        self.host.receive(self._state(HOST), dealt)
        self.guest.receive(self._state(GUEST), dealt)

    def _state(self, player: int) -> SeatState:
        return self._keeper.describe(self.game.state_for(player), player)


def shuffled(rules: Rules) -> Deal:
    """A deal without a number, since a hand and a few draws would give its number away."""
    return Deal(tuple(SystemRandom().sample(DECK, len(DECK))), rules)
