"""Old names, until their callers have moved."""

from tressette_tui.game.friends.transport import CannotListen, LocalTransport as LocalLine, OwnServer as Venue

__all__ = ['CannotListen', 'LocalLine', 'Venue']
