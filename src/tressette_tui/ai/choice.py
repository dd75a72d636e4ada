"""What an opponent is: a function from one player's view to a card."""

import hashlib
from collections.abc import Callable
from typing import NamedTuple

from tressette_tui.engine import Card, View


class Choice(NamedTuple):
    card: Card


Opponent = Callable[[View], Choice]


def seed_of(view: View) -> int:
    """A seed for any randomness in a choice: the same view always gives the same one."""
    parts = (view.hand, view.plays, *view.drawn, *view.declared)
    text = f"{view.seat}|{view.rules.name}|" + "|".join("".join(cards) for cards in parts)
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])
