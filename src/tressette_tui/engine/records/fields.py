"""Splits a file's lines into records, and each record into its keys and values."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tressette_tui.engine.cards import DECK
from tressette_tui.engine.records.cards import (
    CARD,
    is_mostly_cards,
    is_only_cards,
    with_codes,
    words,
)
from tressette_tui.engine.records.keys import (
    FREE_TEXT,
    HEADINGS,
    KeyLine,
    fits,
    is_labelled_note,
    key_of,
)
from tressette_tui.engine.records.record import RecordError, read_text, without_comment
from tressette_tui.engine.records.text import MAX_LINE, Line, folded
from tressette_tui.engine.rules import HAND_SIZE

MAX_CARDS = {"first": HAND_SIZE, "second": HAND_SIZE, "monte": 2 * HAND_SIZE, "plays": len(DECK)}
MAX_RECORD_LINES = 20_000  # blank ones apart

_LABEL = rf"\W*(?!\d|{CARD}\b)(\w[^:=#]{{0,30}})[:=](.*)"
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


class Doubt(NamedTuple):
    """A line that looks like a key and was not read."""

    line: int
    key: str
    repeats: bool = False  # it certainly has the key, and an earlier line gave another value


@dataclass
class Fields:
    title: str | None
    values: dict[str, Value] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)


def split_records(lines: Iterable[Line]) -> Iterator[Fields]:
    record: Fields | None = None
    title, title_line = "", 0  # for the record that starts next
    last_key, last_number, length = "", 0, 0
    note_indent = None  # of a labelled note that lists cards, which deeper lines carry on
    for number, indent, line in lines:
        after_gap = number > last_number + 1
        last_number = number
        length += 1
        if length > MAX_RECORD_LINES:
            raise RecordError(number, f"longer than the limit of {MAX_RECORD_LINES:,} lines")
        is_cut = len(line) > MAX_LINE and "#" not in line[:MAX_LINE]
        line = line[:MAX_LINE]
        if not (text := without_comment(folded(line))):
            continue
        found = key_of(text)
        key = found.key if found and found.certain else ""
        if is_cut and (key or last_key) in MAX_CARDS:
            raise RecordError(number, f"longer than the limit of {MAX_LINE:,} characters")
        if key == "format":
            if record:
                yield _without_headings(record, title_line if title else number)
            record, length = Fields(title), 0
        if found and key and record and _add(record, found, number, line, text):
            last_key, title, note_indent = key, "", None
            continue
        if found and key and not record and key not in HEADINGS:
            if fits(key, text[found.value_start :]):
                raise RecordError(number, f'"{key}" comes before the line "format: tressette 1"')
        elif found and record:
            record.doubts.append(Doubt(number, found.key, repeats=found.certain))
        text = _before_comment(text)
        labelled = re.match(_LABEL, text)
        label, rest = labelled.groups() if labelled else ("", text)
        if record and _starts_next_trick(record, text):
            _add_plays(record, number, text)
            last_key = "plays"
        elif label or not (record and _continue(record, last_key, number, line, after_gap)):
            is_note = is_labelled_note(text)
            wrapped = not label and note_indent is not None and indent > note_indent
            if not wrapped:
                note_indent = indent if is_note and is_only_cards(rest) else None
            if record:
                note = _before_comment(folded(re.sub(_AS_OR_AD, "", line)))
                record.skipped.append(Skipped(number, label, note, is_note or wrapped))
            if label:
                last_key = ""  # the lines below belong to this unknown key
            may_be_title = (after_gap or not record or not label) and not title
            if may_be_title and re.search(r"^[^`#]*\w", text):
                title, title_line = read_text("title", line), number
    if record:
        yield record


def _without_headings(record: Fields, start: int) -> Fields:
    """From the line `start` on, "Deal 2" or "Date: Friday" is about the next record."""
    record.doubts = [d for d in record.doubts if d.line < start or d.key not in HEADINGS]
    return record


def _before_comment(text: str) -> str:
    """Among cards a comment needs no space before it. "#2" may number a trick, so starts none."""
    return re.split(r"#(?!\d+\b)", text, maxsplit=1)[0]


def _add(record: Fields, found: KeyLine, number: int, line: str, folded_line: str) -> bool:
    """Gives the record this line's value. False if the key already has another."""
    key, text = found.key, folded_line[found.value_start :]
    if key in FREE_TEXT:
        # Free text keeps its own spelling, so find where the value starts in the unfolded line.
        start = bisect_left(
            range(len(line)), found.value_start, key=lambda n: len(folded(line[:n]))
        )
        text = line[start:].strip()
        if text.startswith(found.closing):
            text = read_text(key, text.removeprefix(found.closing))
        else:
            text = read_text(key, text.removesuffix(found.closing))
    else:
        if other := key_of(text):  # two lines have run together
            record.doubts.append(Doubt(number, other.key))
        text = _before_comment(text)
        if key != "plays":
            text = text.lstrip(" #").partition("#")[0]
        text = text.strip()
    if first := record.values.get(key):
        return key not in MAX_CARDS and first.text == text
    value = record.values[key] = Value(number)
    if key == "plays":
        _add_plays(record, number, text)
    elif key in MAX_CARDS:
        value.add_cards(number, with_codes(text))
    else:
        value.parts.append((number, text))
    return True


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


def _continue(record: Fields, key: str, number: int, line: str, after_gap: bool) -> bool:
    """Adds a line without a key to the value above it, and says whether it belongs there."""
    whole = _before_comment(folded(line))
    value, text = record.values.get(key), whole.partition("#")[0].strip()
    if value is None or not text:
        return False
    if key not in MAX_CARDS:
        if incomplete := value.text in ("", "tressette"):
            value.parts.append((number, read_text(key, line) if key in FREE_TEXT else text))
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
