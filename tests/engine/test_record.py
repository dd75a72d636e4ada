import codecs
import re
import textwrap
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.engine.reading import error_in, read, refusal
from tests.positions import deals, played
from tressette_tui.engine import (
    STANDARD,
    TRADITIONAL,
    Deal,
    Fault,
    Record,
    RecordError,
    Rules,
    read_records,
    write_record,
)
from tressette_tui.engine.records.text import MAX_BYTES

SAMPLE = Path(__file__).parents[1] / "samples" / "records-1.txt"
CLEAN = """\
format: tressette 1
rules: standard
first: 5d Kc 6b 2s 7s Qc Ks 7c 2d 5b
second: 6s Qs Kb Ac 6c Qb Ab As 4s Jc
monte: Ad 7d 2c 4d Kd 6d 5c 3b Jb 5s 3s Qd Jd 4c 4b 7b 3c 2b Js 3d
plays: 5d Kb Ad 7d Kc 6c
"""
ARABIC_DIGITS = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")
PERSIAN_DIGITS = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")


def categories(text):
    return {unicodedata.category(char) for char in text if char not in "\u200c\u200d"}


def between_cards(separator, text=CLEAN):
    return re.sub(r"(?<= \w\w) (?=\w\w\b)", separator, text)


def wrapped(text, width, **how):
    return "\n".join(textwrap.fill(line, width, **how) for line in text.splitlines())


def test_a_record_gives_its_hands_monte_and_plays():
    deal = read(CLEAN).deal
    assert (deal.dealt(0)[0], deal.dealt(1)[-1], deal.rewound().monte[0]) == ("5d", "Jc", "Ad")
    assert deal.plays == ("5d", "Kb", "Ad", "7d", "Kc", "6c")
    assert write_record(Record(deal)) == CLEAN


def test_the_first_formats_sample_reads_as_it_always_has():
    first, second = read_records(SAMPLE.read_bytes())
    assert (first.deal.thirds, first.number, first.seat) == ((14, 21), 7, 0)
    assert (first.opponent, first.date, first.title) == ("heuristic", "2026-12-25", None)
    assert (second.deal.rules, second.deal.result.points) == (TRADITIONAL, (1, 3))
    assert second.title == "Una napoletana, perché no"


AS_SAVED = {
    "capitals": CLEAN.upper(),
    "small letters": CLEAN.lower(),
    "commas": between_cards(", "),
    "commas alone": between_cards(","),
    "Arabic commas": between_cards("، "),
    "semicolons": between_cards(";"),
    "dashes": between_cards(" – "),
    "no spaces": between_cards(""),
    "tabs": CLEAN.replace(" ", "\t"),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "spaced colons": CLEAN.replace(": ", "  :  "),
    "tight colons": CLEAN.replace(": ", ":"),
    "wide colons": CLEAN.replace(":", "："),
    "equals signs": CLEAN.replace(":", " ="),
    "no colons": CLEAN.replace(":", ""),
    "full stops": CLEAN.replace("\n", ".\n"),
    "Arabic digits": CLEAN.translate(ARABIC_DIGITS),
    "Persian digits": CLEAN.translate(PERSIAN_DIGITS),
    "direction marks": "\u200f" + CLEAN.replace(" ", "\u2069 \u2066").replace("\n", "\n\u200e"),
    "a mark inside a card": CLEAN.replace("5d", "5\u061cd"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "CRLF twice over": CLEAN.replace("\n", "\r\r\n"),
    "many CRs": "\r" * 10**6 + CLEAN,
    "no last newline": CLEAN.rstrip(),
    "DOS's end mark": CLEAN + "\x1a",
    "a BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "UTF-16 BE": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "a Western comment": ("# perché…\n" + CLEAN).encode("cp1252"),
    "a Japanese comment": (CLEAN.rstrip() + " # 表示\n").encode("shift_jis"),
    "blank lines": CLEAN.replace("\n", "\n \n\n"),
    "comments": CLEAN.replace("\n", " # 3c: no\n# plays: 4d\n"),
    "indented": textwrap.indent(CLEAN, "    "),
    "quoted in a mail": textwrap.indent(wrapped(CLEAN, 30), "> "),
    "fenced": f"```text\n{CLEAN}```\n",
    "coloured": "".join(f"\x1b[1;32m{line}\x1b[0m\n" for line in CLEAN.splitlines()),
    "a title": "Friday: 3c was wrong\n=====\n\n" + CLEAN,
    "a title like a key": "First: my best game\nDate: Friday\n" + CLEAN,
    "a greeting below": CLEAN + "Good game, see you at 7\n\nAs ever, and mind the 3c\n",
    "wrapped": wrapped(CLEAN, 16),
    "wrapped and spaced": wrapped(CLEAN, 20).replace("\n", "\n\n"),
    "wrapped inside a card": CLEAN.replace("3s Qd", "3\ns Qd").replace("7d Kc", "7\nd Kc"),
    "values below their keys": CLEAN.replace(": ", ":\n  "),
    "numbered tricks": CLEAN.replace("5d Kb Ad 7d Kc", "\n1. 5d Kb\n2) Ad 7d\n3: Kc"),
    "unknown keys": CLEAN + "event: Friday\nbetter: 2s\n  4s 7s\n",
    "keys in another order": "\n".join(CLEAN.splitlines()[n] for n in (0, 5, 4, 3, 2, 1)),
    "declarations off": CLEAN + "declarations: off\n",
}


@pytest.mark.parametrize("how", AS_SAVED)
def test_a_record_as_people_save_it_reads_like_a_clean_one(how):
    assert AS_SAVED[how] != CLEAN
    assert read(AS_SAVED[how]).deal == read(CLEAN).deal


@pytest.mark.parametrize(
    ("title", "encoding"),
    [("Perché no", "cp1252"), ("جولة", "cp1256"), ("Friday", "utf-16-le"), ("Friday", "utf-32")],
)
def test_text_in_another_encoding_is_refused_and_not_guessed_at(title, encoding):
    error = error_in(f"{title}\n\n{CLEAN}".encode(encoding))
    assert str(error) == "line 1: this is not UTF-8 text: save it as UTF-8"


def test_joined_files_keep_their_own_titles():
    data = b"\n".join(f"{title}\n{CLEAN}".encode("utf-8-sig") for title in ("Game 1", "Game #2"))
    assert [record.title for record in read_records(data)] == ["Game 1", "Game #2"]


@pytest.mark.parametrize(
    ("lines", "rules"),
    [
        ("rules: standard", STANDARD),
        ("rules: traditional", TRADITIONAL),
        ("rules: Traditional\ndeclarations: OFF", Rules(traditional=True)),
    ],
)
def test_a_record_carries_its_rules(lines, rules):
    assert read(CLEAN.replace("rules: standard", lines)).deal.rules == rules


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("tressette 1", "tressette 3", 'line 1: the format "tressette 3" is newer'),
        ("tressette 1", "briscola 1", 'line 1: the format "briscola 1" is not'),
        ("format: tressette 1\n", "", 'line 1: "rules" comes before the line "format'),
        ("standard", "ligurian", 'line 2: rules must be standard or traditional, not "ligurian"'),
        (" standard", "", "line 2: rules must be standard or traditional"),
        ("rules:", "rulez:", 'line 2: the key "rules" or a note?'),
        ("plays:", "moves:", 'line 1: this record has no "plays" line'),
        ("standard", "standard\ndeclarations: on", "line 3: declarations belong to the trad"),
        ("standard", "standard\nseat: 2", 'line 3: seat must be 0 or 1, not "2"'),
        ("standard", "standard\nrules: traditional", 'line 3: "rules" was already given on line 2'),
        (" 5b\n", "\n", "line 3: first needs 10 cards, and has 9"),
        ("5b\n", "5d\n", "line 3: 5d is dealt twice, in first"),
        ("Js 3d", "Js\n5d", "line 6: 5d is dealt twice, in first and in monte"),
        ("Qs", "10s", 'line 4: "10s" is not a card'),
        ("Kc 6c\n", "Kc 6\n", 'line 6: "6" is not a card'),
        ("Kc 6c\n", "K 6c\n", 'line 6: "k" is not a card'),
        ("Kc 6c\n", "Kc\n8c\n", 'line 7: "8c" is not a card'),
        ("Kc 6c\n", "Kc\n6c and then nothing\n", "line 7: more plays or a note?"),
        ("Kc 6c\n", "Kc\nplays: 6c\n", 'line 7: "plays" was already given on line 6'),
        ("Kc 6c\n", "Kc" + " " * 10_000 + "6c", "line 6: longer than the limit of 10,000"),
    ],
)
def test_a_malformed_record_is_refused_with_its_line_and_cause(old, new, message):
    error = error_in(CLEAN.replace(old, new))
    assert str(error).startswith(message)
    assert error.illegal is None


def test_an_illegal_play_is_refused_with_its_line_and_the_rule():
    error = error_in(CLEAN.replace("Ad 7d Kc 6c", "Ad\r\n\r\nAs"))
    assert str(error) == "line 8: play 4: As does not follow denari, and the player holds 7d"
    assert (error.line, error.illegal.fault) == (8, Fault.MUST_FOLLOW)


def test_a_card_after_the_last_trick_is_refused():
    assert error_in(write_record(Record(played(1))) + "3c").illegal.fault is Fault.DEAL_OVER


def test_words_after_the_last_trick_are_a_note():
    assert read(write_record(Record(played(1))).rstrip() + " che partita!").deal == played(1)


@pytest.mark.parametrize("data", ["", b"\n\n", "Dear diary"])
def test_a_file_without_a_record_says_so(data):
    assert refusal(data).startswith("no record here")


def test_the_limit_is_twenty_megabytes():
    full = (CLEAN + "#").encode().ljust(MAX_BYTES, b"-")
    assert read(full) == read(CLEAN)
    assert refusal(full + b"-") == "larger than the limit of 20 MB"


@pytest.mark.parametrize(
    ("text", "number"),
    [("1234", 1234), ("١٬٢٣٤", 1234), ("#1,234 # mine", 1234), ("1235", None), ("9" * 5000, None)],
    ids=range(5),
)
def test_a_number_is_kept_only_if_it_gives_the_deck(text, number):
    assert read(write_record(Record(Deal.numbered(1234))) + f"deal: {text}").number == number


def test_free_text_keeps_markup_as_text_and_loses_what_steers_a_terminal():
    record = read(CLEAN + "title: [b]Hi[/b]\x1b[2J\x9b\u202e!\nopponent: " + "x" * 9000)
    assert (record.title, record.opponent) == ("[b]Hi[/b][2J!", "x" * 80)


TEXT = st.none() | st.text(st.characters(), max_size=100) | st.text("#:= a3c\n", max_size=9)


@given(deals(max_plays=40), st.sampled_from([None, 0, 1]), TEXT, TEXT, TEXT)
def test_a_record_reads_back_the_same(deal, seat, opponent, date, title):
    record = Record(deal, seat, None, opponent, date, title)
    text = write_record(record)
    assert read_records((text + text).encode()) == [record, record]
    assert not categories(text.replace("\n", "")) & {"Cc", "Cf"}


@given(deals(max_plays=40), st.integers(14, 60), st.sampled_from([" ", ", ", "،"]))
def test_wrapping_at_any_width_loses_no_card(deal, width, separator):
    text = wrapped(between_cards(separator, write_record(Record(deal))), width)
    assert read(text).deal == deal


PIECES = st.sampled_from([*CLEAN.splitlines(keepends=True), *CLEAN.split(" "), *"\n:# ٣²"])
EDITS = st.lists(st.tuples(st.integers(0, 250), st.integers(0, 6), PIECES | st.text()), max_size=4)


def edited(edits):
    text = CLEAN
    for start, length, piece in edits:
        text = text[:start] + piece + text[start + length :]
    return text


@settings(max_examples=400)
@given(st.text(st.characters()) | st.binary() | st.lists(PIECES).map("".join) | EDITS.map(edited))
def test_any_input_gives_records_or_one_printable_line(data):
    try:
        records = read_records(data)
    except RecordError as error:
        assert not categories(str(error)) & {"Cc", "Cf", "Cs"}
    else:
        assert [read(write_record(record)) for record in records] == records


def test_a_record_refuses_a_third_seat():
    with pytest.raises(ValueError, match="seat"):
        replace(read(CLEAN), seat=2)
