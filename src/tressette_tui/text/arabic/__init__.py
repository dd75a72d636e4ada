"""Arabic for terminals, which join and order it in different ways or not at all."""

from tressette_tui.text.arabic.cells import MODES, Cell, Mode, display, with_room_for_tail

__all__ = ["MODES", "Cell", "Mode", "display", "with_room_for_tail"]
