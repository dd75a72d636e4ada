"""Turns a file into numbered lines of text."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tressette_tui.engine.records.record import RecordError, without_comment

MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_LINE = 10_000  # characters that the reader looks at in a line; a whole deal's plays take 126

_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029")
_COLOUR = r"\x1b\[[0-9;]*[mK]"  # in a copy from a terminal
_NOT_UTF8 = "this is not UTF-8 text: save it as UTF-8"


class Line(NamedTuple):
    number: int
    indent: int
    text: str


def numbered_lines(data: bytes | str) -> Iterator[Line]:
    """The lines that are not blank, without the spaces around them."""
    if len(data) > MAX_BYTES:
        raise RecordError(None, f"larger than the limit of {MAX_MEGABYTES} MB")
    text = data if isinstance(data, str) else _decoded(data)
    for end in _LINE_ENDS:
        text = text.replace(end, "\n")
    number, position = 1, 0
    for found in re.finditer(r"\S.*", text):
        number += text.count("\n", position, found.start())
        position = found.start()
        line = re.sub(_COLOUR, "", found[0]).strip()
        if re.search("[\0\udc80-\udcff]", without_comment(line[:MAX_LINE]).rstrip("\0")):
            raise RecordError(number, _NOT_UTF8)
        indent = position - text.rfind("\n", 0, position) - 1
        yield Line(number, indent, line)


def _decoded(data: bytes) -> str:
    """Honours a byte order mark. Bytes that are not UTF-8 become lone surrogates."""
    import webencodings  # type: ignore[import-untyped,unused-ignore]

    try:
        return str(webencodings.decode(data, "utf-8", "surrogateescape")[0])
    except UnicodeDecodeError:
        raise RecordError(None, _NOT_UTF8) from None


def folded(text: str) -> str:
    """In lower case, with Western digits and plain spaces, and without invisible characters."""
    if not (text.isascii() and text.isprintable()):
        text = "".join(map(_fold, unicodedata.normalize("NFKC", text)))
    return text.lower().strip()


@lru_cache(maxsize=1024)
def _fold(char: str) -> str:
    if char.isspace():
        return " "
    if char.isdecimal():
        return str(int(char))
    return "" if unicodedata.category(char) in ("Cc", "Cf", "Mn") else char
