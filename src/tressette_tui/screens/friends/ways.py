"""Old names, until their callers have moved."""

from tressette_tui.screens.friends.seating import go_back_to

__all__ = ["go_back_to"]
