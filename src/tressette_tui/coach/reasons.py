"""Why a card is good or bad, as data. `text.coach` has the sentence for each code."""

from dataclasses import dataclass
from enum import StrEnum

from tressette_tui.engine import Card, Suit


class Why(StrEnum):
    ONLY_CARD = "only-card"
    ALL_EQUAL = "all-equal"
    CATCHES_ACE = "catches-ace"
    ACE_HOME = "ace-home"
    FIGURE_HOME = "figure-home"
    TAKES_TRICK = "takes-trick"
    KEEPS_TOP = "keeps-top"
    LEAVES_LEAD = "leaves-lead"
    WEAKEST = "weakest"
    WORTHLESS = "worthless"
    ACE_SAFE = "ace-safe"
    SUIT_EXHAUSTED = "suit-exhausted"
    SURE_WINNER = "sure-winner"
    FORCES_TOP = "forces-top"
    LONG_SUIT = "long-suit"
    LAST_TRICK = "last-trick"
    WINS_DEAL = "wins-deal"

    ACE_EXPOSED = "ace-exposed"
    TOP_SPENT = "top-spent"
    GIVES_THIRDS = "gives-thirds"
    UNGUARDS = "unguards"


@dataclass(frozen=True)
class Reason:
    why: Why
    suit: Suit | None = None
    cards: tuple[Card, ...] = ()
