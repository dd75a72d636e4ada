"""A record: a deal and what is known about it, as people share it."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import islice

from tressette_tui.engine.deal import DEAL_NUMBERS, Deal, IllegalCard
from tressette_tui.engine.match import Result
from tressette_tui.engine.rules import STANDARD, Rules, checked_seat

FORMAT_VERSION = 2  # for the house rules. A record without them is written as 1.
MAX_TEXT = 80

_UNPRINTED = ("Cc", "Cf", "Cs")  # controls, direction marks and halves of surrogate pairs
_JOINERS = "\u200c\u200d"  # unprinted too, but Persian words and emoji are spelt with them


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
    `called` is the seat that called out, and `needed` the points that it lacked before this deal.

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
    called: int | None = None
    needed: int | None = None

    def __post_init__(self) -> None:
        for seat in (self.seat, self.conceded):
            if seat is not None:
                checked_seat(seat)
        if self.called is None:
            object.__setattr__(self, "needed", None)
        elif not self.deal.rules.calling_out:
            raise ValueError('a call needs "calling_out: on"')
        elif self.conceded is not None or self.deal.finished:
            raise ValueError("a call cannot follow the end of the deal")
        elif self.deal.led or self.deal.leader != self.called:
            raise ValueError("only the player on lead can call out")
        if self.deal.finished:
            object.__setattr__(self, "conceded", None)
        if self.auto_from not in range(len(self.deal.plays)):
            object.__setattr__(self, "auto_from", None)
        if self.number is not None and not (
            0 <= self.number < DEAL_NUMBERS and Deal.numbered(self.number).deck == self.deal.deck
        ):
            object.__setattr__(self, "number", None)
        for name in ("opponent", "date", "title"):
            object.__setattr__(self, name, plain(getattr(self, name) or "") or None)

    @property
    def cut_short(self) -> bool:
        """Whether a player conceded or called out."""
        return self.conceded is not None or self.called is not None

    def called_too_soon(self, seat: int) -> bool:
        return self.called == seat and self.result.called_out is None

    @property
    def over(self) -> bool:
        return self.deal.finished or self.cut_short

    @property
    def result(self) -> Result:
        """The deal's score, allowing for a concession or a call."""
        result = self.deal.result
        if self.called is not None:
            return result.called_by(self.called, self.needed or 0)
        return result if self.conceded is None else result.conceded_by(self.conceded)


def plain(text: str, length: int = MAX_TEXT) -> str:
    """At most `length` printable characters, with single spaces."""
    kept = (
        char
        for char in " ".join(text.split(maxsplit=length))
        if char.isspace() or char in _JOINERS or unicodedata.category(char) not in _UNPRINTED
    )
    text = " ".join("".join(islice(kept, 2 * length)).split())[:length].rstrip()
    return text if text.strip(_JOINERS + " ") else ""


def without_comment(text: str) -> str:
    """The text before a comment. A number, as in "game #3", starts none."""
    return re.split(r"(?:^|[\s\ufeff])#(?!\d+\b)", text, maxsplit=1)[0]


def read_text(key: str, written: str) -> str:
    """Free text, without the quotes that `_written_text` gave it or the marks that a chat did."""
    text = plain(written, 3 * MAX_TEXT)
    quoted = re.fullmatch(r'["“](.*)["”]\W*(?: #.*)?', text)
    if quoted and read_text(key, quoted[1]) != quoted[1]:
        return quoted[1]
    text = without_comment(text)
    if key == "title" or text.startswith("friend:"):  # these may end in any mark of their own
        return text
    return re.sub(r"^[^\w(]+|[^\w)]+$", "", text)


def _written_text(key: str, text: str | None) -> str | None:
    return text if text is None or read_text(key, text) == text else f'"{text}"'


def _rules_keys(rules: Rules) -> dict[str, str | None]:
    if rules not in (STANDARD, Rules.at_home(rules.declaring, rules.calling_out)):
        raise ValueError(f"a record has no keys for {rules}")
    declarations = rules.declaring.replace("dealt", "on")
    return {
        "rules": rules.name,
        "declarations": declarations if rules.traditional else None,
        "calling_out": "on" if rules.calling_out else None,
    }


def write_record(record: Record) -> str:
    """Text that `read_records` reads back as the same record."""
    deal = record.deal
    values = {
        "format": f"tressette {FORMAT_VERSION if deal.rules.house else 1}",
        "title": _written_text("title", record.title),
        **_rules_keys(deal.rules),
        "deal": record.number,
        "seat": record.seat,
        "opponent": _written_text("opponent", record.opponent),
        "date": _written_text("date", record.date),
        "first": " ".join(deal.dealt(0)),
        "second": " ".join(deal.dealt(1)),
        "monte": " ".join(deal.rewound().monte),
        "plays": " ".join(deal.plays),
        "auto_from": record.auto_from,
        "conceded": record.conceded,
        "called": record.called,
        "needed": record.needed,
    }
    lines = (f"{key}: {value}".rstrip() for key, value in values.items() if value is not None)
    return "\n".join(lines) + "\n"
