"""Old names, until their callers have moved."""

from tressette_tui.game import Terms
from tressette_tui.game.friends.invitations import INVITATION_PATH, checked_name, Invitation
from tressette_tui.wire.friends import Refused, LONGEST_NAME

__all__ = ['INVITATION_PATH', 'Invitation', 'LONGEST_NAME', 'Refused', 'Terms', 'checked_name']
