"""The player's deals and choices, in one SQLite database."""

from tressette_tui.storage.errors import Notice, NoticeKind
from tressette_tui.storage.standings import Standing
from tressette_tui.storage.store import Store
from tressette_tui.storage.stored import StoredDeal, StoredMatch

__all__ = ["Notice", "NoticeKind", "Standing", "Store", "StoredDeal", "StoredMatch"]
