"""Keys by their place on the keyboard, so that the game works with any layout switched on."""

import unicodedata
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from textual.events import Key

# What each layout types on the keys A to Z. A space stands for a key that is left out, because
# it types punctuation, or a letter that an earlier layout has in another place.
_LAYOUTS = {
    "Arabic": "ش ؤيثبلاهتنمةىخحضقسفع صءغئ",
    "Arabic on a Mac": "            ور            ",
    "Persian": " ذزی        پد         ط ظ",
    "Russian": "фисвуапршолдьтщзйкыегмцчня",
    "Ukrainian": "                  і       ",
    "Greek": "αβψδεφγηιξκλμνοπ ρστθωςχυζ",
    "Hebrew": "שנבגקכעיןחלךצמםפ רדאוה סטז",
}
_PLACES = {
    letter: latin
    for letters in _LAYOUTS.values()
    for letter, latin in zip(letters, "abcdefghijklmnopqrstuvwxyz", strict=True)
} | {"؟": "?", " ": "space"}

# AZERTY has the digits on Shift. Without it, these come from France's and Belgium's top row.
_AZERTY_DIGITS = dict(zip("&é\"'(-è_çà§!", "123456789068", strict=True))
# On other keyboards these lie beside Enter or the digits, where a finger may slip onto them.
_EASY_SLIPS, _ITALIAN_SLIPS = "'-§!", "èà"


def latin_key(character: str) -> str:
    """The letter, digit or sign in the same place on an English keyboard. Caps Lock is ignored."""
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    return _PLACES.get(character.lower(), character.lower())


def key_name(event: "Key") -> str:
    """A Latin letter, digit or sign, or else Textual's name for the key."""
    if event.is_printable and event.character and event.key not in _AZERTY_DIGITS.values():
        return latin_key(event.character)
    return event.key


class KeyboardLayout:
    """One player's keyboard. A terminal does not tell its layout, so the keys have to."""

    def __init__(self, azerty: bool = False) -> None:
        self._azerty = azerty

    def key_in_place(self, event: "Key", italian: bool) -> str:
        """Textual's name for the key, with Ctrl's letter in Latin and AZERTY's row as digits."""
        if event.key.startswith("ctrl+") and len(letter := event.key.removeprefix("ctrl+")) == 1:
            return "ctrl+" + latin_key(letter)
        character = (event.character or "").lower()
        if character not in _AZERTY_DIGITS or event.key.startswith("alt+"):
            return event.key
        self._azerty |= character not in _EASY_SLIPS + _ITALIAN_SLIPS * italian
        return _AZERTY_DIGITS[character] if self._azerty else event.key
