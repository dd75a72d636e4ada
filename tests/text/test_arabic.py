import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from tressette_tui.text.arabic import MODES, Cell, display, with_room_for_tail

LRM, RLM = "\u200e", "\u200f"
ANY_TEXT = st.text(
    st.characters() | st.sampled_from("لاأبي َّ(1)%-،؟١a\u0301\u200d\ufe0f❤界\x1b\n\u202e\ud800")
)


def sent(text, rtl=True, mode="visual"):
    return "".join(cell.text for cell in display(text, rtl, mode))


def words_from_the_left(text, rtl=True):
    """Each Arabic word is turned back into reading order, so that this file can be read."""
    runs = sent(text, rtl, "words").split(" ")
    words = [word for run in runs for word in reversed(run.split())]
    return [unicodedata.normalize("NFKC", word) if max(word) > "ﭏ" else word for word in words]


def test_letters_take_their_joined_forms_and_run_from_the_right():
    assert [unicodedata.name(char)[14:] for char in sent("كوبي")] == [
        "YEH FINAL FORM",
        "BEH INITIAL FORM",
        "WAW FINAL FORM",
        "KAF INITIAL FORM",
    ]


def test_lam_alef_takes_one_cell_unless_the_text_is_left_to_the_terminal():
    assert [len(display("سلام", True, mode)) for mode in MODES] == [3, 3, 3, 4]
    assert sent("سلام 12", mode="off") == "سلام 12"


def test_vowel_marks_are_dropped_and_do_not_break_a_join():
    assert sent("ثُلُثاً لَا") == sent("ثلثا لا")


def test_a_hamza_stored_apart_from_its_letter_is_kept():
    assert sent(unicodedata.normalize("NFD", "آس أول مائة")) == sent("آس أول مائة")


def test_a_non_joiner_parts_letters_and_a_direction_mark_does_not():
    assert sent("ب\u200cب") == sent("ب") * 2
    assert sent(f"ب{RLM}ب") == sent("بب")


@pytest.mark.parametrize(
    "form",
    [
        *("11⅔", "⅓", "54%", "+2", "-0.4", "−1⅓", "21–15", "2026-12-25", "10:30", "3/20"),
        *("#7", "1,000", "١٢", "--bidi", "~/games/a.json", "/tmp/x", "Ctrl+C"),
    ],
)
def test_numbers_flags_and_paths_are_shown_as_written(form):
    assert form in sent(f"ربحت {form} نقطة")
    assert sent(f"ربحت ({form}).").startswith(f".({form})")
    assert sent(f"{form} نقطة").endswith(form)
    assert sent(form) == form


def test_spaced_numbers_and_letters_parted_by_the_arabic_comma_run_from_the_right():
    assert sent("21 – 15") == "15 – 21"
    assert sent("3، 2، A، K") == "K ،A ،2 ،3"


def test_a_pair_of_brackets_stays_around_its_text():
    assert words_from_the_left("اضغط Enter (ok)") == ["Enter", "(ok)", "اضغط"]
    assert words_from_the_left("اضغط (Enter) 3") == ["3", "(Enter)", "اضغط"]


def test_direction_marks_steer_the_order_and_take_no_cell():
    assert sent(f"A{RLM} K") == "K A"
    assert sent(f"{LRM}7 games/{LRM}") == "7 games/"


def test_names_in_an_english_sentence_keep_their_places():
    assert words_from_the_left("Try آس ديناري (54%), خمسة كوبي 2 times", rtl=False) == [
        *("Try", "ديناري", "آس", "(54%),", "كوبي", "خمسة", "2", "times"),
    ]


def test_fenced_words_and_arabic_digits_each_end_with_a_mark():
    assert sent("من ١٢ ٣", mode="fenced") == f"٣{LRM} ١٢{LRM} {sent('من')[::-1]}{LRM}"


def test_what_touches_a_word_is_set_apart_for_kitty():
    cells = display("(من) 12 و3.", True, "words")
    assert [cell.text for cell in cells if cell.apart] == ["3", "(", ")"]
    assert not any(cell.apart for cell in display("(من)", True, "fenced"))


def test_kitty_is_sent_arabic_digits_reversed_since_it_reverses_them():
    assert sent("١٢", mode="words") == "٢١"


def for_kitty(text, spare):
    cells = with_room_for_tail(display(text, True, "words"), spare)
    return unicodedata.normalize("NFKC", "".join(cell.text for cell in cells).replace("\xa0", "_"))


@pytest.mark.parametrize(
    ("text", "spare", "expected"),
    [
        ("آص ديناري", 0, "آص_ديناري"),
        ("آص ديناري", 1, "آص_ديناري_"),
        ("خذ الآص الآن", 0, "الآص_الآن خذ"),
        ("من الآص، في أجل", 1, "في_أجل ،الآص_ من"),
        ("كوبي 3 الآص.", 1, ".الآص_ 3 كوبي"),
        ("كافالو", 5, "كافالو"),
        # A tail in the very middle of a run would be clipped from then on.
        ("آص", 1, "آص"),
        ("آص", 5, "آص__"),
        ("تخلص من", 0, "من تخلص"),
    ],
)
def test_kitty_is_given_room_for_tails(text, spare, expected):
    assert for_kitty(text, spare) == expected


def test_a_wide_character_takes_two_cells_and_an_accent_none():
    assert display("界e\u0301", False, "visual") == (Cell("界"), Cell(""), Cell("e\u0301"))


def test_escape_codes_and_line_breaks_do_not_get_through():
    assert sent("a\x1b[2J\tb\n\x9bc\u202e", rtl=False) == "a[2J b c"


@given(st.text(st.characters(max_codepoint=0x24F, categories=["L", "N", "P", "S", "Zs"])))
def test_latin_text_is_sent_as_it_is(text):
    assert all(sent(text, False, mode) == text for mode in MODES)


@settings(max_examples=300)
@given(ANY_TEXT, st.booleans())
def test_any_text_is_as_wide_as_its_cells_and_holds_no_control(text, rtl):
    for mode in MODES:
        cells, line = display(text, rtl, mode), sent(text, rtl, mode)
        assert cell_len(line) == len(cells)
        assert all(cell.text == "" or cell_len(cell.text[0]) for cell in cells)
        bare = line.replace(LRM, "") if mode == "fenced" else line
        assert {"Cc", "Cf", "Cs", "Zl", "Zp"}.isdisjoint(map(unicodedata.category, bare))
    assert len({len(display(text, rtl, mode)) for mode in MODES if mode != "off"}) == 1


def test_a_long_number_after_an_arabic_word_does_not_hang():
    assert sent("من " + "1" * 500, rtl=False) == sent("من") + " " + "1" * 500
