"""Every screen that the terminal's tours reach, as the page would be sent it."""

from typing import NamedTuple

from tests.screens.harness import playing
from tests.screens.test_walk import store_with_history
from tests.screens.walk import Walk, tours
from tressette_tui.screens.draw.things import Text
from tressette_tui.web.html.screen import show

NOT_FOR_VISITORS = {"ArabicCheckPage", "UnsavedQuestion", "RecordsPage"}


class Sight(NamedTuple):
    screen: type
    trees: dict  # by whether there is a keyboard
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
            trees = {keys: show(screen, keys).tree for keys in (False, True)}
            self._sights[texts] = Sight(type(screen), trees, texts)


async def sights(language):
    found = {}
    for tour in tours():
        async with playing(language=language, visitor=True, store=store_with_history()) as player:
            walk = _Collecting(player, found)
            walk.check()
            await tour(walk)
    return [*found.values()]


def text_of(tree):
    return tree if isinstance(tree, str) else "".join(map(text_of, tree[2:]))
