"""Old names, until their callers have moved."""

from tressette_tui.game.friends.server import MOST_TABLES

__all__ = ["MOST_TABLES"]
