"""The rules of two-player Tressette. Immutable, and its rules need only the standard library.

The names in `__all__` are public and keep working in later releases. The modules are private.
"""

from tressette_tui.engine.cards import DECK, Card, Suit, UnknownCard
from tressette_tui.engine.deal import Deal, Fault, IllegalCard
from tressette_tui.engine.declarations import Declaration
from tressette_tui.engine.match import Match, Result
from tressette_tui.engine.records.record import Record, RecordError, write_record
from tressette_tui.engine.rules import STANDARD, TRADITIONAL, Rules
from tressette_tui.engine.tricks import Trick
from tressette_tui.engine.view import View

__all__ = [
    "DECK",
    "STANDARD",
    "TRADITIONAL",
    "Card",
    "Deal",
    "Declaration",
    "Fault",
    "IllegalCard",
    "Match",
    "Record",
    "RecordError",
    "Result",
    "Rules",
    "Suit",
    "Trick",
    "UnknownCard",
    "View",
    "read_records",
    "write_record",
]


def read_records(data: bytes | str) -> list[Record]:
    """Every record in a file: at least one, or else a `RecordError`."""
    from tressette_tui.engine.records import reader  # the game starts sooner without it

    return reader.read_records(data)
