"""One gesture does one thing: this tells a new press from a held key or a double tap."""

from collections.abc import Hashable
from enum import Enum, auto
from math import inf

REPEAT_GAP = 0.13  # seconds: a held key repeats faster than this, and a finger does not
_FIRST_REPEAT = 0.75  # a held key's first repeat comes within this, on any usual system
_DOUBLE_PRESS = 0.4
_DOUBLE_TAP = 0.5
_NEAR = (3, 1)  # columns and rows that a finger may stray between two taps


class Verdict(Enum):
    ACT = auto()
    IGNORE = auto()
    ACT_UNLESS_REPEATED = auto()  # only a wait of `REPEAT_GAP` shows whether the key is held


class Gestures:
    """A `meaning` stands for what a press would do. The same press may soon do the same again,
    as when undoing two cards, but not something else that has come to lie under the finger.
    """

    def __init__(self) -> None:
        self._key, self._key_arrived, self._key_held = "", -inf, False
        self._spot = (0, 0)
        self._acted = -inf
        self._meaning: Hashable = None

    def key(self, key: str, time: float, meaning: Hashable) -> Verdict:
        gap = time - self._key_arrived if key == self._key else inf
        was_held, self._key_held = self._key_held, gap < REPEAT_GAP
        self._key, self._key_arrived = key, time
        changed = meaning != self._meaning
        if self._key_held or (gap < inf and changed and time - self._acted < _DOUBLE_PRESS):
            return Verdict.IGNORE
        self._acted, self._meaning = time, meaning
        doubtful = gap < _FIRST_REPEAT and (changed or was_held)
        return Verdict.ACT_UNLESS_REPEATED if doubtful else Verdict.ACT

    def is_latest(self, time: float) -> bool:
        """Whether no other key has come since the one at this time."""
        return self._key_arrived == time

    def tap(self, x: int, y: int, time: float, meaning: Hashable) -> Verdict:
        near = abs(x - self._spot[0]) <= _NEAR[0] and abs(y - self._spot[1]) <= _NEAR[1]
        again = near and not self._key and time - self._acted < _DOUBLE_TAP
        if again and meaning != self._meaning:
            return Verdict.IGNORE
        self._key, self._spot, self._acted, self._meaning = "", (x, y), time, meaning
        return Verdict.ACT
