"""Turns a file, in whatever encoding it was saved, into numbered lines of text."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tressette_tui.engine.records.record import RecordError

MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_LINE = 10_000  # characters that the reader looks at in a line; a whole deal's plays take 126

_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029")
_MARKS = (  # byte order marks; UTF-32's begin like UTF-16's, so they are tried first
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class Line(NamedTuple):
    number: int
    indent: int
    text: str


def numbered_lines(data: bytes | str) -> Iterator[Line]:
    """The lines that are not blank, without the spaces around them."""
    if len(data) > MAX_BYTES:
        raise RecordError(None, f"larger than the limit of {MAX_MEGABYTES} MB")
    text = data if isinstance(data, str) else data.decode(*_encoding(data))
    for end in _LINE_ENDS:
        text = text.replace(end, "\n")
    number, position = 1, 0
    for found in re.finditer(r"\S.*", text):
        number += text.count("\n", position, found.start())
        position = found.start()
        line = found[0].rstrip()
        indent = position - text.rfind("\n", 0, position) - 1
        yield Line(number, indent, line if line.isascii() else _from_code_page(line))


def _encoding(data: bytes) -> tuple[str, str]:
    for mark, name in _MARKS:
        if data.startswith(mark):
            return name, "replace"
    start = data[:1024]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) / 8:  # UTF-16 without a mark: ASCII has a zero on one side
        return "utf-16-be" if even > odd else "utf-16-le", "replace"
    return "utf-8", "surrogateescape"


def _from_code_page(line: str) -> str:
    """Decodes a line that was not UTF-8 as Windows' Arabic code page, or else its Western one."""
    if not re.search("[\udc80-\udcff]", line):
        return line
    try:
        raw = line.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:
        return line
    arabic = re.search(rb"[\xc1-\xed]{3}|[\xa1\xfd\xfe]", raw)  # a word, a comma, direction marks
    return raw.decode("cp1256" if arabic else "cp1252", "replace")


def folded(text: str) -> str:
    """In lower case, with Western digits and plain spaces, and without invisible characters."""
    if not (text.isascii() and text.isprintable()):
        text = re.sub(r"\x1b\[[0-9;]*[mK]", "", text)  # the colours of a copy from a terminal
        text = "".join(map(_fold, unicodedata.normalize("NFKC", text)))
    return text.lower().strip()


@lru_cache(maxsize=1024)
def _fold(char: str) -> str:
    if char.isspace():
        return " "
    if char.isdecimal():
        return str(int(char))
    return "" if unicodedata.category(char) in ("Cc", "Cf", "Mn") else char
