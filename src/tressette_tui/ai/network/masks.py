"""Cards as numbers. A card is `10 * suit + strength`; a suit in a hand is a mask of ten bits.

A card is *live* until it is played.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tressette_tui.engine import Card, Suit

Array = NDArray[Any]

CARDS = tuple(Card(rank + suit) for suit in Suit for rank in "4567JQKA23")
NUMBER = {card: number for number, card in enumerate(CARDS)}
THIRDS = np.array([card.thirds for card in CARDS])
POWERS = 1 << np.arange(10)
BITS = (np.arange(1024)[:, None] & POWERS) > 0
COUNT = BITS.sum(1)
HEIGHT = (np.arange(1024)[:, None] >= POWERS).sum(1)  # one more than the top card's strength
SINGLE = np.kron(np.eye(4, dtype=int), POWERS[:, None])  # the four masks of each card


def _pushed_up(width: int) -> Array:
    """A table by [live, cards]: the cards, moved up over the places of those that are gone."""
    live, cards = np.ogrid[: 1 << width, : 1 << width]
    pushed = np.zeros((1 << width, 1 << width), np.int16)
    for bit in range(width):
        pushed |= (((live & cards) >> bit & 1) << (width - 1 - COUNT[live >> bit + 1])).astype("i2")
    return pushed


def _by_kind() -> Array:
    """Pushes up each run of equal worth by itself: 4-7, then J Q K, the ace, and 2 3."""
    table = _pushed_up(4)
    for width, start in ((3, 4), (1, 7), (2, 8)):
        joined = (_pushed_up(width) << start)[:, None, :, None] | table[None, :, None, :]
        table = joined.reshape(1 << start + width, -1)
    return table


# The cards 4-7 differ only in their order, and so do J Q K, and 2 3. PACKED[live, cards] moves each
# card to the highest place of its kind that no live card needs, so equal positions read the same.
PACKED = _by_kind()
PLACE = np.maximum(HEIGHT[PACKED[:, POWERS]] - 1, 0)  # [live, strength]: where a card is moved to
_FIVE = _pushed_up(5)


def top_five(live: Array, cards: Array) -> Array:
    """Five bits: which of the five strongest live cards are among these."""
    upper: Array = _FIVE[live >> 5, cards >> 5]
    lower: Array = _FIVE[live & 31, cards & 31] >> COUNT[live >> 5]
    return upper | lower


def masks_of(cards: Iterable[Card]) -> Array:
    masks: Array = SINGLE[[NUMBER[card] for card in cards]].sum(0)
    return masks


def spread(masks: Array) -> Array:
    """Unpacks four suit masks into one boolean for each card."""
    return BITS.take(masks, axis=0).reshape(*masks.shape[:-1], 40)


def gathered(cards: Array) -> Array:
    """Packs one boolean for each card into four suit masks."""
    masks: Array = cards.reshape(*cards.shape[:-1], 4, 10) @ POWERS
    return masks
