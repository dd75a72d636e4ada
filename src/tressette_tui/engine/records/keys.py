"""A record's keys, and the one rule that says whether a line looks like one of them."""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from tressette_tui.engine.records.cards import CARD, PUNCTUATION

_SEAT = "[01]|first|second"
_SWITCH = "on|off|yes|no|true|false"
_NUMBER = r"#?\d[\d,.٬ ]*"
_CARDS = rf"{CARD}\b.*"
# Each key, with the values by which it is known even where its line is not as we wrote it.
KEYS = {
    "format": "tressette.*",
    "rules": "standard|traditional",
    "declarations": f"{_SWITCH}|dealt|drawn",
    "calling_out": _SWITCH,
    "first": _CARDS,
    "second": _CARDS,
    "monte": _CARDS,
    "plays": _CARDS,
    "seat": _SEAT,
    "conceded": _SEAT,
    "called": _SEAT,
    "needed": _NUMBER,
    "auto_from": _NUMBER,
    "deal": _NUMBER,
    "date": r"\d+[-/.]\d+[-/.]\d+",
    "opponent": r"[\w:.]+",
    "title": "(?!)",  # any words could be one
}
HOUSE_KEYS = ("calling_out", "called", "needed")  # in format 1 these words may start a note
FREE_TEXT = ("opponent", "date", "title")
HEADINGS = ("deal", "date", "title")  # above `format`, such a line is the record's title

# A label that marks a line as a note, whatever keys or cards it names.
_NOTE = r"""(?x) [\W_]* (?: notes? | nota | comment[so]? | better | best | meglio | hint | winner
    | declar(?!ations)\w+ | accus[aeio] | ملاحظة | تعليق ) [\W_]*? [:=]"""
_WORD = r"(auto\Wfrom|calling\Wout|[^\W\d_]+(?:_[^\W\d_]+)?)(?: *([*_`~\"”]*) *([:=]))?"
_STEM = 4  # letters: "needs" is too short to be close to "needed"
_MARKS = '*_`~"“”'  # that chats and editors put around words


class KeyLine(NamedTuple):
    key: str
    certain: bool  # or else it only resembles the key
    value_start: int
    closing: str  # the marks that were opened before the key and are still open at its value


def is_labelled_note(line: str) -> bool:
    return bool(re.match(_NOTE, line))


def fits(key: str, value: str) -> bool:
    return bool(re.fullmatch(KEYS[key], value.strip(PUNCTUATION + "~")))


@lru_cache(maxsize=256)
def _close_keys(word: str) -> list[str]:
    return get_close_matches(word, KEYS, cutoff=0.75)


def _misspelt_key(word: str, value: str) -> str:
    """A key that is spelt or begins alike and that the value fits, or else the closest."""
    close = _close_keys(word)
    same_stem = [key for key in KEYS if len(key) > _STEM and key[:_STEM] == word[:_STEM]]
    fitting = [key for key in (*close, *same_stem) if fits(key, value)]
    return next(iter(fitting or close), "")


def key_of(line: str) -> KeyLine | None:
    """The key that a folded line certainly has, or else the first that it resembles."""
    resembled = None
    for word in re.finditer(_WORD, line[:300]):
        before, value = line[: word.start()], line[word.end() :]
        name = re.sub(r"^(auto|calling).?(from|out)$", r"\1_\2", word[1])
        has_colon = bool(word[3])
        starts_line = not any(map(str.isalpha, before))
        starts_message = starts_line or bool(re.search(r"[:\]>][\W_]*$", before))  # in a chat
        if name == "declaration" and fits("declarations", value):
            name = "declarations"
        elif starts_line and is_labelled_note(before + word[0]):
            break
        if name in KEYS:
            key, fitting = name, fits(name, value)
            if has_colon:
                is_value = fitting or key in FREE_TEXT or not value
                certain, similar = starts_line or (starts_message and is_value), True
            else:
                certain = starts_line and fitting
                similar = starts_message or (fitting and key not in (*FREE_TEXT, "deal"))
        elif starts_message and (key := _misspelt_key(name, value)):
            # Many names and words are a letter away from a short key.
            certain = False
            similar = fits(key, value) or (has_colon and len(key) > 4)
        else:
            continue
        opened = "" if word[2] else before[len(before.rstrip(_MARKS)) :]
        found = KeyLine(key, certain, word.end(), opened[::-1].replace("“", "”"))
        if certain:
            return found
        if similar and not resembled:
            resembled = found
    return resembled
