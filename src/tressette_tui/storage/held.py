"""A game that a window holds, and the writes that keep it from replacing another's cards."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from tressette_tui.storage import rows
from tressette_tui.storage.stored import StoredDeal, new_key

_CARDS = "SELECT key, plays, conceded, called, helped FROM deals WHERE key = ?1 OR match_id = ?1"
_OLD_GRADE = """DELETE FROM grades WHERE key = ?1 AND NOT EXISTS (
    SELECT 1 FROM deals WHERE key = ?1 AND plays = ?2 AND conceded IS ?3)"""


def saving(deal: StoredDeal) -> rows.Change:
    """Saves a deal, and deletes its grade if the deal now ends another way."""
    change = rows.saving("deals", deal.to_row())

    def run(db: sqlite3.Connection) -> None:
        db.execute(_OLD_GRADE, (deal.key, deal.plays, deal.conceded))
        change.run(db)

    return change._replace(run=run)


@dataclass
class HeldGame:
    """Locks can fail, so each write first checks that the stored cards are this window's own.

    If they are not, they stand, and this window's go into the history as an assisted deal.
    """

    on_overtaken: Callable[[], None]
    _own: set[tuple[object, ...]] = field(default_factory=set)  # each `_CARDS` row it has written
    _salt: int = 0  # once it is overtaken, this makes the keys of its copies

    def saving(self, deal: StoredDeal) -> rows.Change:
        self._own.add((deal.key, deal.plays, deal.conceded, deal.called, deal.helped))
        change = saving(deal)

        def run(db: sqlite3.Connection) -> None:
            stored = db.execute(_CARDS, (deal.game,)).fetchall()
            if self._own.issuperset(stored):
                change.run(db)
            elif deal.player_moved and not any(_includes(row, deal) for row in stored):
                saving(self._copy(deal)).run(db)

        return change._replace(run=run)

    def deleting(self, deal: StoredDeal) -> rows.Change:
        change = rows.deleting("deals", deal.key)

        def run(db: sqlite3.Connection) -> None:
            if self._own.issuperset(db.execute(_CARDS, (deal.game,))):
                change.run(db)

        return change._replace(run=run)

    def _copy(self, deal: StoredDeal) -> StoredDeal:
        if not self._salt:
            self._salt = new_key()
            self.on_overtaken()
        alone = replace(deal, match_id=None, target=None, match_outcome=None, resumable_since=None)
        return replace(alone, key=deal.key ^ self._salt, assisted=True, helped=None, replay=True)


def _includes(row: tuple[object, ...], deal: StoredDeal) -> bool:
    """Whether a `_CARDS` row has all that was played in the deal."""
    key, plays, conceded, called, _helped = row
    same_end = deal.conceded in (None, conceded) and deal.called in (None, called)
    return key == deal.key and str(plays).startswith(deal.plays) and same_end
