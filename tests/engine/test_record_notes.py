"""Labels, notes and gaps in a record: it gives the same deal or is refused, never another."""

import re

import pytest
from hypothesis import event, given, settings
from hypothesis import strategies as st

from tests.engine.reading import read, refusal
from tests.positions import deals, played
from tressette_tui.engine import TRADITIONAL, Deal, Record, RecordError, write_record
from tressette_tui.engine.records.text import MAX_BYTES

SEVEN = write_record(Record(Deal.numbered(7))).rstrip()  # it ends with "plays:", on line 6
PLAYS = ("5c", "Ac", "2s", "4s")
WITH_DECLARATIONS = write_record(Record(Deal.numbered(7, TRADITIONAL))).replace(
    "declarations: on\n", ""
)


@pytest.mark.parametrize(
    "plays",
    [
        "\nTrick 1: 5c Ac\nTrick 2: 2s 4s",
        " Presa 1) 5c Ac, presa 2) 2s 4s",
        "\nالدخرة ١: 5c Ac\nnote: oops\nالدخرة ٢: 2s 4s",
        "\n#1 5c Ac\n#2 2s 4s",
        " #1 5c Ac #2 2s 4s # and now?",
        "\n5 di coppe, asso di coppe\nDue di spade, il quattro di spade",
        " five of cups, the ace of cups, 2 of swords, 4 spade",
        "\nخمسة كوبي، آص كوبي\nالـ2 سبادي، الأربعة من السبادي",
        "\nخمسة الكوبي، آص الكوبي\nاثنتي السبادي، أربعة السبادي",
        "\n5♥ A♥ 2♠ 4♠",
        " 5♥\ufe0fA♥\ufe0f2♠\ufe0f4♠\ufe0f",
        "\n5c→Ac\n2s → 4s",
        " 5c Ac 2s 4s\n# I should have played 3c\n# 3d Ad\n#3d was better\n#1 fan",
        " 5c Ac 2s 4s\n#1 5c Ac\nTrick 2: 2s 4s was my mistake",
        " 5c Ac 2s 4s\nnote: 3d was better\nmonte top: Jb Ab\n\nas good as ever",
        " 5c Ac 2s 4s\nbel colpo con l'asso di coppe",
    ],
)
def test_plays_as_people_write_them(plays):
    assert read(SEVEN + plays).deal.plays == PLAYS


def test_the_italian_letters_on_the_cards_are_fante_cavallo_and_re():
    signs = str.maketrans("JQKdcsb", "FCR♦♥♠♣")
    deal = played(7)
    assert read(f"{SEVEN} {' '.join(deal.plays).translate(signs)}").deal == deal


@pytest.mark.parametrize(
    ("plays", "line"),
    [
        (" 5c Ac\nName: 2s 4s", 7),
        (" 5c Ac\nName: 2x 4s", 7),
        (" 5c Ac\nName: due di spade", 7),
        (" 5c Ac\nnote: big mistake\n2s 4s", 8),
        (" 5c Ac\nnote: 3c\n2s 4s", 8),
        (" 5c Ac\nseat: 0\n2s 4s", 8),
        (" 5c Ac\n\n2s 4s what should I play now?", 8),
        (" 5c Ac\n\nand then I led 2♠\n3d Ad", 8),
        (" 5c Ac\n#2 2s 4s what now?", 7),
        (" 5c Ac\nTrick 3: 3d Ad", 7),
        (" 5c Ac\nTrick two: 2s 4s", 7),
    ],
)
def test_a_line_that_might_hold_plays_is_refused_by_its_number(plays, line):
    assert refusal(SEVEN + plays).startswith(f"line {line}: more plays or a note?")


@pytest.mark.parametrize("line", ["declarations no", "declarations - off", "declaration: off"])
def test_declarations_are_turned_off_as_people_write_it(line):
    assert read(WITH_DECLARATIONS).deal.rules.declarations
    assert not read(WITH_DECLARATIONS + line).deal.rules.declarations


def test_a_dash_may_stand_before_the_seat():
    assert read(f"{SEVEN}\nseat - 0").seat == 0


@pytest.mark.parametrize(
    "line", ["no declarations", "declaratons: off", "accusi: no", "بدون إعلانات", "my seat is 1"]
)
def test_a_line_that_might_hold_an_option_is_refused_by_its_number(line):
    assert re.match("line 7: .* or a note?", refusal(WITH_DECLARATIONS + line))


@pytest.mark.parametrize(
    "line", ["# no declarations", "note: no declarations", "Take a seat!", "winner: seat 1"]
)
def test_a_remark_on_an_option_is_ignored(line):
    assert read(WITH_DECLARATIONS + line) == read(WITH_DECLARATIONS)


@pytest.mark.parametrize("prefix", ["[25/12/2026, 10:31] Name: ", "25/12/26, 10:31 - ليلى: "])
def test_a_chats_prefix_on_the_first_line_is_skipped(prefix):
    assert read(prefix + SEVEN) == read(SEVEN)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("5c\n", "line 3340: these cards run past the limit of 10,000 characters"),
        ("hello\n", "line 20002: longer than the limit of 20,000 lines"),
        ("#\n", "line 20002: longer than the limit of 20,000 lines"),
    ],
)
def test_a_huge_record_is_refused_near_its_start(line, message):
    assert refusal(f"{SEVEN}\n" + line * (MAX_BYTES // len(line) - 200)) == message


LABELS = st.sampled_from(
    [""] * 8
    + ["Trick {n}: ", "#{n} ", "{n}. ", "{n}) ", "Presa {n} - ", "Trick #{n} ", "> ", "  ", "- "]
    + ["Name: ", "[10:31] Anna: ", "Trick 9: ", "#0 ", "then ", "أنا: "]
)
ENDINGS = st.sampled_from([""] * 12 + [" # 3c!", " what should I play now?", " (ouch)", "."])
BETWEEN = st.sampled_from(
    [""] * 8
    + ["\n", "\n\n", "# I should have played 3c\n", "note: big mistake\n", "better: 3c\n"]
    + ["event: Friday\n", "What a game\n", "----\n", "date: today\n", "#1 fan\n"]
)
SPELLINGS = st.sampled_from(
    [
        {},
        str.maketrans("dcsb", "♦♥♠♣"),
        str.maketrans({"d": " di denari", "c": " di coppe", "s": " di spade", "b": " di bastoni"}),
    ]
)


@settings(max_examples=200)
@given(deals(max_plays=10) | deals(max_plays=40), st.data())
def test_decorated_lines_give_the_same_deal_or_a_refusal(deal, data):
    *head, _ = write_record(Record(deal, seat=1)).splitlines()
    spelling, size = data.draw(SPELLINGS), data.draw(st.sampled_from([2, 2, 1, 6, 40]))
    lines = [*head, "plays:"]
    for start in range(0, len(deal.plays), size):
        lines.append(" ".join(deal.plays[start : start + size]).translate(spelling))
    for place in data.draw(st.sets(st.integers(0, len(lines) - 1), min_size=1, max_size=4)):
        label = data.draw(LABELS).format(n=max(0, place - len(head) - 1) * size // 2 + 1)
        lines[place] = data.draw(BETWEEN) + label + lines[place] + data.draw(ENDINGS)
    try:
        record = read("\n".join(lines))
    except RecordError:
        event("refused")
    else:
        event("read")
        assert (record.deal, record.seat) == (deal, 1)


def test_ad_is_the_ace_of_denari_unless_it_is_a_small_word_in_a_sentence():
    assert read(f"{SEVEN}\n\nAlle 7, ad ogni costo").deal.plays == ()
    assert refusal(f"{SEVEN}\n\nthen Ad was led").startswith("line 8: more plays")
