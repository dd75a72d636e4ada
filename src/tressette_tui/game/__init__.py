"""The game without a screen: a table, its two seats, and one person's way from game to game."""

from tressette_tui.game.choices import Setup, StartOptions
from tressette_tui.game.seat import Seat
from tressette_tui.game.sitting import Sitting
from tressette_tui.game.table import Table

__all__ = ["Seat", "Setup", "Sitting", "StartOptions", "Table"]
