"""Old names, until their callers have moved."""

from tressette_tui.game import Terms
from tressette_tui.game.friends.invitations import INVITATION_PATH, Invitation, checked_name
from tressette_tui.wire.friends import LONGEST_NAME, Refused

__all__ = ["INVITATION_PATH", "LONGEST_NAME", "Invitation", "Refused", "Terms", "checked_name"]
