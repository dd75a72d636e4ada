"""Putting pictures on a terminal and taking them off, by the kitty protocol or as sixels."""

from collections.abc import Hashable, Iterable
from itertools import count
from typing import NamedTuple

from textual.geometry import Region, Size

REMOVE_ALL = "\x1b_Ga=d,d=A,q=2\x1b\\"
_CHUNK = 4096  # the most that the kitty protocol takes at once
_BAND = 6


class Placement(NamedTuple):
    picture: Hashable
    region: Region  # the cells that show it
    top: int  # how many of its rows are cut off above those
    layer: int


class Kitty:
    """The terminal keeps each picture, so it is sent once and then placed by its number."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}
        self._sent: set[Hashable] = set()
        self._placed: dict[Placement, str] = {}
        self._places = count(1)

    def reset(self) -> str:
        codes = REMOVE_ALL if self._sent else ""
        self._sent, self._placed = set(), {}
        return codes

    def remove(self, placement: Placement) -> str:
        return f"\x1b_Ga=d,d=i,{self._placed.pop(placement)},q=2\x1b\\"

    def place(self, placement: Placement, data: bytes, cell: Size) -> str:
        picture, (x, y, columns, rows), top, layer = placement
        number = self._numbers.setdefault(picture, len(self._numbers) + 1)
        codes = "" if picture in self._sent else "".join(_upload(number, data.decode()))
        self._sent.add(picture)
        name = self._placed.setdefault(placement, f"i={number},p={next(self._places)}")
        part = f"y={top * cell.height},w={columns * cell.width},h={rows * cell.height}"
        where = f"c={columns},r={rows},z={layer},C=1"
        return f"{codes}\x1b[{y + 1};{x + 1}H\x1b_Ga=p,{name},{part},{where},q=2\x1b\\"


def _upload(number: int, data: str) -> Iterable[str]:
    for start in range(0, len(data), _CHUNK):
        keys, more = "" if start else f"a=t,f=100,i={number},", start + _CHUNK < len(data)
        yield f"\x1b_G{keys}q=2,m={more:d};{data[start : start + _CHUNK]}\x1b\\"


class Sixel:
    """A picture is painted into its cells, and stays until something else is written there."""

    def reset(self) -> str:
        return ""

    def remove(self, placement: Placement) -> str:
        return ""

    def place(self, placement: Placement, data: bytes, cell: Size) -> str:
        """It is cut at the start of a band, which moves a cut picture by five pixels at most."""
        x, y, columns, rows = placement.region
        width, height = columns * cell.width, rows * cell.height
        colours, *bands = data.split(b"\n")
        first, (whole, rest) = placement.top * cell.height // _BAND, divmod(height, _BAND)
        shown = bands[first : first + whole]
        if rest:
            upper_dots = bytes(n if n < 63 else 63 + (n - 63) % 2**rest for n in range(256))
            shown.append(bands[first + whole].translate(upper_dots))
        body = (colours + b"-".join(shown)).decode()
        return f'\x1b[{y + 1};{x + 1}H\x1bP0;1q"1;1;{width};{height}{body}\x1b\\'
