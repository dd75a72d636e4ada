"""The book: twelve maxims for the ten tricks with a monte, and the opponent that follows them.

In order, each maxim keeps the cards that do best by its test. A test reads only facts that a
person at the table can check. The sentences are in `text.book`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from tressette_tui.ai import ending
from tressette_tui.ai.choice import Choice
from tressette_tui.ai.knowledge import Knowledge
from tressette_tui.engine import Card, View

FIGURES, TOP_CARDS = "KQJ", "32A"
_LATELY = 2  # draws, after which a suit that was not followed may well be back


class When(StrEnum):
    LEAD = "lead"
    FOLLOW = "follow"
    DISCARD = "discard"


class Facts:
    """What a player can see of one legal card, and of its suit."""

    def __init__(self, known: Knowledge, card: Card) -> None:
        view, self.card, self.rank = known.view, card, card.rank
        self.held = tuple(each for each in view.hand if each.suit is card.suit)
        self.out = tuple(each for each in view.out if each.suit is card.suit)
        self.above = self._above(card)  # the cards out that beat it
        self.winners = tuple(each for each in self.held if not self._above(each))
        self.touching = tuple(c for c in self.held if c != card and self._above(c) == self.above)
        self.safe = not known.chance_of_any(self.above)
        draws = known.draws_since_void(card.suit)
        seen_above = set(self.above) & set(view.shown(1 - view.seat))
        self.void = draws is not None and draws <= _LATELY and not seen_above
        self.wins = bool(view.led and card.beats(view.led))
        self.ace_out = any(each.rank == "A" for each in self.out)
        self.needs_home = self.rank in FIGURES or (self.rank == "A" and card == self.held[0])

    def _above(self, card: Card) -> tuple[Card, ...]:
        return tuple(each for each in self.out if each.beats(card))


class Maxim(NamedTuple):
    id: str
    when: When
    test: Callable[[Facts], int]  # higher is better, and most are just true or false


MAXIMS = (
    Maxim("cash-a-safe-ace", When.LEAD, lambda f: f.rank == "A" and f.safe),
    Maxim("run-your-suit", When.LEAD, lambda f: not f.above and len(f.winners) >= len(f.out)),
    Maxim("lead-their-void", When.LEAD, lambda f: f.void),
    Maxim("keep-your-stopper", When.LEAD, lambda f: not f.winners),
    Maxim("lead-from-a-sequence", When.LEAD, lambda f: bool(f.touching)),
    Maxim("keep-top-cards", When.LEAD, lambda f: f.rank not in TOP_CARDS),
    Maxim("lead-high", When.LEAD, lambda f: -len(f.above)),
    Maxim("three-waits-for-the-ace", When.FOLLOW, lambda f: not (f.rank == "3" and f.ace_out)),
    Maxim("bring-points-home", When.FOLLOW, lambda f: (f.wins and f.needs_home) * f.card.thirds),
    Maxim("win-cheaply", When.FOLLOW, lambda f: f.wins * (10 - f.card.strength)),
    Maxim("lose-cheaply", When.FOLLOW, lambda f: -10 * f.card.thirds - f.card.strength),
    Maxim("throw-worthless", When.DISCARD, lambda f: -10 * f.card.thirds + len(f.held)),
)
IDS = tuple(maxim.id for maxim in MAXIMS)
KEEPS_PAIRS = "keep-top-cards"


@dataclass(frozen=True)
class Reading:
    """What the book says of a position."""

    cards: tuple[Card, ...]  # the legal cards that break no maxim, the cheapest first
    broken: dict[Card, str]  # for each other legal card, the id of the first maxim that it breaks
    pairs: tuple[Card, ...] = ()  # those of them that are kept for a drawn declaration

    @property
    def applied(self) -> tuple[str, ...]:
        """The ids of the maxims that ruled a card out, in the book's order."""
        return tuple(dict.fromkeys(self.broken.values()))


def situation(view: View) -> When:
    if not view.led:
        return When.LEAD
    return When.FOLLOW if view.legal[0].suit is view.led.suit else When.DISCARD


def read(view: View, without: str | None = None) -> Reading:
    """For the player whose turn it is. The book says nothing once the monte is empty."""
    known, when = Knowledge(view), situation(view)
    # With drawn declarations one maxim comes before all, for top cards that a draw could complete.
    pairs = tuple(filter(known.partners, view.legal))
    pairs = () if pairs == view.legal else pairs
    left = [Facts(known, card) for card in view.legal if card not in pairs]
    broken = dict.fromkeys(pairs, KEEPS_PAIRS)
    for maxim in MAXIMS if view.monte_count else ():
        if maxim.when is when and maxim.id != without:
            most = max(map(maxim.test, left))
            broken |= {facts.card: maxim.id for facts in left if maxim.test(facts) < most}
            left = [facts for facts in left if facts.card not in broken]
    cards = sorted((facts.card for facts in left), key=lambda card: (card.thirds, card.strength))
    return Reading(tuple(cards), broken, pairs)


def choose(view: View) -> Choice:
    return Choice(read(view).cards[0]) if view.monte_count else ending.choose(view)
