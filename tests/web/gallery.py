"""Every screen that the terminal's tours reach, as the page would be sent it."""

import json
from typing import NamedTuple
from unittest.mock import patch

from tests.ui.harness import playing
from tests.ui.test_walk import store_with_history
from tests.ui.walk import Walk, tours
from tressette_tui.ui.draw.things import Text
from tressette_tui.web.screen import show

NOT_FOR_VISITORS = {"ArabicCheckPage", "UnsavedQuestion", "RecordsPage"}


class Sight(NamedTuple):
    screen: type
    tree: list
    terminal_texts: list


class _Collecting(Walk):
    def __init__(self, player, sights):
        super().__init__(player)
        self._sights = sights

    def check(self):
        screen = self.app.screen
        if type(screen).__name__ in NOT_FOR_VISITORS:
            return
        with patch.object(self.app, "flows", True):
            screen.redraw()
            tree = show(screen.canvas, screen.commands(), keys=not self.app.touch).tree
        screen.redraw()
        texts = [text.text for text in self.player.things(Text)]
        self._sights.setdefault(json.dumps(tree), Sight(type(screen), tree, texts))


async def sights(language, cells, touch):
    found = {}
    for tour in tours():
        options = {"language": language, "touch": touch, "store": store_with_history()}
        async with playing(size=cells, visitor=True, **options) as player:
            walk = _Collecting(player, found)
            walk.check()
            await tour(walk)
    return [*found.values()]


def text_of(tree):
    return tree if isinstance(tree, str) else "".join(map(text_of, tree[2:]))
