"""The game without a screen: a table, its two seats, and one person's way from game to game."""

from tressette_tui.game.choices import StartOptions
from tressette_tui.game.game import Game, Terms
from tressette_tui.game.seat import Seat
from tressette_tui.game.sitting import Sitting
from tressette_tui.game.table import Table

__all__ = ["Game", "Seat", "Sitting", "StartOptions", "Table", "Terms"]
