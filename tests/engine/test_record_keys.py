"""A line that looks like a key is read or refused, and what the game writes reads back."""

import random
from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.engine.reading import read, refusal
from tests.positions import played
from tressette_tui.engine import Record, RecordError, Rules, read_records, write_record

UNFINISHED = played(7, 13, Rules(traditional=True))
RECORD = Record(UNFINISHED, 1, 7, "master", "2026-12-25", "Friday", conceded=0, auto_from=9)
LINES = write_record(RECORD).splitlines()
KEYS = [line.partition(":")[0] for line in LINES]

BEFORE = ["Anna: ", "[25/12/2026, 10:31] Anna: ", "25/12/26, 10:31 - ليلى: ", "<anna> ", "> > "]
BEFORE += ["- ", "• ", "👉 ", "3. ", "  12\t", "\u200f", "Anna#1234: ", "[#cards] Dave: ", "+"]
ALWAYS_READ = [f"{before}{{key}}: {{value}}" for before in BEFORE] + [
    *("**{key}:** {value}", "*{key}*: {value}", "`{key}: {value}`", "_{key}: {value}_"),
    *("{key} = {value}", "{key} : {value}", "{key}：{value}", "{key}:\n  {value}"),
    *("{key}: {value}  # sadly", "{key}:\xa0{value}\u200e", "“{key}: {value}”"),
]
# A title is prose, so whatever follows its words is a part of it.
AFTER_VALUE = ["{key}: {value}" + mark for mark in (".", ",", ";", "!", " \\", "،", " 🙂")]
AFTER_VALUE += ['{key}: "{value}"', '"{key}": "{value}",', "{key}: *{value}*"]
READ_OR_REFUSED = ["{key} {value}", "{key} - {value}", "| {key} | {value} |", "{key}; {value}"]
READ_OR_REFUSED += ["Anna: {key} {value}", "10:31 Anna {key}: {value}", "my {key}: {value}"]


def decorated(forms, spell=str):
    """The record, with the line of each key in `forms` written in that form."""
    pairs = (line.split(": ", 1) for line in LINES)
    return "\n".join(
        forms[key].format(key=spell(key), value=value) if key in forms else f"{key}: {value}"
        for key, value in pairs
    )


def same_or_refused(text):
    try:
        assert read(text) == RECORD, text
    except RecordError:
        return "refused"
    return "read"


def test_the_record_under_test_has_every_key():
    assert len(KEYS) == 14


@pytest.mark.parametrize("key", KEYS)
def test_what_chats_and_editors_put_around_a_line_is_read_through(key):
    for form in ALWAYS_READ:
        for spell in (str, str.title, str.upper):
            assert read(decorated({key: form}, spell)) == RECORD, form


@pytest.mark.parametrize("key", KEYS)
def test_a_misspelt_key_is_never_skipped(key):
    for wrong in (key[:-1], key + "s", key[0] + key[2] + key[1] + key[3:], key.replace("_", " ")):
        same_or_refused(decorated({key: "{key}: {value}"}, lambda _, wrong=wrong: wrong))


def test_any_keys_decorated_in_any_way_give_the_same_record_or_a_refusal():
    rng, outcomes = random.Random(20), []
    for _ in range(600):
        forms = {
            key: rng.choice(ALWAYS_READ + READ_OR_REFUSED + AFTER_VALUE * (key != "title"))
            for key in rng.sample(KEYS, rng.choice([1, 1, 2, 5, len(KEYS)]))
        }
        outcomes.append(same_or_refused(decorated(forms, rng.choice([str, str.title]))))
    assert outcomes.count("read") > outcomes.count("refused") > 0


@pytest.mark.parametrize("line", ["conceded: 0.", "conceded 0", "Anna: conceded: first"])
def test_a_concession_is_read_as_typed(line):
    assert read(decorated({"conceded": line})).conceded == 0


def test_the_master_with_a_full_stop_is_the_master():
    assert read(decorated({"opponent": "opponent: master."})).opponent == "master"


@pytest.mark.parametrize(
    ("key", "line", "cause"),
    [
        ("conceded", "conceded: yes", 'line 14: conceded must be 0 or 1, not "yes"'),
        ("conceded", "conceded: 2", 'line 14: conceded must be 0 or 1, not "2"'),
        ("conceded", "conceded: -1", 'line 14: conceded must be 0 or 1, not "-1"'),
        ("conceded", "concede: 0", 'line 14: the key "conceded" or a note?'),
        ("conceded", "Conceded", 'line 14: the key "conceded" or a note?'),
        ("conceded", "Anna: conceded: yes", 'line 14: the key "conceded" or a note?'),
        ("conceded", "conceded: 0\nconceded 1", 'line 15: "conceded" was already given on line 14'),
        ("auto_from", "auto_from: 1.5", 'line 13: auto_from must be a whole number, not "1.5"'),
        ("deal", "deal: seven", 'line 5: deal must be a whole number, not "seven"'),
        ("date", "date: today\ndate: never", 'line 9: "date" was already given on line 8'),
        ("format", "conceded: 0\nformat: tressette 1", 'line 1: "conceded" comes before'),
    ],
)
def test_a_key_that_cannot_be_read_is_refused_with_its_cause(key, line, cause):
    assert refusal(decorated({key: line})).startswith(cause)


def test_a_key_that_has_run_into_the_last_card_is_refused():
    text = write_record(Record(played(7), auto_from=30)).replace("\nauto", " auto")
    assert refusal(text).startswith('line 6: the key "auto_from" or a note?')


@pytest.mark.parametrize(
    "prose", ["Dave: good game", "Sean: again?", "First time I won", "note: conceded: never"]
)
def test_prose_that_is_no_key_is_skipped(prose):
    record = Record(played(7))
    assert read(write_record(record) + prose) == record


@pytest.mark.parametrize("heading", ["Deal 8", "Deal of the day", "Date: Friday"])
def test_a_heading_between_records_is_the_next_ones_title(heading):
    plain = Record(played(8))
    text = f"{write_record(RECORD)}\n{heading}\n{write_record(plain)}"
    assert read_records(text) == [RECORD, replace(plain, title=heading)]


PIECES = st.sampled_from([*KEYS, *LINES[:8], *' #:=."“”*_`', " #x", "\u200c", "\u200d", "\ufffd"])


@given(st.lists(PIECES | st.text(max_size=2), max_size=6).map("".join), st.booleans())
@example("format: tressette 1", True)
@example("Ada #x", True)
@example('"Ada #x"', False)
@example("Ada Jr.", False)
def test_whatever_a_friend_is_called_reads_back_the_same(name, is_friend):
    record = replace(RECORD, opponent="friend:" * is_friend + name, title=name, date=name)
    assert read(write_record(record).encode()) == record


@pytest.mark.parametrize("name", ["Ada #x", "علی\u200cرضا", "👩\u200d🚀", "format: tressette 1"])
def test_a_name_is_kept_whole(name):
    text = write_record(replace(RECORD, opponent=f"friend:{name}"))
    assert read(text).opponent == f"friend:{name}"


@pytest.mark.parametrize("name", ["master", "sparring:6.1", "friend:Ada Jr.", "friend:ليلى #2"])
def test_an_ordinary_name_is_written_without_quotes(name):
    assert f"\nopponent: {name}\n" in write_record(replace(RECORD, opponent=name))
