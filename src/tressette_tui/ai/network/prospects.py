"""Drawn declarations in a batch: what a draw completes, and what a hand can hope for.

A *group* is the ace, 2 and 3 of a suit, or the four cards of one of those ranks. Arrays by group
have the four suits, then the three ranks.
"""

from functools import cache
from itertools import product
from math import comb

import numpy as np

from tressette_tui.ai.network.masks import BITS, COUNT, Array

_HONOURS = BITS[:, 7:]  # by mask: the ace, the 2 and the 3


@cache
def _expected_points() -> Array:
    """By [draws, size of the pool, a group's cards held, those in the pool], if all are kept."""
    table = np.zeros((11, 31, 5, 5), np.float32)
    for draws, pool, held, there in product(*map(range, table.shape)):
        if max(draws, there) <= pool and held + there <= 4:
            for got in range(min(there, draws) + 1):
                chance = comb(there, got) * comb(pool - there, draws - got) / comb(pool, draws)
                points = sum(range(max(3, held + 1), held + got + 1))
                table[draws, pool, held, there] += chance * points
    return table


def _by_group(masks: Array) -> Array:
    honours = _HONOURS[masks]
    return np.hstack([honours.sum(2), honours.sum(1)])


def prospects(hand: Array, pool: Array, draws: int) -> tuple[Array, Array]:
    """The points to expect from each group in so many draws from the pool.

    And by suit and rank, how many of them are lost by playing that card.
    """
    table, size = _expected_points()[draws], COUNT[pool].sum(1, keepdims=True)
    held, there = _by_group(hand), _by_group(pool)
    points = table[size, held, there]
    lost = points - table[size, np.maximum(held - 1, 0), there]
    return points, (lost[:, :4, None] + lost[:, None, 4:]) * _HONOURS[hand]


def completed(hand: Array, card: Array) -> Array:
    """The cards that a hand declares when it has just drawn this card."""
    made = (_by_group(hand) >= 3) & (_by_group(card) > 0)
    cards: Array = hand & (made[:, :4, None] | made[:, None, 4:]) @ [128, 256, 512]
    return cards
