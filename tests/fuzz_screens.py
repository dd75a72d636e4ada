"""Recognising the game's screens, in any language, from nothing but the words that they show."""

import re
import unicodedata
from collections import Counter
from functools import cache, lru_cache

from rich.cells import cell_len

from tressette_tui.text.catalogue import LANGUAGES, FixedReader, _, read_as
from tressette_tui.text.names import NAMINGS, rank_name, suit_name

HEADER, BODY = slice(0, 1), slice(None)

# To add a screen, add a line: a message that only it shows, and where. The first match counts.
SCREENS = {
    "too small": (
        "Please enlarge the window to at least {wide} or {narrow}. Your game is waiting.",
        BODY,
    ),
    "help": ("Help · rules: {rules}", HEADER),
    "Arabic check": ("Arabic looks wrong?", HEADER),
    "records": ("Deals in this file", HEADER),
    "result": ("Result of deal number {number}", HEADER),
    "history": ("History", HEADER),
    "friend": ("Play a friend", HEADER),
    "menu": ("Menu", HEADER),
    "learn": ("Learn", HEADER),
    "level": ("Your level", HEADER),
    "lessons": ("Lessons", HEADER),
    "lesson": ("Lesson {number}", HEADER),
    "practice": ("Practice {number} of {total}", HEADER),
    "round over": ("Round over", HEADER),
    "deal of the day": ("Thirds taken with your cards", BODY),
    "try again": ("Error {number} of {total}", HEADER),
    "review": ("Review", HEADER),
    "a card's review": ("Your card", HEADER),
    "master's play": ("The master plays", HEADER),
    "replay": ("Replay", HEADER),
    "quit unsaved": ("Quit without saving?", BODY),
    "leave deal": ("You can take it up again from the history.", BODY),
    "lines": ("Other line", BODY),
    "table": ("Trick {number} of {total}", HEADER),
    "concede": ("Concede", BODY),
}


def last_frame(output, columns, rows):
    """The lines of a whole repaint at this size, or None if the output holds none."""
    text = re.sub(r"\x1b\[[\d;]*m|\u200e", "", output.decode(errors="replace"))
    found = re.findall(r"\x1b\[(\d+);1H([^\x1b\r\n]*)", text)
    lines = {int(row): line for row, line in found if cell_len(line) == columns}
    wanted = range(1, rows + 1)
    return tuple(lines[row] for row in wanted) if lines.keys() == set(wanted) else None


@lru_cache(maxsize=8)
def words_on(lines):
    """Each word as sent and reversed, since Arabic is sent either way, and with plain letters."""
    words = re.findall(r"[^\W\d]+", " ".join(lines))
    both = (*words, *(word[::-1] for word in words))
    return Counter(unicodedata.normalize("NFKC", word) for word in both)


@cache
def words_of(message, language):
    read_as(FixedReader(language))
    text = _(message, **dict.fromkeys(re.findall(r"\{(\w+)", message), ""))
    read_as(FixedReader())
    assert language != "ar" or re.search("[ء-ي]", text), f"{message!r} is no longer a message"
    return set(re.findall(r"[^\W\d]+", text))


def shows(lines, message, languages=LANGUAGES):
    """The first of the languages in which the lines hold every word of the message, or None."""
    seen = words_on(lines).keys()
    return next((code for code in languages if words_of(message, code) <= seen), None)


def recognise(lines, last_language):
    """The screen's name and language. The last language goes first: "Menu" is Italian too."""
    for name, (message, place) in SCREENS.items():
        if language := shows(lines[place], message, (last_language, *LANGUAGES)):
            return name, language
    # In a tiny window not even the request to enlarge it is whole.
    return "too small" if cell_len(lines[0]) < 43 else "unknown", last_language


def shows_hand(lines, hand):
    """Whether the screen has the name of each of these cards, in one naming or the other."""
    seen, found = words_on(lines), False
    for naming in NAMINGS:
        read_as(FixedReader("en", naming))
        names = Counter(word for c in hand for word in (rank_name(c.rank), suit_name(c.suit)))
        found |= names <= seen
    read_as(FixedReader())
    return found
