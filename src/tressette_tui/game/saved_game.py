"""A game in the store: one deal, or the deals of a match, saved at every change."""

from dataclasses import replace

from tressette_tui.engine import Deal
from tressette_tui.storage import Store, StoredDeal, StoredMatch

# The setting that names, by its key, a finished deal whose result the player has yet to see.
UNSEEN_RESULT = "at-result"


class SavedGame:
    """Once it is `stored`, this window holds its lock. Only its last deal ever changes."""

    def __init__(self, store: Store, deals: list[StoredDeal], stored: bool = False) -> None:
        self._store, self._deals, self.stored = store, deals, stored
        self.deal = self.last.deal  # the rows are written from this, and not replayed again

    @classmethod
    def claim(cls, store: Store, deal: StoredDeal) -> "SavedGame | None":
        """The whole game that a deal is in, or None if another window holds it or it is gone."""
        deals = store.hold(deal)
        if deals == []:
            store.release([deal])
        return cls(store, deals, stored=True) if deals else None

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
        """The player has played or asked for a hint, or a deal is over. Else it may be dropped."""
        return len(self._deals) > 1 or self.last.player_moved or self.last.finished

    @property
    def under_way(self) -> bool:
        return self.begun and self.last.in_progress

    def sit_down(self) -> None:
        """Makes it the game to resume."""
        self._mark_assisted_if_deck_known()
        self._save()

    def advance(
        self,
        deal: Deal,
        by_player: bool = False,
        assisted: bool = False,
        conceded: int | None = None,
        auto_from: int | None = None,
    ) -> None:
        if by_player and not self.last.player_moved:
            self._mark_assisted_if_deck_known()  # another window may have played it meanwhile
        self.deal, last = deal, replace(self.last.at(deal), conceded=conceded, auto_from=auto_from)
        last = last.with_help(len(deal.tricks)) if assisted else last
        self._deals[-1] = replace(last, player_moved=by_player or last.player_moved)
        if not (self.stored or by_player):
            return  # a record that is only being looked at
        if self.last.finished:
            self._finish()
        self._save()

    def add(self, deal: Deal, number: int | None = None) -> None:
        """The next deal of a match, from the other seat."""
        before = self._deals[-1] = replace(self.last, resumable_since=None)
        following = StoredDeal.of(deal, 1 - before.seat, before.opponent, number)
        following = replace(following, strength=before.strength)
        self._deals.append(replace(following, match_id=before.match_id, target=before.target))
        self.deal = deal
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

    def _finish(self) -> None:
        # Before the last card is saved, so that no kill can come between the card and the note.
        self._store.remember(UNSEEN_RESULT, str(self.last.key))
        stored, outcome = self.match, None
        if stored and stored.match.winner is not None:
            outcome = 1 if stored.match.winner == stored.player else -1
        self._deals[-1] = replace(self.last, ended=self._store.now(), match_outcome=outcome)

    def _save(self, *others: StoredDeal) -> None:
        if not self.stored:
            self._store.hold(self.last)
            self.stored = True
        since = self._store.now() if self.last.in_progress else None
        self._deals[-1] = replace(self.last, resumable_since=since)
        self._store.save(*others, self.last)
