"""A terminal's screen: pyte, and pictures by the kitty protocol and sixel."""

import base64
import re

import pyte
from textual.geometry import Region

from tressette_tui.engine import Card, Suit
from tressette_tui.screens.draw.cards import SMALL_CARD, cells_of
from tressette_tui.screens.draw.things import Face
from tressette_tui.screens.table.layout import SIZES

CELL = (10, 20)
PAINTED = "▒"  # a cell that a sixel covers, until something is written there

_STRING = re.compile(rb"\x1b([_P])([^\x1b]*)\x1b\\")
_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[(?:[<>][\d;]*[a-z]|\??\d+\$p)|\xe2\x80\x8e")
_SIXEL = re.compile(rb'0;1q"1;1;(\d+);(\d+)(.*)')
_SIZES = (*SIZES[::-1], SMALL_CARD)


class Emulator:
    def __init__(self, size, cell=CELL):
        self.screen, self.cell = pyte.Screen(*size), cell
        self._stream = pyte.ByteStream(self.screen)
        self.images = {}  # kitty's, by number
        self.placed = {}  # by an image's and a placement's number: the region and the keys
        self._loading = None

    def feed(self, data):
        """It must end between two sequences."""
        first, *rest = _STRING.split(_UNKNOWN_TO_PYTE.sub(b"", data))
        self._stream.feed(first)
        for kind, body, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            if kind == b"_":
                self._kitty(body.decode())
            elif sixel := _SIXEL.fullmatch(body):
                self._sixel(int(sixel[1]), int(sixel[2]), sixel[3])
            self._stream.feed(text)

    def _kitty(self, body):
        control, _, payload = body.removeprefix("G").partition(";")
        keys = dict(pair.split("=") for pair in control.split(","))
        assert keys.get("q") == "2" or keys["a"] == "q", "the reply would be typed into the game"
        assert len(payload) <= 4096
        action, cursor = keys.get("a"), self.screen.cursor
        if action == "t":
            self._loading, self.images[keys["i"]] = keys["i"], b""
        if action in ("t", None):
            self.images[self._loading] += base64.b64decode(payload)
        elif action == "p":
            assert self.images[keys["i"]].endswith(b"IEND\xaeB`\x82")
            region = Region(cursor.x, cursor.y, int(keys["c"]), int(keys["r"]))
            self.placed[keys["i"], keys["p"]] = region, keys
        elif keys.get("d") == "A":
            self.images, self.placed = {}, {}
        elif action == "d":
            del self.placed[keys["i"], keys["p"]]

    def _sixel(self, width, height, data):
        left, top = self.screen.cursor.x, self.screen.cursor.y
        assert (width % self.cell[0], height % self.cell[1]) == (0, 0)
        region = Region(left, top, width // self.cell[0], height // self.cell[1])
        assert region.right <= self.screen.columns
        assert region.bottom < self.screen.lines, "the screen would scroll"
        for y in region.line_range:
            for x in region.column_range:
                # The colours tell which part of which picture is here.
                part = pyte.screens.Char(PAINTED, str(hash(data)), f"{x - left},{y - top}")
                self.screen.buffer[y][x] = part

    def pictured(self):
        """The cells that show a picture."""
        regions = [region for region, _keys in self.placed.values()]
        placed = {(x, y) for r in regions for x in r.column_range for y in r.line_range}
        rows = self.screen.buffer.items()
        return placed | {(x, y) for y, row in rows for x in row if row[x].data == PAINTED}

    def cards(self):
        """The half-block cards that are whole on the screen, in true colour, with their regions."""
        found = {}
        for y, row in list(self.screen.buffer.items()):
            for x, cell in list(row.items()):
                if cell.bold and cell.data and cell.data in "32AKQJ7654":
                    found |= {f.card: f.region for f in _faces_at(cell.data, x, y) if self._has(f)}
        return found

    def _has(self, face):
        return all(
            self.screen.buffer[y][x].bg == ground.value[0][1:]
            for y, row in enumerate(cells_of(face), face.region.y)
            for x, (_text, _ink, ground, _bold) in enumerate(row, face.region.x)
        )


def _faces_at(rank, x, y):
    for width, height in _SIZES:
        region = Region(x - (1 if width > 5 else 2), y, width, height)
        for suit in Suit:
            for dimmed, marked in ((False, False), (True, False), (False, True)):
                yield Face(region, Card(rank + suit), dimmed, marked)
