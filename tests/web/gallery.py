"""Every screen that the terminal's tours reach, as the page would be sent it."""

from typing import NamedTuple
from unittest.mock import PropertyMock, patch

from textual.geometry import Size

from tests.screens.harness import playing
from tests.screens.test_walk import store_with_history
from tests.screens.walk import Walk, tours
from tressette_tui.screens.draw.things import Text
from tressette_tui.web.html.screen import show

NOT_FOR_VISITORS = {"ArabicCheckPage", "UnsavedQuestion", "RecordsPage"}
# The cells that the page asks for on each, and whether it has a touch screen.
DEVICES = {"upright": ((43, 46), True), "sideways": ((73, 16), True), "desktop": ((80, 24), False)}


class Sight(NamedTuple):
    screen: type
    trees: dict  # by device
    terminal_texts: list


class _Collecting(Walk):
    def __init__(self, player, sights):
        super().__init__(player)
        self._sights = sights

    def check(self):
        screen = self.app.screen
        screen.redraw()
        texts = tuple(text.text for text in self.player.things(Text))
        if type(screen).__name__ not in NOT_FOR_VISITORS and texts not in self._sights:
            trees = {name: self._tree(*device) for name, device in DEVICES.items()}
            self._sights[texts] = Sight(type(screen), trees, texts)
            screen.redraw()

    def _tree(self, cells, touch):
        app, size = self.app, PropertyMock(return_value=Size(*cells))
        with patch.multiple(app, flows=True, touch=touch), patch.object(type(app), "size", size):
            app.screen.redraw()
            return show(app.screen.canvas, app.screen.commands(), keys=not touch).tree


async def sights(language):
    found = {}
    for tour in tours():
        async with playing(language=language, visitor=True, store=store_with_history()) as player:
            walk = _Collecting(player, found)
            walk.check()
            await tour(walk)
    return [*found.values()]


def device_of(width, height):
    return "upright" if height > width else "sideways" if height < 520 else "desktop"


def text_of(tree):
    return tree if isinstance(tree, str) else "".join(map(text_of, tree[2:]))
