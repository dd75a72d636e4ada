"""Rules of thumb for a lead while the monte lasts.

Each is here because cards that follow it are errors much less often than the other cards of the
same positions. `tests.benchmarks.coach_quality hints` measures that.
"""

from collections.abc import Iterator

from tressette_tui.ai.knowledge import Knowledge
from tressette_tui.coach.reasons import Principle, Why
from tressette_tui.engine import Card


def threats(known: Knowledge, card: Card) -> tuple[Card, ...]:
    """The higher cards of its suit that the opponent may hold."""
    return tuple(out for out in known.view.out if out.beats(card) and known.chance(out))


def principles(known: Knowledge, card: Card) -> Iterator[Principle]:
    if known.view.led:
        return
    beaters = threats(known, card)
    if card.rank == "A" and not beaters:
        yield Principle(Why.ACE_SAFE)
    if known.draws_since_void(card.suit) in (0, 1):
        yield Principle(Why.SUIT_EXHAUSTED)
    suit = [held for held in known.view.hand if held.suit == card.suit]
    backing = [held for held in suit if held != card and held.thirds and threats(known, held)]
    if card.rank != "A" and backing and beaters and all(top.rank in "32A" for top in beaters):
        yield Principle(Why.FORCES_TOP, (backing[0], *beaters))
    if not beaters and sum(not threats(known, held) for held in suit) > 1:
        yield Principle(Why.SPARE_WINNER)


def principle_for(known: Knowledge, better: Card, worse: Card) -> Principle | None:
    """One that the better card follows and the worse does not."""
    shared = {each.why for each in principles(known, worse)}
    return next((each for each in principles(known, better) if each.why not in shared), None)
