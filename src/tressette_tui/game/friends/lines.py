"""Old names, until their callers have moved."""

from tressette_tui.game.friends.transport import CannotListen
from tressette_tui.game.friends.transport import LocalTransport as LocalLine
from tressette_tui.game.friends.transport import OwnServer as Venue

__all__ = ["CannotListen", "LocalLine", "Venue"]
