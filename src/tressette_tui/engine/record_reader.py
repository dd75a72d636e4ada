"""Reading records: from keys and values to a deal, or to the line and the cause of a fault."""

import re
from collections.abc import Iterator, Mapping
from typing import TypeVar

from tressette_tui.engine.cards import DECK, Card
from tressette_tui.engine.deal import Deal, IllegalCard
from tressette_tui.engine.record import FORMAT_VERSION, Record, RecordError, plain
from tressette_tui.engine.record_fields import (
    CARD_KEYS,
    PUNCTUATION,
    Fields,
    Value,
    split_records,
    words,
)
from tressette_tui.engine.record_text import folded, numbered_lines
from tressette_tui.engine.rules import HAND_SIZE, RULE_SETS, Rules

_T = TypeVar("_T")

_CARDS = {card.lower(): card for card in DECK}
_SIZES = {"first": HAND_SIZE, "second": HAND_SIZE, "monte": len(DECK) - 2 * HAND_SIZE}
_SWITCH = {"on": True, "off": False, "yes": True, "no": False, "true": True, "false": False}


def read_records(data: bytes | str) -> list[Record]:
    """Every record in a file: at least one, or else a `RecordError`."""
    records = [_record(fields) for fields in split_records(numbered_lines(data))]
    if not records:
        raise RecordError(None, 'no record here: one starts with the line "format: tressette 1"')
    return records


def _record(fields: Fields) -> Record:
    values = fields.values
    _check_format(values["format"])
    for key in ("rules", *CARD_KEYS):
        if key not in values:
            raise RecordError(values["format"].line, f'this record has no "{key}" line')
    deal = _played(Deal(_deck(values), _rules(values)), values["plays"])
    notes = {key: value.text for key, value in values.items()}
    digits = "".join(words(folded(notes.get("deal", "")).lstrip("#").partition("#")[0]))
    return Record(
        deal,
        seat=_choice(values, "seat", {"0": 0, "1": 1}),
        number=int(digits) if re.fullmatch("[0-9]{1,20}", digits) else None,
        opponent=notes.get("opponent"),
        date=notes.get("date"),
        title=notes.get("title") or fields.title,
    )


def _quoted(text: str) -> str:
    return f'"{plain(text, 30)}"'


def _check_format(value: Value) -> None:
    found = re.fullmatch(r"tressette[\W_]*v?0*([0-9]{1,9})(?:\.0)?", value.text.strip(PUNCTUATION))
    version = int(found[1]) if found else 0
    if version > FORMAT_VERSION:
        cause = f'the format "tressette {version}" is newer than this release reads: update it'
        raise RecordError(value.line, cause)
    if version < 1:
        raise RecordError(value.line, f'the format {_quoted(value.text)} is not "tressette 1"')


def _choice(values: Mapping[str, Value], key: str, choices: Mapping[str, _T]) -> _T | None:
    text = values[key].text.strip(PUNCTUATION) if key in values else ""
    if text and text not in choices:
        allowed = " or ".join(list(choices)[:2])
        raise RecordError(values[key].line, f"{key} must be {allowed}, not {_quoted(text)}")
    return choices.get(text)


def _rules(values: Mapping[str, Value]) -> Rules:
    rules = _choice(values, "rules", RULE_SETS)
    if rules is None:
        raise RecordError(values["rules"].line, f"rules must be {' or '.join(RULE_SETS)}")
    declarations = _choice(values, "declarations", _SWITCH)
    try:
        return rules if declarations is None else Rules(rules.traditional, declarations)
    except ValueError as error:
        raise RecordError(values["declarations"].line, str(error)) from None


def _cards(value: Value) -> Iterator[tuple[int, Card]]:
    """Each card with its line. No rank is also a suit, so spacing cannot change the meaning."""
    rank, rank_line = "", 0  # a rank that a space or a wrap has parted from its suit
    for line, text in value.parts:
        for word in words(text):
            if rank and rank + word[0] not in _CARDS:
                raise _no_card(rank_line, rank)
            joined = rank + word
            pairs = [joined[start : start + 2] for start in range(0, len(joined), 2)]
            rank, rank_line = pairs.pop() if len(joined) % 2 else "", line
            if not all(pair in _CARDS for pair in pairs) or rank not in "a234567jqk":
                raise _no_card(line, word)
            yield from ((line, _CARDS[pair]) for pair in pairs)
    if rank:
        raise _no_card(rank_line, rank)


def _no_card(line: int, word: str) -> RecordError:
    spelling = "one of A 2 3 4 5 6 7 J Q K, then one of d c s b; a note starts with #"
    return RecordError(line, f"{_quoted(word)} is not a card ({spelling})")


def _deck(values: Mapping[str, Value]) -> tuple[Card, ...]:
    places: dict[Card, str] = {}
    for key, size in _SIZES.items():
        before = len(places)
        for line, card in _cards(values[key]):
            if card in places:
                where = f"{places[card]} and in {key}" if places[card] != key else key
                raise RecordError(line, f"{card} is dealt twice, in {where}")
            places[card] = key
        if (count := len(places) - before) != size:
            raise RecordError(values[key].line, f"{key} needs {size} cards, and has {count}")
    return tuple(places)


def _played(deal: Deal, plays: Value) -> Deal:
    try:
        for line, card in _cards(plays):
            deal = _after(deal, line, card)
    except RecordError as error:
        if error.illegal or not deal.finished:  # words after the last trick hide no card
            raise
    return deal


def _after(deal: Deal, line: int, card: Card) -> Deal:
    try:
        return deal.play(card)
    except IllegalCard as error:
        raise RecordError(line, f"play {len(deal.plays) + 1}: {error}", error) from None
