"""From lines to each record's keys and values: telling wrapped cards from titles and notes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from tressette_tui.engine.record import RecordError, plain
from tressette_tui.engine.record_text import MAX_LINE, folded

CARD_KEYS = ("first", "second", "monte", "plays")
CHOICE_KEYS = ("format", "rules", "declarations", "seat")
NOTE_KEYS = ("deal", "opponent", "date", "title")
PUNCTUATION = " ,،٬٫;؛.·•/\\|-–—_()[]{}<>\"'«»“”‘’`*!"

_CARD = "[a2-7jqk][dcsb]"
_WORD = f"[^{re.escape(PUNCTUATION)}]+"
# Several cards with no space, a card that a wrap has cut in two, or a mistyped card.
_LIKE_CARDS = rf"[dcsb]?(?:{_CARD})*[a2-7jqk]?|\d\d?[a-z]|[ajqk].|.[dcsb]"
_KEY = rf"(?!\d|{_CARD}\b)(\w[^:=]{{0,30}})[:=](.*)"
_NO_COLON = (
    rf"(format|rules|declarations|seat|first|second|monte|plays)[ ,;]+"
    rf"(tressette.*|standard|traditional|on|off|[01]|{_CARD}\b.*)"
)


@dataclass
class Value:
    """What follows a key, with the number of each line that it runs over."""

    line: int
    parts: list[tuple[int, str]]

    @property
    def text(self) -> str:
        return " ".join(text for _, text in self.parts).strip()


@dataclass
class Fields:
    title: str | None
    values: dict[str, Value] = field(default_factory=dict)


def words(text: str) -> list[str]:
    """Without punctuation and the numbers of tricks, as in "1. 5d Kb"."""
    return re.findall(_WORD, re.sub(r"(?<!\S)\d\d?[.):](?=\s|$)", " ", text))


def split_records(lines: Iterable[tuple[int, str]]) -> Iterator[Fields]:
    record: Fields | None = None
    title: str | None = None  # for the record that starts next
    last_key, last_line = "", 0
    for number, line in lines:
        apart, last_line = number > last_line + 1, number
        if line.startswith("#"):
            continue
        text = folded(line[:MAX_LINE].partition("#")[0])
        key, value = _key_and_value(text)
        if len(line) > MAX_LINE and "#" not in line[:MAX_LINE] and _holds_cards(key, last_key):
            raise RecordError(number, f"longer than the limit of {MAX_LINE:,} characters")
        if key == "format":
            if record:
                yield record
            record = Fields(title)
        if record and key in CARD_KEYS + CHOICE_KEYS + NOTE_KEYS:
            if key in NOTE_KEYS:
                value = re.split("[:=：]", line[:MAX_LINE], maxsplit=1)[-1]
            _add(record, key, Value(number, [(number, value)]))
            last_key, title = key, None
        elif key in CARD_KEYS + CHOICE_KEYS and _is_value(key, value):
            raise RecordError(number, f'"{key}" comes before the line "format: tressette 1"')
        elif record and not key and _continues(record, last_key, number, text, apart):
            record.values[last_key].parts.append((number, text))
        else:
            if key:
                last_key = ""  # so that the wrapped value of an unknown key is ignored with it
            if (apart or not record or not key) and not title and re.search(r"^[^`]*\w", text):
                title = plain(line[:MAX_LINE])
    if record:
        yield record


def _holds_cards(key: str, last_key: str) -> bool:
    return (key or last_key) in CARD_KEYS


def _key_and_value(text: str) -> tuple[str, str]:
    bare = text.lstrip(PUNCTUATION)  # quoted in a mail, or an item in a list
    found = re.match(_KEY, bare) or re.fullmatch(_NO_COLON, bare)
    return (found[1].strip(PUNCTUATION), found[2].strip()) if found else ("", text)


def _is_value(key: str, value: str) -> bool:
    """Whether this is part of a record, and not a title such as "First: my best game"."""
    return bool(re.fullmatch(_NO_COLON, f"{key} {value}"))


def _add(record: Fields, key: str, value: Value) -> None:
    first = record.values.setdefault(key, value)
    if key in NOTE_KEYS or first is value:
        return
    if key in CARD_KEYS or first.text != value.text:
        raise RecordError(value.line, f'"{key}" was already given on line {first.line}')


def _continues(record: Fields, key: str, number: int, text: str, apart: bool) -> bool:
    """Whether a line without a key is the rest of the value above it."""
    if key in CHOICE_KEYS:
        return record.values[key].text in ("", "tressette")
    if key not in CARD_KEYS:
        return False
    found = words(text)
    if 2 * sum(bool(re.fullmatch(_LIKE_CARDS, word)) for word in found) > len(found):
        return True
    if key == "plays" and not apart and any(re.fullmatch(_CARD, word) for word in found):
        # A hand that lacks a card is noticed, but plays may stop anywhere.
        so_far = re.findall(_CARD, record.values[key].text)
        if len(so_far) < 40:
            raise RecordError(number, "more plays or a note? Start a note with #")
    return False
