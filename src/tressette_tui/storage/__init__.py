"""The player's deals and choices, in one SQLite database."""

from tressette_tui.storage.durable import DurableStore
from tressette_tui.storage.errors import CannotSave, Notice, NoticeKind
from tressette_tui.storage.standings import Standing
from tressette_tui.storage.store import Store
from tressette_tui.storage.stored import StoredDeal, StoredMatch

__all__ = [
    "CannotSave",
    "DurableStore",
    "Notice",
    "NoticeKind",
    "Standing",
    "Store",
    "StoredDeal",
    "StoredMatch",
]
