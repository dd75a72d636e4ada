import time
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from tests.pty_driver import KITTY, KONSOLE, VTE, XTERM
from tressette_tui.terminal.keyboard import ESCAPE_PAUSE, Keyboard


def keys(*chunks, gap=1.5):
    """The keys heard when `gap` seconds pass after each chunk, as the driver would time them."""
    keyboard, heard = Keyboard(), []
    for number, chunk in enumerate(chunks, 1):
        with mock.patch("time.monotonic", lambda number=number: number * gap):
            heard += keyboard.feed(chunk)
        if gap >= ESCAPE_PAUSE or number == len(chunks):
            heard += keyboard.pause()
    return [event.key for event in heard if isinstance(event, events.Key)]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("1ض٣".encode(), ["1", "ض", "٣"]),
        (b"\x1b[A\x1bOB\x1b[6~", ["up", "down", "pagedown"]),
        (b"\x1b", ["escape"]),
        (b"\x1b\x1b", ["escape", "escape"]),
        (b"\x1b\x1b[A", ["escape", "up"]),
        (b"\r\n", ["enter", "enter"]),
        (b"\xff1\xd82", ["1", "2"]),
        (b"\x1b[12\x03", ["ctrl+c"]),
        (b"\x1bP12\x1b[A", ["up"]),
    ],
)
def test_keys_are_read(data, expected):
    assert keys(data) == expected


@pytest.mark.parametrize(
    "noise",
    [
        *(b"".join(replies) for replies in (XTERM, VTE, KONSOLE, KITTY)),
        b"\x1b[?12;34;56z",
        b"\x1b[99999999999u",
        b"\x1b[M 12",
        b"\x1b[<35;12;5M",
    ],
)
def test_a_reply_presses_no_key_wherever_it_is_cut(noise):
    for cut in range(len(noise)):
        assert [key for key in keys(noise[:cut], noise[cut:], b"7") if key != "escape"] == ["7"]
        assert keys(noise[:cut], noise[cut:] + b"7", gap=0.13) == ["7"]


@pytest.mark.parametrize("rest", [[b"[B"], [b"OB"], [b"[", b"B"]])
def test_an_arrow_cut_by_a_slow_link_is_an_arrow(rest):
    assert keys(b"m", b"\x1b", *rest, b"\r", gap=0.13) == ["m", "down", "enter"]


def test_after_a_false_escape_keys_wait_until_the_player_has_seen_the_screen():
    assert keys(b"\x1b", b"[B", b"\r", b"1\x03", b"2", gap=0.4) == ["escape", "ctrl+c", "2"]


def test_a_key_soon_after_escape_is_not_lost():
    assert keys(b"\x1b", b"1", gap=0.1) == ["escape", "1"]


def test_escape_is_prompt_and_keeps_the_time_at_which_it_came():
    keyboard = Keyboard()
    with mock.patch("time.monotonic", lambda: 5.0):
        keyboard.feed(b"\x1b")
    assert [key.time for key in keyboard.pause()] == [5.0]
    assert ESCAPE_PAUSE < 0.2


def test_alt_and_a_digit_is_not_the_digit():
    heard = keys(b"\x1b1", b"2")
    assert "1" not in heard
    assert heard[-1] == "2"


def test_a_letter_may_arrive_in_halves():
    assert keys(b"\xd8", b"\xb6") == ["ض"]


def test_pasted_digits_are_not_key_presses():
    keyboard = Keyboard()
    assert keyboard.feed(b"\x1b[200~12\n\x1b[A") == []
    paste, key = keyboard.feed(b"3\x1b[201~4")
    assert (paste.text, key.key) == ("12\n[A3", "4")


def test_a_huge_paste_is_cut_short():
    assert keys(b"\x1b[200~", *[b"1" * 4096] * 100, b"\x1b[20", b"1~2") == ["2"]


def test_a_sequence_that_never_ends_is_given_up(monkeypatch):
    keyboard = Keyboard()
    keyboard.feed(b"\x1bP")
    later = time.monotonic() + 3
    monkeypatch.setattr(time, "monotonic", lambda: later)
    assert [event.key for event in keyboard.feed(b"q")] == ["q"]


@given(st.lists(st.binary(max_size=3) | st.sampled_from([b"\x1b", b"\x1b[", b"9;", b"u", b"<"])))
def test_ctrl_c_gets_through_after_any_bytes(pieces):
    assert keys(b"".join(pieces), b"\x03" * 4)[-1] == "ctrl+c"
