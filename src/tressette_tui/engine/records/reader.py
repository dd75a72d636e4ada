"""Reads records: turns their keys and values into deals, or names the line that is wrong."""

import re
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from tressette_tui.engine.cards import Card
from tressette_tui.engine.deal import Deal, IllegalCard
from tressette_tui.engine.records.cards import (
    BY_CODE,
    CARD,
    PUNCTUATION,
    cards_among_words,
    with_codes,
    words,
)
from tressette_tui.engine.records.fields import (
    MAX_CARDS,
    Doubt,
    Fields,
    Skipped,
    Value,
    plays_or_note,
    split_records,
)
from tressette_tui.engine.records.keys import HOUSE_KEYS, fits
from tressette_tui.engine.records.record import FORMAT_VERSION, Record, RecordError, plain
from tressette_tui.engine.records.text import numbered_lines
from tressette_tui.engine.rules import RULE_SETS, Rules

_T = TypeVar("_T")

_SEATS = {"0": 0, "1": 1, "first": 0, "second": 1}
_SWITCH = {"on": True, "off": False, "yes": True, "no": False, "true": True, "false": False}
_DECLARING = {"on": "dealt", "off": "off", "drawn": "drawn", "dealt": "dealt"}
_DECLARING |= {word: "dealt" if on else "off" for word, on in _SWITCH.items()}
# An option that is misspelt or put in words: "declaratons: off", "senza accusi", "my seat is 1".
_DECLARATIONS = r"\b(?:decl|de[clar]{3}|dichiaraz|accus[aeio]\b|(?:ال)?[إا]علان)"
_NEGATION = r"\b(?:off|no|not|none|false|0|without|disabled|senza|niente|بدون|بلا|دون|لا)\b"
_RULE = r"\b(?:rules?|regol[ae]|(?:ال)?ق(?:اعدة|واعد))\b"
_DRAWN = r"\b(?:drawn|pescat[aeio]|(?:ال)?مسحوب\w*)\b"
_SEAT = r"\b(?:seats?|posto|(?:ال)?مقعد)(?:\W+\w+)??"
_SEAT_AS_KEY = rf"{_SEAT} *[:=]\W*(?:\d|first|second)\b"
_SEAT_IN_WORDS = rf"{_SEAT_AS_KEY}|{_SEAT}\W*(?:\d|first|second)\W*$"


def read_records(data: bytes | str) -> list[Record]:
    records = [_record(fields) for fields in split_records(numbered_lines(data))]
    if not records:
        raise RecordError(None, 'no record here: one starts with the line "format: tressette 1"')
    return records


def _record(fields: Fields) -> Record:
    values = fields.values
    version = _version(values["format"])
    unknown_keys = HOUSE_KEYS if version == 1 else ()
    for key in unknown_keys:
        if (value := values.pop(key, None)) and key != "needed" and fits(key, value.text):
            raise RecordError(value.line, f'"{key}" needs the line "format: tressette 2"')
    for doubt in fields.doubts:
        if doubt.key not in unknown_keys:
            _check_is_note(doubt, values)
    for key in ("rules", *MAX_CARDS):
        if key not in values:
            raise RecordError(values["format"].line, f'this record has no "{key}" line')
    deal = Deal(_deck(values), _rules(values))
    for skipped in fields.skipped:
        _check_no_option(skipped, values, deal.rules, version)
    deal = _played(deal, values["plays"], fields.skipped)
    texts = {key: value.text for key, value in values.items()}
    record = Record(
        deal,
        seat=_choice(values, "seat", _SEATS),
        number=_number(values, "deal"),
        opponent=texts.get("opponent"),
        date=texts.get("date"),
        title=texts.get("title") or fields.title,
        conceded=_choice(values, "conceded", _SEATS),
        auto_from=_number(values, "auto_from"),
    )
    called, needed = _choice(values, "called", _SEATS), _number(values, "needed")
    if called is None and needed is not None:
        raise RecordError(
            values["needed"].line, '"needed" belongs with a line "called: 0" or "called: 1"'
        )
    try:
        return record if called is None else replace(record, called=called, needed=needed)
    except ValueError as error:
        raise RecordError(values["called"].line, str(error)) from None


def _check_is_note(doubt: Doubt, values: Mapping[str, Value]) -> None:
    """A line that only resembles a key is a note if another line has that key."""
    line, key, repeats = doubt
    if repeats:
        raise RecordError(line, f'"{key}" was already given on line {values[key].line}')
    if key not in values:
        advice = f'Start the line with "{key}: ", or with "# "'
        raise RecordError(line, f'the key "{key}" or a note? {advice}')


def _bare(values: Mapping[str, Value], key: str) -> str:
    """The key's value without the marks around it. A minus sign stays."""
    text = values[key].text if key in values else ""
    sign = "-" if re.match(r"-\d", text) else ""
    return sign + text.strip(PUNCTUATION + "~")


def _number(values: Mapping[str, Value], key: str) -> int | None:
    text = _bare(values, key)
    if text and not re.fullmatch(r"[0-9]+(?:[,.٬ '][0-9]{3})*", text):
        raise RecordError(values[key].line, f"{key} must be a whole number, not {_quoted(text)}")
    return int(re.sub(r"\D", "", text)[:30]) if text else None


def _quoted(text: str) -> str:
    return f'"{plain(text, 30)}"'


def _version(value: Value) -> int:
    found = re.fullmatch(r"tressette[\W_]*v?0*([0-9]{1,9})(?:\.0)?", value.text.strip(PUNCTUATION))
    version = int(found[1]) if found else 0
    if version > FORMAT_VERSION:
        cause = f'the format "tressette {version}" is newer than this release reads: update it'
        raise RecordError(value.line, cause)
    if version < 1:
        raise RecordError(value.line, f'the format {_quoted(value.text)} is not "tressette 1"')
    return version


def _choice(
    values: Mapping[str, Value], key: str, choices: Mapping[str, _T], listed: int = 2
) -> _T | None:
    """A refusal names the first `listed` of the choices."""
    text = _bare(values, key)
    if text and text not in choices:
        *others, last = list(choices)[:listed]
        allowed = f"{', '.join(others)} or {last}"
        raise RecordError(values[key].line, f"{key} must be {allowed}, not {_quoted(text)}")
    return choices.get(text)


def _rules(values: Mapping[str, Value]) -> Rules:
    if (rules := _choice(values, "rules", RULE_SETS)) is None:
        raise RecordError(values["rules"].line, f"rules must be {' or '.join(RULE_SETS)}")
    declaring = _choice(values, "declarations", _DECLARING, listed=3) or rules.declaring
    calling_out = bool(_choice(values, "calling_out", _SWITCH))
    try:
        return Rules(rules.traditional, declaring != "off", declaring == "drawn", calling_out)
    except ValueError as error:
        key = "calling_out" if declaring == "off" else "declarations"
        raise RecordError(values[key].line, str(error)) from None


def _cards(value: Value) -> Iterator[tuple[int, Card]]:
    """Each card with its line. Spaces are ignored, which is safe as no rank is also a suit."""
    rank, rank_line = "", 0  # a rank that a space or a wrap has parted from its suit
    for line, text in value.parts:
        for word in words(text):
            if rank and rank + word[0] not in BY_CODE:
                raise _no_card(rank_line, rank)
            joined = rank + word
            pairs = [joined[start : start + 2] for start in range(0, len(joined), 2)]
            rank = pairs.pop() if len(joined) % 2 else ""
            rank_line = line
            if not all(pair in BY_CODE for pair in pairs) or rank not in "a234567jqk":
                raise _no_card(line, word)
            yield from ((line, BY_CODE[pair]) for pair in pairs)
    if rank:
        raise _no_card(rank_line, rank)


def _no_card(line: int, word: str) -> RecordError:
    spelling = "one of A 2 3 4 5 6 7 J Q K, then one of d c s b; a note starts with #"
    return RecordError(line, f"{_quoted(word)} is not a card ({spelling})")


def _deck(values: Mapping[str, Value]) -> tuple[Card, ...]:
    places: dict[Card, str] = {}
    for key in ("first", "second", "monte"):
        size, before = MAX_CARDS[key], len(places)
        for line, card in _cards(values[key]):
            if card in places:
                where = f"{places[card]} and in {key}" if places[card] != key else key
                raise RecordError(line, f"{card} is dealt twice, in {where}")
            places[card] = key
        if (count := len(places) - before) != size:
            raise RecordError(values[key].line, f"{key} needs {size} cards, and has {count}")
    return tuple(places)


def _check_no_option(
    skipped: Skipped, values: Mapping[str, Value], rules: Rules, version: int
) -> None:
    """Refuses a skipped line that seems to set an option which the record otherwise lacks."""
    text = skipped.text
    if skipped.is_labelled_note and not re.match(_DECLARATIONS, skipped.key):
        return
    if "seat" not in values and re.search(_SEAT_AS_KEY if skipped.key else _SEAT_IN_WORDS, text):
        form = '"seat: 0" or "seat: 1"'
    elif (
        "declarations" not in values
        and version > 1
        and re.search(f"{_DECLARATIONS}|{_RULE}", text)
        and re.search(_DRAWN, text)
    ):
        form = '"declarations: drawn"'
    elif (
        "declarations" not in values
        and rules.declarations
        and re.search(_DECLARATIONS, text)
        and re.search(_NEGATION, text)
    ):
        form = '"declarations: off"'
    else:
        return
    raise RecordError(skipped.line, f'an option or a note? Write {form}, or start it with "# "')


def _played(deal: Deal, plays: Value, skipped: list[Skipped]) -> Deal:
    """The deal after its plays. Each skipped line is judged by the position at that line."""
    notes = deque(note for note in skipped if note.line >= plays.line and not note.is_labelled_note)
    doubt: RecordError | None = None  # it is dropped if the deal turns out to be whole
    try:
        for line, card in _cards(plays):
            while notes and notes[0].line < line:
                note = notes.popleft()
                doubt = doubt or _doubt(note, deal)
            deal = deal.play(card)
    except IllegalCard as error:
        raise doubt or RecordError(line, f"play {len(deal.plays) + 1}: {error}", error) from None
    except RecordError as error:
        if not deal.finished:  # words after the last trick hide no card
            raise doubt or error from None
    for note in notes:
        doubt = doubt or _doubt(note, deal)
    if doubt and not deal.finished:
        raise doubt
    return deal


def _doubt(note: Skipped, deal: Deal) -> RecordError | None:
    """A refusal, if the line names a card that could be played next or a row of unplayed cards."""
    text = " ".join(words(with_codes(note.text)))
    cards = cards_among_words(text)
    mistyped = rf"(?!{CARD})\d\d?[a-z]"
    neighbour = mistyped if note.key else f"(?:{CARD}|{mistyped})"
    in_a_row = re.search(rf"\b(?:{CARD} ?{neighbour}|{neighbour} {CARD})\b", text)
    if {*cards} & {*deal.legal} or (in_a_row and {*cards} - {*deal.plays}):
        return plays_or_note(note.line)
    return None
