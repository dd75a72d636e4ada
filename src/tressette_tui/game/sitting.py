"""One person at the table: the deal in play, and the ways from one deal to another."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace

from tressette_tui import ai
from tressette_tui.engine import Card, Deal, Match, Record, View
from tressette_tui.engine.deal import DEAL_NUMBERS
from tressette_tui.game.held import Held
from tressette_tui.game.setup import Asked, Setup
from tressette_tui.storage import Store, StoredDeal

_NEXT_SEAT = "next-seat"
_NO_FLAGS = Asked()


class Sitting:
    """Made by `start` or `opening`. Each method has saved its change when it returns."""

    deal: Deal
    resumed: bool  # the deal was stored before it came to the table

    def __init__(self, store: Store, wanted: Setup) -> None:
        self.store = store
        self.wanted = wanted  # for new games; `setup` is the one on the table
        self.tally = (0, 0)  # deals won and lost in this sitting, assisted ones apart
        self._game: Held
        self._behind: Held | None = None  # the game that waits for a replay to end

    @classmethod
    def start(cls, store: Store, preferred: Setup, asked: Asked = _NO_FLAGS) -> "Sitting":
        """Resumes the game that was left on the table, unless a flag asks for another.

        Between two deals of a match, `deal` is the finished one.
        """
        sitting = cls(store, asked.applied_to(preferred))
        for game in sitting._waiting():
            if asked.allows(game.last):
                sitting._sit(game)
                if game.last.replay:
                    sitting._behind = sitting._ordinary_waiting()
                return sitting
            game.leave()
        seat = 0 if asked.seat is None and asked.number is not None else asked.seat
        sitting._sit(sitting._fresh(asked.number, seat))
        return sitting

    @classmethod
    def opening(cls, store: Store, preferred: Setup, record: Record) -> "Sitting":
        """With a record on the table as `play_on` puts it, but nothing stored or disturbed yet.

        It is stored at its first card, undo or hint. Looking at it leaves no trace, and
        `next_deal` goes on to the game that `start` would have resumed.
        """
        sitting = cls(store, preferred)
        sitting._game = sitting._replay(record, record.deal, record.seat or 0)
        sitting.deal, sitting.resumed = record.deal, False
        return sitting

    @property
    def setup(self) -> Setup:
        last = self._game.last
        return Setup(self._known(last.opponent), last.rules, last.target or self.wanted.target)

    @property
    def id(self) -> int | None:
        """In the history. None for a record that has only been looked at."""
        stored = self.store.by_key(self._game.last.key)
        return stored.id if stored else None

    @property
    def seat(self) -> int:
        return self._game.last.seat

    @property
    def view(self) -> View:
        return self.deal.view(self.seat)

    @property
    def number(self) -> int | None:
        return self._game.last.number

    @property
    def assisted(self) -> bool:
        return self._game.last.assisted

    @property
    def replay(self) -> bool:
        """Played again or on from a record: assisted, and outside any match."""
        return self._game.last.replay

    @property
    def record(self) -> Record:
        date = self._game.last.started.date().isoformat()
        return Record(self.deal, self.seat, self.number, self._game.last.opponent, date)

    @property
    def my_turn(self) -> bool:
        return not self.deal.finished and self.deal.turn == self.seat

    @property
    def begun(self) -> bool:
        """The person has played a card in this game, even if it was taken back."""
        return not self._game.blank

    @property
    def can_undo(self) -> bool:
        return not self.deal.finished and len(self.deal.plays) > self.seat

    @property
    def match(self) -> Match | None:
        """With the deal on the table in it once that is finished."""
        stored = self._game.match
        return stored.match if stored else None

    @property
    def player(self) -> int:
        """The person's index in `match`."""
        stored = self._game.match
        return stored.player if stored else self.seat

    def play(self, card: str) -> None:
        """For the seat whose turn it is. Raises `IllegalCard`, and then changes nothing."""
        mine, self.deal = self.my_turn, self.deal.play(card)
        self._game.advance(self.deal, player_moved=mine)
        if self.deal.finished and not self.assisted:
            outcome, (won, lost) = self._game.last.outcome, self.tally
            self.tally = won + (outcome == 1), lost + (outcome == -1)

    def opponent_move(self) -> Callable[[], Card]:
        """The thinking, for any thread to do. It knows the opponent's view and nothing more."""
        name, view = self.setup.opponent, self.deal.view(1 - self.seat)
        return lambda: ai.opponent(name)(view).card

    def undo(self) -> None:
        """Takes back the person's last card and what followed, if `can_undo`."""
        if self.can_undo:
            earlier = map(self.deal.rewound, reversed(range(len(self.deal.plays))))
            self.deal = next(deal for deal in earlier if deal.turn == self.seat)
            self._game.advance(self.deal, assisted=True)

    def mark_assisted(self) -> None:
        if not self.deal.finished and not self.assisted:
            self._game.advance(self.deal, assisted=True)

    def next_deal(self) -> None:
        """The match's next deal, or after a replay the game that waited, or else a new game."""
        if self.replay and (behind := self._behind or self._ordinary_waiting()):
            self._behind = None
            self._move_to(behind)
            if not self.deal.finished:
                return
        if self.deal.finished and self._game.last.in_progress:
            number = _new_number()
            self._game.add(Deal.numbered(number, self.deal.rules), number)
            self._show(resumed=False)
        else:
            self.new_game(self.wanted)

    def new_game(self, setup: Setup) -> None:
        """What was being played stays in the history, neither won nor lost."""
        self.wanted = setup
        self._move_to(self._fresh())

    def change_setup(self, setup: Setup) -> bool:
        """For new games, and for the one on the table if it has not begun. True if that changed.

        The cards stay the same, unless something of the other hand or of a hint has been seen.
        """
        self.wanted = setup
        if self.begun or setup == self.setup:
            return False
        if self.replay:
            if self.deal.plays[self.seat :] or setup.opponent == self.setup.opponent:
                return False
            self.play_again(replace(self.record, opponent=setup.opponent))
        else:
            seen = self.deal.plays or self.assisted or self.view.declared[1 - self.seat]
            self._move_to(self._fresh(None if seen else self.number, self.seat))
        return True

    def play_again(self, record: Record, other_seat: bool = False) -> None:
        """The same deck from its first card."""
        self._move_to(self._replay(record, record.deal.rewound(), (record.seat or 0) ^ other_seat))

    def play_on(self, record: Record) -> None:
        """From where it stops. A finished record is shown, and not stored."""
        self._move_to(self._replay(record, record.deal, record.seat or 0))

    def take_up(self, id: int) -> bool:
        """An unfinished deal, or the unfinished match that a deal is in.

        False, with nothing changed, if another window holds it or nothing of it is left to play.
        """
        stored = self.store.deal(id)
        if stored is None:
            return False
        if stored.game == self._game.last.game:
            return self._game.last.in_progress
        if self._behind and stored.game == self._behind.last.game:
            game, self._behind = self._behind, None
        elif claimed := Held.claim(self.store, stored):
            game = claimed
        else:
            return False
        self._move_to(game)
        return True

    def _known(self, opponent: str | None) -> str:
        return ai.opponent_named(opponent) or self.wanted.opponent

    def _fresh(self, number: int | None = None, seat: int | None = None) -> Held:
        number = _new_number() if number is None else number
        seat = int(self.store.setting(_NEXT_SEAT) == "1") if seat is None else seat
        wanted = self.wanted
        first = StoredDeal.of(Deal.numbered(number, wanted.rules), seat, wanted.opponent, number)
        if wanted.rules.whole_points:
            first = replace(first, match_id=first.key, target=wanted.target)
        return Held.new(self.store, first)

    def _replay(self, record: Record, deal: Deal, seat: int) -> Held:
        first = StoredDeal.of(deal, seat, self._known(record.opponent), record.number)
        return Held.new(self.store, replace(first, assisted=True, replay=True))

    def _waiting(self, replays: bool = True) -> Iterator[Held]:
        """Each game left on a table that no other window holds, the latest first."""
        for deal in self.store.resumable():
            if (replays or not deal.replay) and (game := Held.claim(self.store, deal)):
                yield game

    def _ordinary_waiting(self) -> Held | None:
        return next(self._waiting(replays=False), None)

    def _move_to(self, game: Held) -> None:
        """The new game is saved before the old is left, so a kill between them loses neither."""
        old = self._game
        self._sit(game)
        if game.last.replay and not old.last.replay and old.last.in_progress:
            self._behind = old
            return
        old.leave()
        if self._behind and not game.last.replay:
            self._behind.leave()
            self._behind = None

    def _sit(self, game: Held) -> None:
        self._game, resumed = game, game.stored
        if game.last.in_progress:
            game.sit_down()
        self._show(resumed)

    def _show(self, resumed: bool) -> None:
        self.deal, self.resumed = self._game.last.deal, resumed
        if not self.replay:
            self.store.remember(_NEXT_SEAT, str(1 - self.seat))


def _new_number() -> int:
    return int.from_bytes(os.urandom(16)) % DEAL_NUMBERS
