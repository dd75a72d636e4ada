"""A game against the computer in the player's history: one deal, or the deals of a match."""

import time
from contextlib import suppress
from dataclasses import replace

from tressette_tui.engine import Deal
from tressette_tui.engine.match import TARGETS
from tressette_tui.game.actions import ALONE, COMPUTER, Finish, Hint, Undo
from tressette_tui.game.game import HOST, Game, Move, Terms
from tressette_tui.game.seat import SeatState
from tressette_tui.game.table import Keeper
from tressette_tui.storage import Store, StoredDeal, StoredMatch

# The setting that names, by its key, a finished deal whose result the player has yet to see.
UNSEEN_RESULT = "at-result"
_TALLY = "tally"
_TALLY_LASTS = 6 * 3600  # seconds: after a longer break, the count of deals won starts again


class SavedGame(Keeper):
    """Once it is `stored`, this window holds its lock. Only its last deal ever changes."""

    def __init__(self, store: Store, deals: list[StoredDeal], stored: bool = False) -> None:
        self._store, self._deals, self.stored = store, deals, stored

    @classmethod
    def claim(cls, store: Store, deal: StoredDeal) -> "SavedGame | None":
        """The whole game that a deal is in, or None if another window holds it or it is gone."""
        deals = store.hold(deal)
        if deals is None:
            return None
        if not deals:
            store.release([deal])
            return None
        return cls(store, deals, stored=True)

    @property
    def last(self) -> StoredDeal:
        return self._deals[-1]

    @property
    def match(self) -> StoredMatch | None:
        last = self.last
        if last.match_id is None or last.target is None:
            return None
        return StoredMatch(last.match_id, last.target, tuple(self._deals))

    @property
    def begun(self) -> bool:
        """Whether the player has played or asked for a hint, or a deal is over."""
        return len(self._deals) > 1 or self.last.player_moved or self.last.finished

    @property
    def under_way(self) -> bool:
        return self.begun and self.last.in_progress

    def sit_down(self) -> None:
        """Makes it the game to resume."""
        self._mark_assisted_if_deck_known()
        self._save()

    def laid_out(self) -> Game:
        """The game for a table, with the person as its host and the computer as its guest."""
        last, stored, earlier = self.last, self.match, None
        if stored:
            earlier = stored.match.results[: len(self._deals) - 1]
            if (stored.player + len(earlier)) % 2 != last.seat:  # a deal was lost to damage
                earlier = tuple(result.swapped() for result in earlier)
        terms = Terms(last.rules, last.target or TARGETS[0], last.bot)
        game = Game(terms, last.deal, last.seat, (ALONE, COMPUTER), earlier)
        return game.with_record(last.record)

    def save(self, game: Game, move: Move) -> None:
        record = game.record
        by_player = move.player == HOST and move.action != Finish()
        if by_player and not self.last.player_moved:
            self._mark_assisted_if_deck_known()  # another window may have played it meanwhile
        last = self.last.at(game.deal)
        if move.action in (Hint(), Undo()):
            last = last.with_help(len(game.deal.tricks))
        moved = by_player or last.player_moved
        self._deals[-1] = replace(last, player_moved=moved).ending_as(record)
        if not (self.stored or by_player):
            return  # a record that is only being looked at
        if record.over:
            self._finish(game.state_for(HOST))
        self._save()
        if record.over and not last.assisted:
            self._add_to_tally()

    def describe(self, state: SeatState, player: int) -> SeatState:
        last = self.last
        won, lost = self._tally()
        return replace(
            state,
            tally=(won, lost) if player == HOST else (lost, won),
            extra=last.replay,
            daily=last.daily,
            assisted=last.assisted,
            record=state.record and replace(last.record, seat=state.view.seat),
        )

    def add(self, deal: Deal, number: int | None = None) -> None:
        """The next deal of a match, from the other seat."""
        before = self._deals[-1] = replace(self.last, resumable_since=None)
        following = StoredDeal.of(deal, 1 - before.seat, before.opponent, number, self._store.zone)
        self._deals.append(
            replace(
                following, strength=before.strength, match_id=before.match_id, target=before.target
            )
        )
        self._save(before)

    def leave(self) -> None:
        """Moves it to the history, or deletes it if it has not begun."""
        if not self.stored:
            return
        if not self.begun:
            self._store.save(delete=self._deals)
        elif self.last.resumable_since is not None:
            self._store.save(replace(self.last, resumable_since=None))
        self._store.release(self._deals)

    def _mark_assisted_if_deck_known(self) -> None:
        last = self.last
        counts = not last.finished and (last.helped or not last.assisted)
        if counts and self._store.played_elsewhere(last):
            self._deals[-1] = replace(last, assisted=True, helped=None)

    def _finish(self, state: SeatState) -> None:
        # Before the last card is saved, so that no kill can come between the card and the note.
        self._store.remember(UNSEEN_RESULT, str(self.last.key))
        outcome = state.match_outcome
        self._deals[-1] = replace(self.last, ended=self._store.now(), match_outcome=outcome)

    def _tally(self) -> tuple[int, int]:
        with suppress(ValueError):
            won, lost, when = map(int, (self._store.setting(_TALLY) or "").split())
            if time.time() - when < _TALLY_LASTS:
                return won, lost
        return 0, 0

    def _add_to_tally(self) -> None:
        won, lost = self._tally()
        if self.last.outcome == 1:
            won += 1
        elif self.last.outcome == -1:
            lost += 1
        self._store.remember(_TALLY, f"{won} {lost} {int(time.time())}")

    def _save(self, *others: StoredDeal) -> None:
        if not self.stored:
            self._store.hold(self.last)
            self.stored = True
        since = self._store.now() if self.last.in_progress else None
        self._deals[-1] = replace(self.last, resumable_since=since)
        self._store.save(*others, self.last)
