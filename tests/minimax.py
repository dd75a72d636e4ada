"""Small endings searched in full on the engine itself, as a reference for the solvers."""

from functools import lru_cache


@lru_cache(maxsize=50_000)
def best_thirds(deal, seat):
    """The thirds that `seat` ends with when both play their best."""
    if deal.finished:
        return deal.thirds[seat]
    values = [best_thirds(deal.play(card), seat) for card in deal.legal]
    return max(values) if deal.turn == seat else min(values)
