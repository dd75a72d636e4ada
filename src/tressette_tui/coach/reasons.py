"""Why a card is good or bad, as data. Each comment is the sentence that its code makes true.

`{card}` is `cards[0]`, `{others}` is the rest of `cards`, and `{suit}` is the suit of `{card}`.
Every sentence names its card and is in the present tense, so it reads the same in a hint and in a
review. A review gives either a fault of the card played or a merit of the better card.
"""

from dataclasses import dataclass
from enum import StrEnum

from tressette_tui.engine import Card, Suit


class Why(StrEnum):
    # "{card} is the only card that you may play."
    ONLY_CARD = "only-card"
    # "Every card that you may play comes to the same."
    ALL_EQUAL = "all-equal"
    # "{card} is sure to capture their ace of {suit}."
    CATCHES_ACE = "catches-ace"
    # "{card} takes this trick, which brings its point safely home."
    ACE_HOME = "ace-home"
    # "{card} takes this trick, which brings its third safely home."
    FIGURE_HOME = "figure-home"
    # "{card} is your lowest card that takes this trick."
    TAKES_TRICK = "takes-trick"
    # "There is no ace to capture here, so {card} saves your {others} for a richer trick."
    KEEPS_TOP = "keeps-top"
    # "{card} lets this trick go, so they must lead the next."
    LEAVES_LEAD = "leaves-lead"
    # "You cannot take this trick, so give up {card}: you have nothing weaker to play."
    WEAKEST = "weakest"
    # "{card} is worth nothing, so it puts none of your thirds at risk."
    WORTHLESS = "worthless"
    # "They cannot hold the 3 or the 2 of {suit}, so your ace is safe."
    ACE_SAFE = "ace-safe"
    # "They failed to follow {suit}, and have drawn one card at most since."
    SUIT_EXHAUSTED = "suit-exhausted"
    # "They cannot beat {card}, so you keep the lead."
    SURE_WINNER = "sure-winner"
    # "Only {others} can beat {card}: it wins, or it drives out a top card."
    FORCES_TOP = "forces-top"
    # "You have no longer suit than {suit}: lead it to wear down theirs."
    LONG_SUIT = "long-suit"
    # "After {card}, best play gives you the last trick and its point."
    LAST_TRICK = "last-trick"
    # "After {card} you can force a win, which is not so after every card."
    WINS_DEAL = "wins-deal"

    # "They may hold {others}, which would capture your ace."
    ACE_EXPOSED = "ace-exposed"
    # "{card} is one of your strongest cards, and here it is not sure to capture an ace."
    TOP_SPENT = "top-spent"
    # "{card} loses this trick, and hands them its own value too."
    GIVES_THIRDS = "gives-thirds"
    # "{card} leaves your {others} alone in its suit, where a higher card can capture it."
    UNGUARDS = "unguards"


@dataclass(frozen=True)
class Reason:
    why: Why
    suit: Suit | None = None
    cards: tuple[Card, ...] = ()
