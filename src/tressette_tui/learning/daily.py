"""The deal of the day, which follows from the date alone."""

import hashlib
from dataclasses import replace
from datetime import date

from tressette_tui import ai
from tressette_tui.engine import Deal
from tressette_tui.engine.deal import DEAL_NUMBERS
from tressette_tui.storage import StoredDeal

OPPONENT = "heuristic"  # it has no luck of its own, and needs no floating-point library


def deal_of(day: date) -> StoredDeal:
    """Under standard rules. The same date gives the same deck and seat in every release."""
    digest = hashlib.sha256(f"daily:{day.isoformat()}".encode()).digest()
    number, seat = int.from_bytes(digest[:16]) % DEAL_NUMBERS, digest[16] % 2
    return replace(StoredDeal.of(Deal.numbered(number), seat, OPPONENT, number), daily=str(day))


def thirds_taken(level: str, deal: Deal, seat: int) -> int:
    """The thirds that a computer's level takes with this seat's cards, from the start."""
    deal = deal.rewound()
    while not deal.finished:
        player = ai.opponent(level if deal.turn == seat else OPPONENT)
        deal = deal.play(player(deal.view(deal.turn)).card)
    return deal.thirds[seat]
