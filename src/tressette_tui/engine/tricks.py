"""Tricks, and all else that follows from the cards played in the open."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from tressette_tui.engine.cards import Card
from tressette_tui.engine.rules import DRAWING_TRICKS, LAST_TRICK_THIRDS, TRICKS, checked_seat


@dataclass(frozen=True)
class Trick:
    number: int  # 1 to 20
    leader: int
    lead: Card
    reply: Card

    @cached_property
    def winner(self) -> int:
        return 1 - self.leader if self.reply.beats(self.lead) else self.leader

    @cached_property
    def thirds(self) -> int:
        """What the winner gains, with the 3 thirds for the last trick."""
        bonus = LAST_TRICK_THIRDS if self.number == TRICKS else 0
        return self.lead.thirds + self.reply.thirds + bonus

    def card_of(self, seat: int) -> Card:
        return self.lead if checked_seat(seat) == self.leader else self.reply


@lru_cache(maxsize=4096)  # enough for all the deals on a server
def _tricks(plays: tuple[Card, ...]) -> tuple[Trick, ...]:
    """The tricks in these plays. Cached, so that a new card works out only the last one."""
    if not plays:
        return ()
    earlier = _tricks(plays[:-2])
    leader = earlier[-1].winner if earlier else 0
    return (*earlier, Trick(len(earlier) + 1, leader, *plays[-2:]))


def playable(hand: Sequence[Card], led: Card | None) -> tuple[Card, ...]:
    """The cards of the suit led, or the whole hand if it has none."""
    following = tuple(card for card in hand if card.suit == led.suit) if led else ()
    return following or tuple(hand)


class PublicState:
    """What both players know from the cards played. A deal and a view share it."""

    plays: tuple[Card, ...]

    @cached_property
    def tricks(self) -> tuple[Trick, ...]:
        """The finished tricks."""
        return _tricks(self.plays[: len(self.plays) // 2 * 2])

    @property
    def led(self) -> Card | None:
        """The card that waits for a reply."""
        return self.plays[-1] if len(self.plays) % 2 else None

    @property
    def leader(self) -> int:
        """The seat that leads the current trick."""
        return self.tricks[-1].winner if self.tricks else 0

    @property
    def turn(self) -> int:
        return self.leader ^ (len(self.plays) % 2)

    @property
    def finished(self) -> bool:
        return len(self.plays) == 2 * TRICKS

    @property
    def monte_count(self) -> int:
        return 2 * max(0, DRAWING_TRICKS - len(self.plays) // 2)

    @cached_property
    def thirds(self) -> tuple[int, int]:
        taken = [0, 0]
        for trick in self.tricks:
            taken[trick.winner] += trick.thirds
        return taken[0], taken[1]
