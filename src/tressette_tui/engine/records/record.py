"""A record: a deal and what is known about it, as people share it."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import islice

from tressette_tui.engine.deal import DEAL_NUMBERS, Deal, IllegalCard
from tressette_tui.engine.match import Result
from tressette_tui.engine.rules import checked_seat

FORMAT_VERSION = 1
MAX_TEXT = 80

_COMMENT = re.compile(r"(?:^| )#(?!\d).*")  # "game #3" is no comment
_UNPRINTED = ("Cc", "Cf", "Cs")  # controls, direction marks and halves of surrogate pairs


class RecordError(ValueError):
    """A record that cannot be read. `line` counts from 1, and is None for the file as a whole.

    `illegal` is the rules' refusal if a play breaks them, and None if the text is malformed.
    """

    def __init__(self, line: int | None, cause: str, illegal: IllegalCard | None = None) -> None:
        super().__init__(line, cause, illegal)
        self.line, self.cause, self.illegal = line, cause, illegal

    def __str__(self) -> str:
        return self.cause if self.line is None else f"line {self.line}: {self.cause}"


@dataclass(frozen=True)
class Record:
    """A deal with its notes. `seat` is the person's, and a wrong deal `number` becomes None.

    `conceded` is the seat that gave up an unfinished deal. From the index `auto_from` in the plays,
    the game played the person's cards. Each becomes None if it does not fit the plays.

    Free text is cut to one short line that cannot steer a terminal or change its direction.
    """

    deal: Deal
    seat: int | None = None
    number: int | None = None
    opponent: str | None = None
    date: str | None = None
    title: str | None = None
    conceded: int | None = None
    auto_from: int | None = None

    def __post_init__(self) -> None:
        for seat in (self.seat, self.conceded):
            if seat is not None:
                checked_seat(seat)
        if self.deal.finished:
            object.__setattr__(self, "conceded", None)
        if self.auto_from not in range(len(self.deal.plays)):
            object.__setattr__(self, "auto_from", None)
        if self.number is not None and not (
            0 <= self.number < DEAL_NUMBERS and Deal.numbered(self.number).deck == self.deal.deck
        ):
            object.__setattr__(self, "number", None)
        for name in ("opponent", "date", "title"):
            text = _COMMENT.sub("", plain(getattr(self, name) or ""))
            object.__setattr__(self, name, text or None)

    @property
    def over(self) -> bool:
        """Whether the deal was played out or conceded."""
        return self.deal.finished or self.conceded is not None

    @property
    def result(self) -> Result:
        """The deal's score, allowing for a concession."""
        result = self.deal.result
        return result if self.conceded is None else result.conceded_by(self.conceded)


def plain(text: str, length: int = MAX_TEXT) -> str:
    """At most `length` printable characters, with single spaces."""
    kept = (
        char
        for char in " ".join(text.split(maxsplit=length))
        if char.isspace() or unicodedata.category(char) not in _UNPRINTED
    )
    return " ".join("".join(islice(kept, 2 * length)).split())[:length].rstrip()


def write_record(record: Record) -> str:
    """Text that `read_records` reads back as the same record."""
    deal = record.deal
    declarations = "on" if deal.rules.declarations else "off"
    values = {
        "format": f"tressette {FORMAT_VERSION}",
        "title": record.title,
        "rules": deal.rules.name,
        "declarations": declarations if deal.rules.traditional else None,
        "deal": record.number,
        "seat": record.seat,
        "opponent": record.opponent,
        "date": record.date,
        "first": " ".join(deal.dealt(0)),
        "second": " ".join(deal.dealt(1)),
        "monte": " ".join(deal.rewound().monte),
        "plays": " ".join(deal.plays),
        "auto_from": record.auto_from,
        "conceded": record.conceded,
    }
    lines = (f"{key}: {value}".rstrip() for key, value in values.items() if value is not None)
    return "\n".join(lines) + "\n"
