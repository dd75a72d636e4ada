"""From a terminal's bytes to Textual's events.

Textual's parser hands on a sequence that it does not know as one key press for each character,
and digits play cards. So it is given whole sequences only, and an unknown one is dropped.
"""

import codecs
import re
import time

from textual.events import InputEvent, Key
from textual.geometry import Size
from textual.message import Message

from tressette_tui.terminal.identity import cell_size
from tressette_tui.terminal.textual_private import XTermParser

_ESC = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_WHOLE = re.compile(
    r"""[^\x1b]
    | \x1b \[ M [^\x1b]{3}                              # a mouse report of the oldest kind
    | \x1b \[ \[ [A-E]                                  # F1 to F5 on the Linux console
    | \x1b \[ (?![M[]) [ -?]* [@-~]
    | \x1b O [0-9;]* [@-~]
    | \x1b [P\]_] [^\x00-\x1f]* (?: \x07 | \x1b\\ )     # a reply that is a string
    | \x1b [^\x1b[OP\]_]                                # Alt and a key
    """,
    re.VERBOSE,
)
_BEGUN = re.compile(r"\x1b(?:\[M[^\x1b]*|\[\[|\[[ -?]*|O[0-9;]*|[P\]_][^\x00-\x1f]*\x1b?)?")
_REST_AFTER_ESC = re.compile(r"\[|O[A-DFHP-S]|P>\||_G")

ESCAPE_PAUSE = 0.18  # seconds after which a lone ESC is the Esc key; a slow link can take 0.13
_ALT_GAP = 0.05  # a key that comes sooner than this after ESC was pressed with Alt
_TIME_TO_NOTICE = 1.0  # seconds without keys or clicks, after an Esc that proves to be none
_PATIENCE = 2.0  # seconds to wait for the rest of a sequence
_LONGEST = 65536  # characters kept of one sequence, such as a paste


class Keyboard:
    cell: Size | None = None  # in pixels, as the terminal last reported it

    def __init__(self) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        self._parser = XTermParser()
        self._held = ""
        self._held_at = 0.0
        self._escaped = False  # whether the last byte was ESC, and was reported as the Esc key
        self._deaf_until = 0.0

    def feed(self, data: bytes) -> list[Message]:
        now = time.monotonic()
        text, gap = self._decode(data), now - self._held_at
        continues = _REST_AFTER_ESC.match(text)
        events = self.pause() if gap > _ALT_GAP and not continues else []
        if gap < _PATIENCE:
            if self._escaped and continues:
                # The false Esc may have closed a page, and the next keys were meant for that page.
                self._held, self._deaf_until = _ESC, now + _TIME_TO_NOTICE
            text = self._held + text
        self._held, self._escaped = "", False
        start = 0
        while start < len(text):
            end = _end_of_sequence(text, start)
            if end is None:
                self._held = _shortened(text[start:])
                break
            events += self._events(text[start:end])
            start = end
        self._held_at = now
        if now < self._deaf_until:
            return [event for event in events if not _acts_on_the_screen(event)]
        return events

    @property
    def may_be_escape(self) -> bool:
        """Only a pause tells the Escape key from the start of a sequence."""
        return self._held == _ESC

    def pause(self) -> list[Message]:
        """Call it when nothing has come for `ESCAPE_PAUSE`."""
        if not self.may_be_escape:
            return []
        self._held, self._escaped = "", True
        key = Key("escape", _ESC)
        key.time = self._held_at  # Screens tell a held key by the times at which it arrived.
        return [key]

    def _events(self, sequence: str) -> list[Message]:
        if sequence == _ESC:
            return [Key("escape", _ESC)]
        if size := cell_size(sequence.encode()):
            self.cell = Size(*size)
            return []
        if sequence == "\n":  # Enter arrives so if it was pressed before the game started.
            sequence = "\r"
        elif sequence.startswith(_PASTE_START):
            sequence = _PASTE_START + sequence[6:-6].replace(_ESC, "") + _PASTE_END
        elif len(sequence) > 32 or _ESC in sequence[1:]:
            return []  # The parser would give up on it, and press its characters as keys.
        try:
            events = list(self._parser.feed(sequence))
        except (ValueError, OverflowError):  # The parser does not check a sequence's numbers.
            events = []
        if not events:
            self._parser = XTermParser()
        return events


def _acts_on_the_screen(event: Message) -> bool:
    return isinstance(event, InputEvent) and not (isinstance(event, Key) and event.key == "ctrl+c")


def _end_of_sequence(text: str, start: int) -> int | None:
    """Where the key or sequence at `start` ends, or None if more of it is still to come."""
    if text.startswith(_PASTE_START, start):
        end = text.find(_PASTE_END, start)
        return end + len(_PASTE_END) if end >= 0 else None
    if whole := _WHOLE.match(text, start):
        return whole.end()
    begun = _BEGUN.match(text, start)
    assert begun is not None
    if begun.end() == len(text):
        return None
    # The sequence was interrupted. If it ends in an escape, that starts the next one.
    return begun.end() - (len(begun[0]) > 1 and begun[0].endswith(_ESC))


def _shortened(held: str) -> str:
    """Cuts the middle out of an overlong sequence. Its two ends are needed to recognise it."""
    return held if len(held) <= _LONGEST else held[: _LONGEST - 8] + held[-8:]
