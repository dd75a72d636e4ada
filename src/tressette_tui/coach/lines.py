"""Lines of play: how a deal goes on from a view. This module needs no NumPy."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tressette_tui.ai.ending import Ending
from tressette_tui.coach.reasons import Cause, Prize, thirds_of
from tressette_tui.engine import Card, View
from tressette_tui.engine.rules import DRAWING_TRICKS
from tressette_tui.engine.tricks import Trick


@dataclass(frozen=True)
class Line:
    start: View
    plays: tuple[Card, ...]
    draws: tuple[Card, ...] = ()  # an imagined monte, from the top

    def view(self, played: int | None = None) -> View:
        """What the player sees after so many cards of the line, or at its end."""
        start = self.start
        view = replace(start, plays=start.plays + self.plays[:played])
        drawn: tuple[list[Card], list[Card]] = ([], [])
        for place, trick in enumerate(view.tricks[len(start.tricks) : DRAWING_TRICKS]):
            drawn[trick.winner].append(self.draws[2 * place])
            drawn[1 - trick.winner].append(self.draws[2 * place + 1])
        hand = tuple(card for card in (*start.hand, *drawn[start.seat]) if card not in view.plays)
        shown = (*start.drawn[0], *drawn[0]), (*start.drawn[1], *drawn[1])
        return replace(view, hand=hand, drawn=shown if start.rules.shown_draws else start.drawn)

    @property
    def tricks(self) -> tuple[Trick, ...]:
        return self.view().tricks[len(self.start.tricks) :]

    def deciding(self, prize: Prize) -> Trick | None:
        """The trick in which a prize is won, if the line gets so far."""
        view = self.view()
        if prize is None:
            return view.tricks[-1] if view.finished else None
        return next((trick for trick in view.tricks if prize in (trick.lead, trick.reply)), None)

    def fates(self) -> dict[Prize, float]:
        """For a line that runs to the end: 1 for each prize that the player gets, and else 0."""
        fates: dict[Prize, float] = {}
        for trick in self.view().tricks:
            won = float(trick.winner == self.start.seat)
            fates |= {trick.lead: won, trick.reply: won, None: won}
        return fates


def parting(better: Line, worse: Line, cause: Cause) -> Prize:
    """A prize that only the better line wins: the cause's own, or the nearest to it."""
    got, missed = better.fates(), worse.fates()
    return max(
        (prize for prize in got if got[prize] > missed[prize]),
        key=lambda prize: (
            prize == cause.odds.prize,
            prize in cause.account.prizes,
            thirds_of(prize),
        ),
    )


def best_line(
    view: View, card: Card | None, value: int, like: Sequence[Card] = ()
) -> tuple[Card, ...]:
    """Best play by both to the end, in which the player takes `value` thirds in all.

    Of equally good cards it plays those of the line `like`, so that two lines differ only where
    they must, and otherwise the cheapest.
    """
    ending, line = Ending.of(view), list[Card]()
    while ending.legal:
        lead = len(line) // 2 * 2
        model = like[lead : lead + 2]
        cards = sorted(ending.legal, key=lambda c: (c not in model, c.thirds, c.strength))
        if card is None:
            good = (c for c in cards[:-1] if ending.after(c).value(value) == value)
            card = next(good, cards[-1])
        line.append(card)
        ending, card = ending.after(card), None
    return tuple(line)
