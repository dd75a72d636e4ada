"""Why one card is better than another, as data. `text.hints` has the sentences.

A deal's 35 thirds fall into nine accounts: the four aces, each suit's other five counting cards,
and the last trick. What a card costs is the sum of what it changes in them.
"""

from dataclasses import dataclass
from enum import StrEnum

from tressette_tui.engine import Card, Suit
from tressette_tui.engine.rules import LAST_TRICK_THIRDS

Prize = Card | None  # a card that counts, or None for the last trick


def thirds_of(prize: Prize) -> int:
    return prize.thirds if prize else LAST_TRICK_THIRDS


class Why(StrEnum):
    """How the better card comes by the prize."""

    GIVES_THIRDS = "gives-thirds"
    ACE_EXPOSED = "ace-exposed"
    CARD_EXPOSED = "card-exposed"
    ACE_HOME = "ace-home"
    FIGURE_HOME = "figure-home"
    CATCHES_ACE = "catches-ace"
    CATCHES_CARD = "catches-card"
    LETS_HOME = "lets-home"
    DRIVES_OUT = "drives-out"
    KEEPS_LEAD = "keeps-lead"
    KEEPS_CATCHER = "keeps-catcher"
    KEEPS_GUARD = "keeps-guard"
    KEEPS_WINNER = "keeps-winner"
    KEEPS_PAIR = "keeps-pair"  # for a drawn declaration, which is in no account
    # Only what becomes of the prize is known, and not how.
    SAVES_CARD = "saves-card"
    WINS_CARD = "wins-card"
    LAST_TRICK_ODDS = "last-trick-odds"
    TAKES_MORE = "takes-more"
    # The card is no error.
    NEAR_TIE = "near-tie"
    NO_DIFFERENCE = "no-difference"
    SURER_WIN = "surer-win"


@dataclass(frozen=True)
class Account:
    what: str  # "ace", "suit" or "last-trick"
    suit: Suit | None

    @property
    def prizes(self) -> tuple[Prize, ...]:
        ranks = "A" if self.what == "ace" else "32KQJ"
        return tuple(Card(rank + self.suit) for rank in ranks) if self.suit else (None,)


ACCOUNTS = (
    *(Account(what, suit) for what in ("ace", "suit") for suit in Suit),
    Account("last-trick", None),
)


@dataclass(frozen=True)
class Odds:
    """The chance of ending up with a prize after the better card, and after the worse."""

    prize: Prize
    better: float
    worse: float

    @property
    def gain(self) -> float:
        """In thirds."""
        return (self.better - self.worse) * thirds_of(self.prize)


@dataclass(frozen=True)
class Cause:
    account: Account
    thirds: float  # that the better card gains in this account
    odds: Odds  # of the prize in it that changes most


@dataclass(frozen=True)
class Comparison:
    better: Card
    worse: Card
    why: Why
    cost: float  # in thirds: expected, or in the ending certain
    cause: Cause | None = None
    cards: tuple[Card, ...] = ()  # any others that the words for `why` name
    price: Odds | None = None  # the most that the better card gives up in return
    # In the ending: best play to the end, from the better card and from the worse.
    lines: tuple[tuple[Card, ...], tuple[Card, ...]] | None = None
