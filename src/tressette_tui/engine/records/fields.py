"""Splits a file's lines into records, and each record into its keys and values."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tressette_tui.engine.cards import DECK
from tressette_tui.engine.records.cards import (
    CARD,
    PUNCTUATION,
    is_mostly_cards,
    is_only_cards,
    with_codes,
    words,
)
from tressette_tui.engine.records.record import RecordError, plain
from tressette_tui.engine.records.text import MAX_LINE, Line, folded
from tressette_tui.engine.rules import HAND_SIZE

MAX_CARDS = {"first": HAND_SIZE, "second": HAND_SIZE, "monte": 2 * HAND_SIZE, "plays": len(DECK)}
CHOICE_KEYS = ("format", "rules", "declarations", "seat")
TEXT_KEYS = ("deal", "opponent", "date", "title", "conceded", "auto_from")
MAX_RECORD_LINES = 20_000  # blank ones apart

# Labels that mark a line as a note, whatever cards it names.
_NOTE_LABEL = r"notes?|nota|comment[so]?|better|best|meglio|hint|declar\w+|accus[aeio]|ملاحظة|تعليق"
_KEY = rf"(?!\d|{CARD}\b)(\w[^:=]{{0,30}})[:=](.*)"
_SWITCH = "on|off|yes|no|true|false"
_NO_COLON = (
    r"(format|rules|declarations?|seat|first|second|monte|plays)[ ,;\-–—>→]+"
    rf"(tressette.*|(?:standard|traditional|{_SWITCH}|[01])\.?|{CARD}\b.*)"
)
_FORMAT_AFTER_CHAT_PREFIX = r".{1,200}[:\]] *format *[:=] *(tressette\W*\d+\W*)"
_AS_OR_AD = r"(?<=[\w,] )a[sd](?= [^\W\d]{3})"  # in small letters within a sentence: no ace
_TRICK_LABEL = r"(?:#|\b(?:trick|presa|mano|(?:ال)?دخرة) *#?)(\d\d?)\b[.):]?"


@dataclass
class Value:
    """What follows a key: its text on each line that it runs over, with that line's number."""

    line: int
    parts: list[tuple[int, str]] = field(default_factory=list)
    characters: int = 0
    cards: int = 0  # about how many the parts hold so far

    @property
    def text(self) -> str:
        return " ".join(text for _, text in self.parts).strip()

    def add_cards(self, line: int, text: str) -> None:
        self.parts.append((line, text))
        self.cards += len(re.findall(CARD, text.replace(" ", "")))
        self.characters += len(text) + 1
        if self.characters > MAX_LINE:
            raise RecordError(line, f"these cards run past the limit of {MAX_LINE:,} characters")


class Skipped(NamedTuple):
    """A line taken for a note. Unless it is labelled as one, it must hide no play or option."""

    line: int
    key: str  # its label, if it has one
    text: str
    is_labelled_note: bool = False


@dataclass
class Fields:
    title: str | None
    values: dict[str, Value] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)


def split_records(lines: Iterable[Line]) -> Iterator[Fields]:
    record: Fields | None = None
    title: str | None = None  # for the record that starts next
    last_key, last_number, length = "", 0, 0
    note_indent = None  # of a labelled note that lists cards, which deeper lines carry on
    for number, indent, line in lines:
        after_gap, last_number, length = number > last_number + 1, number, length + 1
        if length > MAX_RECORD_LINES:
            raise RecordError(number, f"longer than the limit of {MAX_RECORD_LINES:,} lines")
        if line.startswith("#") and not line[1:2].isdecimal():
            continue
        whole = _without_comment(line)
        text = whole.partition("#")[0].strip()
        key, value = _key_and_value(text)
        if len(line) > MAX_LINE and "#" not in line[:MAX_LINE] and (key or last_key) in MAX_CARDS:
            raise RecordError(number, f"longer than the limit of {MAX_LINE:,} characters")
        if key == "format":
            if record:
                yield record
            record, length = Fields(title), 0
        if record and key in (*MAX_CARDS, *CHOICE_KEYS, *TEXT_KEYS):
            if key in TEXT_KEYS:
                value = re.split("[:=：]", line[:MAX_LINE], maxsplit=1)[-1]
            elif key == "plays":
                value += " " + "".join(whole.partition("#")[1:])
            _add(record, key, number, value)
            last_key, title, note_indent = key, None, None
        elif key in (*MAX_CARDS, *CHOICE_KEYS) and _is_value(key, value):
            raise RecordError(number, f'"{key}" comes before the line "format: tressette 1"')
        elif record and _starts_next_trick(record, whole):
            _add_plays(record, number, whole)
            last_key = "plays"
        elif not (record and not key and _continue(record, last_key, number, whole, after_gap)):
            is_labelled_note = bool(re.fullmatch(_NOTE_LABEL, key))
            wrapped = not key and note_indent is not None and indent > note_indent
            if not wrapped:
                note_indent = indent if is_labelled_note and is_only_cards(value) else None
            if record:
                note = _without_comment(re.sub(_AS_OR_AD, "", line[:MAX_LINE]))
                record.skipped.append(Skipped(number, key, note, is_labelled_note or wrapped))
            if key:
                last_key = ""  # the lines below belong to this unknown key
            if (after_gap or not record or not key) and not title and re.search(r"^[^`]*\w", text):
                title = plain(line[:MAX_LINE])
    if record:
        yield record


def _without_comment(line: str) -> str:
    """The folded line up to its comment. "#2" starts none, since it may number a trick."""
    return re.split(r"#(?!\d+\b)", folded(line[:MAX_LINE]), maxsplit=1)[0]


def _key_and_value(text: str) -> tuple[str, str]:
    bare = text.lstrip(PUNCTUATION)  # quoted in a mail, or an item in a list
    if found := re.fullmatch(_FORMAT_AFTER_CHAT_PREFIX, bare):
        return "format", found[1]
    found = re.match(_KEY, bare) or re.fullmatch(_NO_COLON, bare)
    key, value = (found[1].strip(PUNCTUATION), found[2].strip()) if found else ("", text)
    if key == "declaration" and re.fullmatch(_SWITCH, value.strip(PUNCTUATION)):
        key = "declarations"
    return key, value


def _is_value(key: str, value: str) -> bool:
    """Whether this is part of a record, and not a title such as "First: my best game"."""
    return bool(re.fullmatch(_NO_COLON, f"{key} {value}"))


def _add(record: Fields, key: str, number: int, text: str) -> None:
    if first := record.values.get(key):
        if key in MAX_CARDS or (key in CHOICE_KEYS and first.text != text):
            raise RecordError(number, f'"{key}" was already given on line {first.line}')
        return
    value = record.values[key] = Value(number)
    if key == "plays":
        _add_plays(record, number, text)
    elif key in MAX_CARDS:
        value.add_cards(number, with_codes(text))
    else:
        value.parts.append((number, text))


def _is_next_trick(plays: Value, label: str, text: str) -> bool:
    return int(label) == plays.cards // 2 + 1 and is_only_cards(with_codes(text))


def _starts_next_trick(record: Fields, text: str) -> bool:
    """Whether the line starts like "Trick 2: 2s 4s" or "#2 2s 4s", and that trick is due."""
    before, *labelled = re.split(_TRICK_LABEL, text)
    if not labelled or words(before) or "plays" not in record.values:
        return False
    return _is_next_trick(record.values["plays"], labelled[0], labelled[1])


def _add_plays(record: Fields, number: int, text: str) -> None:
    plays = record.values["plays"]
    before, *labelled = re.split(_TRICK_LABEL, text)
    before, mark, rest = before.partition("#")
    plays.add_cards(number, with_codes(before))
    if mark:
        record.skipped.append(Skipped(number, "", rest))
    for label, cards in zip(labelled[::2], labelled[1::2], strict=True):
        if _is_next_trick(plays, label, cards):
            plays.add_cards(number, with_codes(cards))
        else:
            record.skipped.append(Skipped(number, "", cards))


def _continue(record: Fields, key: str, number: int, whole: str, after_gap: bool) -> bool:
    """Adds a line without a key to the value above it, and says whether it belongs there."""
    value, text = record.values.get(key), whole.partition("#")[0].strip()
    if value is None or key in TEXT_KEYS or not text:
        return False
    if key in CHOICE_KEYS:
        if incomplete := value.text in ("", "tressette"):
            value.parts.append((number, text))
        return incomplete
    incomplete = value.cards < MAX_CARDS[key]
    if is_mostly_cards(with_codes(text) if incomplete else text):
        if key == "plays":
            _add_plays(record, number, whole)
        else:
            value.add_cards(number, with_codes(text))
        return True
    # A hand that lacks a card is noticed, but plays may stop anywhere.
    names_a_card = any(re.fullmatch(CARD, word) for word in words(text))
    if key == "plays" and incomplete and names_a_card and not after_gap:
        raise plays_or_note(number)
    return False


def plays_or_note(line: int) -> RecordError:
    return RecordError(line, 'more plays or a note? Leave only the cards, or start it with "# "')
