"""A game that this window holds: one deal, or the deals of a match, saved at every change."""

from dataclasses import replace

from tressette_tui.engine import Deal
from tressette_tui.storage import Store, StoredDeal, StoredMatch


class Held:
    """Of a game's deals, only the last changes, and only the last can be resumed."""

    def __init__(self, store: Store, deals: list[StoredDeal], stored: bool) -> None:
        self._store, self._deals, self.stored = store, deals, stored

    @classmethod
    def new(cls, store: Store, first: StoredDeal) -> "Held":
        """Not stored until it is saved."""
        return cls(store, [first], stored=False)

    @classmethod
    def claim(cls, store: Store, deal: StoredDeal) -> "Held | None":
        """None if another window holds this deal's game, or if it is over."""
        deals = store.hold(deal)
        if deals and deals[-1].in_progress:
            return cls(store, deals, stored=True)
        if deals is not None:
            store.release(deals or [deal])
        return None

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
    def blank(self) -> bool:
        """Nothing of the person's is in it. A match's later deal stays, or it could be redealt."""
        return len(self._deals) == 1 and not self.last.player_moved and not self.last.finished

    def sit_down(self) -> None:
        """Makes it the one to resume, and assisted if its deck has been played elsewhere."""
        self._check_deck()
        self._save()

    def advance(self, deal: Deal, player_moved: bool = False, assisted: bool = False) -> None:
        if player_moved and not self.last.player_moved:
            self._check_deck()  # another window may have played it since it was dealt
        last = self.last.at(deal)
        player_moved, assisted = player_moved or last.player_moved, assisted or last.assisted
        self._deals[-1] = replace(last, player_moved=player_moved, assisted=assisted)
        if deal.finished:
            self._finish()
        self._save()

    def add(self, deal: Deal, number: int) -> None:
        """The next deal of a match, from the other seat."""
        before = self._deals[-1] = replace(self.last, resumable_since=None)
        following = StoredDeal.of(deal, 1 - before.seat, before.opponent, number)
        self._deals.append(replace(following, match_id=before.match_id, target=before.target))
        self._save(before)

    def leave(self) -> None:
        """To the history, from where it can be taken up. A blank one just goes."""
        if not self.stored:
            return
        if self.blank:
            self._store.save(delete=self._deals)
        elif self.last.resumable_since is not None:
            self._store.save(replace(self.last, resumable_since=None))
        self.release()

    def release(self) -> None:
        self._store.release(self._deals)

    def _check_deck(self) -> None:
        last = self.last
        if not last.finished and not last.assisted and self._store.played_elsewhere(last):
            self._deals[-1] = replace(last, assisted=True)

    def _finish(self) -> None:
        stored, outcome = self.match, None
        if stored and stored.match.winner is not None:
            outcome = 1 if stored.match.winner == stored.player else -1
        self._deals[-1] = replace(self.last, ended=self._store.now(), match_outcome=outcome)

    def _save(self, *others: StoredDeal) -> None:
        if not self.stored:
            self._store.hold(self.last)
            self.stored = True
        self._deals[-1] = replace(
            self.last, resumable_since=self._store.now() if self.last.in_progress else None
        )
        self._store.save(*others, self.last)
