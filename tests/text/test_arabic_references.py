"""Against arabic-reshaper and python-bidi. The manual lists where we differ, and why."""

import re

from arabic_reshaper import ArabicReshaper
from bidi import get_display
from hypothesis import given, settings
from hypothesis import strategies as st

from tressette_tui.text.arabic import display

LETTERS = "".join(map(chr, (*range(0x621, 0x63B), *range(0x640, 0x64B))))
RLI, PDI, LRM = "\u2067", "\u2069", "\u200e"
MIRROR = str.maketrans("()[]«»", ")(][»«")
RESHAPER = ArabicReshaper({"ARABIC LIGATURE ALLAH": False})

WORDS = st.text(LETTERS + "لا" * 6, min_size=1, max_size=6)
NUMBERS = st.from_regex(r"[0-9]{1,3}([.,:][0-9]{1,2})?", fullmatch=True)
PIECES = WORDS | NUMBERS | st.sampled_from(["A", "Enter", *"    ()[]«»!?؟؛"])
SENTENCES = st.lists(PIECES, max_size=14).map("".join)
MANY = settings(max_examples=300)


def sent(text, rtl, mode="visual"):
    return "".join(cell.text for cell in display(text, rtl, mode))


def unmirrored(line):
    """python-bidi leaves mirroring to the renderer."""
    return re.sub("[][()«»]", lambda m: min(m[0], m[0].translate(MIRROR)), line)


@MANY
@given(st.lists(WORDS | st.just("پچژگکی"), max_size=5), st.sampled_from(["", "َ", "ّ"]))
def test_joining_agrees_with_arabic_reshaper(words, vowel):
    text = vowel.join(" ".join(words))
    assert sent(text, True)[::-1] == RESHAPER.reshape(text)


@MANY
@given(SENTENCES)
def test_a_right_to_left_line_agrees_with_python_bidi(text):
    expected = get_display(RESHAPER.reshape(text), base_dir="R")
    assert unmirrored(sent(text, True)) == unmirrored(expected)


@MANY
@given(st.lists(WORDS | st.sampled_from(["A", "7", ",", "(", ")", "54%"]), max_size=8))
def test_a_left_to_right_line_agrees_with_python_bidi_once_its_phrases_are_isolated(words):
    text = " ".join(words)
    phrase = f"[{LETTERS}]+(?:(?: [0-9%]+)* [{LETTERS}]+)*"
    # To us a percent sign is part of its number.
    isolated = re.sub(phrase, rf"{RLI}\g<0>{PDI}", text).replace("54%", "540")
    expected = get_display(RESHAPER.reshape(isolated), base_dir="L").replace("540", "54%")
    assert sent(text, False) == re.sub(f"[{RLI}{PDI}]", "", expected)


@MANY
@given(st.lists(PIECES | st.sampled_from(["١٢", "،", "11⅔", "-0.4", "%"])), st.booleans())
def test_a_terminal_that_reorders_turns_a_fenced_line_into_the_visual_one(pieces, rtl):
    text = "".join(pieces)
    shown = get_display(sent(text, rtl, "fenced"), base_dir="L")
    assert shown.replace(LRM, "") == sent(text, rtl)
