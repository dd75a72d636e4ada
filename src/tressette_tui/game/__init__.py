"""One sitting at the table, without a screen."""

from tressette_tui.game.setup import Asked, Setup
from tressette_tui.game.sitting import Sitting

__all__ = ["Asked", "Setup", "Sitting"]
