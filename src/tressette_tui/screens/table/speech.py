"""Goes once its callers have moved: the table pages long words itself."""

from collections.abc import Sequence

from tressette_tui.screens.table.picture import Line


class Speech:
    is_long = False

    def __init__(self, scene: object) -> None:
        pass

    def turn_page(self) -> None:
        pass

    def shown(self, lines: Sequence[Line], keep_hand_in_sight: bool = False) -> list[Line]:
        return [*lines]
