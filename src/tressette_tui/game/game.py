"""A game: its terms, the deal in play, and the log of what its two players have done in it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from tressette_tui.engine import STANDARD, Deal, Match, Record, Result, Rules
from tressette_tui.engine.match import TARGETS
from tressette_tui.engine.rules import DRAWING_TRICKS
from tressette_tui.game.actions import (
    CARDS_ONLY,
    Action,
    Allowed,
    Call,
    Concede,
    Finish,
    Hint,
    Play,
    Undo,
)
from tressette_tui.game.seat import SeatState

# The two players. They stay the same from deal to deal, while their seats alternate.
HOST, GUEST = 0, 1


@dataclass(frozen=True)
class Terms:
    """The kind of game. `target` matters only under rules that are played as a match."""

    rules: Rules = STANDARD
    target: int = TARGETS[0]
    opponent: str = ""  # the computer's level, or nothing between friends


class Move(NamedTuple):
    player: int
    action: Action


class NotOpen(ValueError):
    """An action that the player may not take now."""


@dataclass(frozen=True)
class Game:
    """Immutable. The log is that of the deal in play: of earlier deals only the score is kept."""

    terms: Terms
    deal: Deal
    leader: int = HOST  # the player in seat 0
    allowed: tuple[Allowed, Allowed] = (CARDS_ONLY, CARDS_ONLY)  # to each player
    earlier: tuple[Result, ...] | None = None  # this match's other deals; None outside a match
    wins: tuple[int, int] = (0, 0)  # each player's, before this deal
    number: int = 1  # of the deal at this table
    log: tuple[Move, ...] = ()

    def after(self, player: int, action: Action) -> "Game":
        """The game after a player's action. Raises `NotOpen`, `UnknownCard` or `IllegalCard`."""
        state = self.state_for(player)
        # The rules are asked only in turn, since their refusal names cards of whoever is to play.
        if not (state.can_play if isinstance(action, Play) else action in state.actions):
            raise NotOpen(action)
        return self.replayed(Move(player, action))

    def replayed(self, *moves: Move) -> "Game":
        """With moves that were accepted before, as when a stored log is read."""
        deal = self.deal
        for player, action in moves:
            match action:
                case Play(card):
                    deal = deal.play(card)
                case Undo():
                    earlier = map(deal.rewound, reversed(range(len(deal.plays))))
                    deal = next(each for each in earlier if each.turn == self.seat_of(player))
        return replace(self, deal=deal, log=(*self.log, *moves))

    def with_record(self, record: Record) -> "Game":
        """With the record's deal in play, and the log that leads to it."""
        moves = [
            Move(self.player_in(record.deal.rewound(index).turn), Play(card))
            for index, card in enumerate(record.deal.plays)
        ]
        if record.auto_from is not None:
            moves.insert(record.auto_from, Move(self.player_in(record.seat or 0), Finish()))
        if record.conceded is not None:
            moves.append(Move(self.player_in(record.conceded), Concede()))
        if record.called is not None:
            moves.append(Move(self.player_in(record.called), Call()))
        return replace(self, deal=record.deal, log=tuple(moves))

    def next_deal(self, deal: Deal) -> "Game":
        """From the other seats: the match's next deal, or the first of a rematch."""
        earlier = None
        if match := self.match:
            earlier = match.results if match.winner is None else ()
        return Game(
            self.terms, deal, 1 - self.leader, self.allowed, earlier, self.tally, self.number + 1
        )

    def seat_of(self, player: int) -> int:
        return player ^ self.leader

    def player_in(self, seat: int) -> int:
        return seat ^ self.leader

    def who(self, action: Action) -> list[int]:
        """The players who have taken this action in the deal, in order."""
        # Comparing the types first is much quicker than comparing every card with the action.
        alike = (move for move in self.log if type(move.action) is type(action))
        return [move.player for move in alike if move.action == action]

    @cached_property
    def record(self) -> Record:
        """The deal so far. While it is unfinished it holds hidden cards."""
        conceded, called, needed = self._seat_that(Concede()), self._seat_that(Call()), None
        if called is not None and self.earlier is not None:
            needed = Match(self.terms.target, self.earlier).needed(self._match_player(called))
        return Record(
            self.deal, conceded=conceded, auto_from=self._auto_from(), called=called, needed=needed
        )

    @property
    def match(self) -> Match | None:
        """It includes this deal once that is over."""
        if self.earlier is None:
            return None
        this = (self.record.result,) if self.record.over else ()
        return Match(self.terms.target, self.earlier + this)

    @property
    def tally(self) -> tuple[int, int]:
        """Each player's wins, with this deal's once it is over."""
        winner = self.record.result.winner if self.record.over else None
        wins = list(self.wins)
        if winner is not None:
            wins[self.player_in(winner)] += 1
        return wins[HOST], wins[GUEST]

    def state_for(self, player: int) -> SeatState:
        """All that a player may know."""
        return self._states[player]

    @cached_property
    def _states(self) -> tuple[SeatState, SeatState]:
        return self._state(HOST), self._state(GUEST)

    def _state(self, player: int) -> SeatState:
        deal, seat, tally = self.deal, self.seat_of(player), self.tally
        others = [move for move in self.log if not isinstance(move.action, Play)]
        taken = frozenset(move.action for move in others if move.player == player)
        drew = 0 < len(deal.tricks) <= DRAWING_TRICKS
        return SeatState(
            deal.view(seat),
            self.terms.opponent,
            self.allowed[player],
            last_drawn=deal.drawn(seat)[-1] if drew else None,
            match=self.match,
            player=self._match_player(seat),
            tally=(tally[player], tally[1 - player]),
            assisted=Hint() in taken or Undo() in taken,
            taken=taken,
            other_taken=frozenset(move.action for move in others if move.player != player),
            record=replace(self.record, seat=seat) if self.record.over else None,
        )

    def _match_player(self, seat: int) -> int:
        """The index in `match` of whoever has this seat now."""
        return (seat + len(self.earlier or ())) % 2

    def _seat_that(self, action: Action) -> int | None:
        """The seat that took this action first, if either has."""
        players = self.who(action)
        return self.seat_of(players[0]) if players else None

    def _auto_from(self) -> int | None:
        """The index in the plays from which the table has finished the deal, if it has."""
        index = len(self.deal.plays)
        for move in reversed(self.log):
            if isinstance(move.action, Finish):
                return index
            if isinstance(move.action, Play):
                index -= 1
        return None
