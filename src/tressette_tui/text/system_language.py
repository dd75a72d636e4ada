"""The language that the player's system asks for."""

import os
import re
import sys
from collections.abc import Collection, Iterator
from pathlib import Path


def system_language(known: Collection[str]) -> str:
    """The first of the system's languages that is in `known`, or English."""
    codes = (re.split("[-_.@]", name.strip())[0].lower() for name in _preferences())
    return next((code for code in codes if code in known), "en")


def _preferences() -> Iterator[str]:
    yield from os.environ.get("LANGUAGE", "").split(":")
    # The first of these that is set hides the rest, as in POSIX.
    names = (os.environ.get(name, "") for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), "C")
    if name.partition(".")[0] not in ("C", "POSIX", "UTF-8"):  # these name no language
        yield name
    elif sys.platform == "win32":
        import ctypes

        kernel = ctypes.windll.kernel32
        buffer = ctypes.create_unicode_buffer(85)  # LOCALE_NAME_MAX_LENGTH
        kernel.LCIDToLocaleName(kernel.GetUserDefaultUILanguage(), buffer, len(buffer), 0)
        yield buffer.value
    elif sys.platform == "darwin":
        yield from _macos_languages()


def _macos_languages() -> list[str]:
    """Reads the file behind `defaults read -g AppleLanguages`, which saves starting a process."""
    import plistlib
    from xml.parsers.expat import ExpatError

    try:
        path = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
        return [str(name) for name in plistlib.loads(path.read_bytes())["AppleLanguages"]]
    except (OSError, RuntimeError, ValueError, KeyError, TypeError, ExpatError):
        return []
