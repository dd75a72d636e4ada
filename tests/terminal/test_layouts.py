import subprocess
import sys

import pytest
from textual.events import Key

from tressette_tui.terminal.keys import KeyboardLayout, key_name, latin_key


def typed(characters, azerty=False, italian=False):
    """What screens take these key presses for."""
    layout, names = KeyboardLayout(azerty), []
    for character in characters:
        event = Key("sign", character)
        event.key = layout.key_in_place(event, italian)
        names.append(key_name(event))
    return "".join(names)


@pytest.mark.parametrize(
    "keys",
    [
        "ةىافعمشق",
        "ورافعمشق",
        "پدافعمشق",
        "ьтрегдфк",
        "ЬТРЕГДФК",
        "μνητθλαρ",
        "צמיאוךשר",
        "MNHTULAR",
    ],
    ids=["Arabic", "Mac", "Persian", "Russian", "Caps Lock", "Greek", "Hebrew", "English"],
)
def test_letters_go_by_their_place(keys):
    assert typed(keys) == "mnhtular"


def test_every_scripts_digits_are_digits():
    assert typed("٣۳३3") == "3333"


@pytest.mark.parametrize("row", ["&é\"'(-è_çà", "&é\"'(§è!çà", "&É\"'(-È_ÇÀ"])
def test_azertys_top_row_plays_without_shift(row):
    assert typed(row) == typed(row, italian=True) == "1234567890"


def test_a_slip_on_another_keyboard_plays_no_card():
    assert typed("'-!") == "'-!"
    assert typed("èà'", italian=True) == "èà'"
    assert typed("'-è", azerty=True) == "467"


def test_ctrl_goes_with_the_place_too():
    names = [KeyboardLayout().key_in_place(Key(f"ctrl+{letter}", None), False) for letter in "ؤсд"]
    assert names == ["ctrl+c", "ctrl+c", "ctrl+l"]


def test_a_characters_place_is_known_without_textual():
    assert latin_key("ض") == "q"
    script = "import sys, tressette_tui.terminal.keys; sys.exit('textual' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
