"""Old names, until their callers have moved."""

from tressette_tui.screens.friends.invitation import InvitePage, JoinPage

__all__ = ["InvitePage", "JoinPage"]
