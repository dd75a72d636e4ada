"""Walking through screens, and checking each for clipped, colliding or untranslated text."""

import pkgutil
import re
from importlib import import_module
from itertools import pairwise
from pathlib import Path

from rich.cells import cell_len

import tressette_tui.screens
from tressette_tui.screens.pages.blocks import Share
from tressette_tui.screens.scene import Scene

KEY_NAMES = {"Enter", "Esc", "tressette", "join"}  # and a command
BASES = {
    "NamingPage",
    "Page",
    "ListingPage",
    "Question",
    "TableScene",
    "ChoosingScene",
    "SteppingScene",
    "ExerciseScreen",
    "LevelPage",
}


class Walk:
    def __init__(self, player):
        self.player, self.app, self.seen = player, player.app, set()

    def check(self):
        screen = self.app.screen
        screen.redraw()
        self.seen.add(type(screen))
        fields, canvas = self.player.fields, screen.canvas
        assert fields
        assert not (clipped := [field.text for field in fields if field.clipped]), clipped
        assert all(screen.size.region.contains_region(field.region) for field in fields)
        assert all(cell_len("".join(c[0] for c in row)) == canvas.width for row in canvas.rows)
        for field in fields:
            _, ink, ground, _ = canvas.rows[field.region.y][field.region.x]
            assert all(ink.value[depth] != ground.value[depth] for depth in range(3)), field.text
        by_row = sorted(fields, key=lambda field: (field.region.y, field.region.x))
        for a, b in pairwise(by_row):
            touching = a.region.y == b.region.y and a.region.right + (len(a.text) > 1) > b.region.x
            assert not touching, (a.text, b.text)
        if self.app.settings.language == "ar":
            shared = [b.text for b in getattr(screen, "content", ()) if isinstance(b, Share)]
            url = "".join(text for text in shared if text.startswith("http"))
            text = " ".join(field.text for field in fields if field.text not in url)
            words = set(re.findall("[A-Za-z]{2,}", text))
            assert words <= KEY_NAMES, words

    async def press(self, *keys):
        for key in keys:
            await self.player.press(key)
            self.check()

    async def read(self, place=None, *arguments):
        """A page from top to bottom: the one named, or the one that is open."""
        if place:
            self.app.go(place, *arguments)
            await self.player.settle()
        self.check()
        for _ in range(20):
            before = self.player.canvas.rows
            await self.press("pagedown")
            if self.player.canvas.rows == before:
                break


def tours():
    """Each module in `tours/` has a `tour(walk)`, which starts at the table."""
    names = sorted(path.stem for path in (Path(__file__).parent / "tours").glob("*.py"))
    return [import_module(f"tests.screens.tours.{name}").tour for name in names]


def screens_to_walk():
    """Every screen in the source, whether or not the app has imported it yet."""
    for module in pkgutil.walk_packages(tressette_tui.screens.__path__, "tressette_tui.screens."):
        if ".terminal." not in module.name:  # no screen is there, and some of it is POSIX only
            import_module(module.name)
    found, unvisited = set(), [Scene]
    while unvisited:
        kinds = unvisited.pop().__subclasses__()
        found.update(kind for kind in kinds if kind.__module__.startswith("tressette_tui.screens"))
        unvisited += kinds
    return {kind for kind in found if kind.__name__ not in BASES}
