"""Keys by their place on the keyboard, so that they work with the Arabic layouts too."""

from textual.events import Key

_PC = dict(zip("شؤيثبلاهتنمةىخحضقسفعصءغئ", "acdefghijklmnopqrstuwxyz", strict=True))
_MAC = {"ر": "n", "و": "m"}
_DIGITS = {chr(zero + digit): str(digit) for zero in (0x660, 0x6F0) for digit in range(10)}
_PLACES = {**_PC, **_MAC, **_DIGITS, "؟": "?", " ": "space"}


def key_name(event: Key) -> str:
    """A Latin letter, digit or sign, else Textual's name for the key. Caps Lock is ignored."""
    if event.is_printable and event.character:
        return _PLACES.get(event.character, event.character.lower())
    return event.key
