"""What the networks read: a row for each suit and one for the whole deal, from the mover's side."""

from typing import NamedTuple

import numpy as np

from tressette_tui.ai.network.batch import EVENTS, NEVER, DealBatch
from tressette_tui.ai.network.masks import BITS, COUNT, HEIGHT, PACKED, SINGLE, Array, top_five
from tressette_tui.ai.network.prospects import prospects
from tressette_tui.engine.rules import DRAWING_TRICKS

SUIT_FEATURES = 100 + 2 * EVENTS
PROSPECT_FEATURES = 20  # more for each suit, under drawn declarations
DEAL_FEATURES = 24

_PLANES = BITS.astype(np.float32)
_AT_LEAST = np.array([0, 1, 3, 7, 15] + [31] * 6)  # a count as five bits
_ROOM = np.array([7, 3, 1] + [0] * 20)
_RECENCY = 0.85 ** np.arange(11 - NEVER, dtype=np.float32)
_RECENCY[-NEVER:] = 0


class Features(NamedTuple):
    suits: Array
    deal: Array


def _cashable(cards: Array, others: Array) -> Array:
    """The tricks that a suit takes if it is led from the top."""
    winners = COUNT[cards >> HEIGHT[others]]
    tricks: Array = np.where(winners >= COUNT[others], COUNT[cards], winners)
    return tricks


def features(batch: DealBatch, all_seeing: bool) -> Features:
    """Unless `all_seeing`, the other player's hidden cards are counted with the monte."""
    mine, theirs = batch.sides(batch.hands)
    my_shown, their_shown = batch.sides(batch.shown)
    live, monte, rivals = batch.live, batch.monte, theirs
    if not all_seeing:
        rivals = theirs | monte
        theirs, monte = their_shown, rivals & ~their_shown
    led = SINGLE[batch.led] * batch.replying
    my_room, their_room = (_ROOM[room] for room in batch.sides(batch.room))
    planes = [PACKED[live, cards] for cards in (mine, theirs, monte, led, my_shown, their_shown)]
    planes += [
        top_five(live, mine) << 5 | top_five(live, rivals),
        _AT_LEAST[COUNT[mine]] << 5 | _AT_LEAST[COUNT[rivals]],
        top_five(mine | rivals, mine) << 5 | their_room << 2 | my_room >> 1,
    ]
    longer = COUNT[mine] - COUNT[rivals]
    numbers = [
        _cashable(mine, rivals) / 2,
        _cashable(rivals, mine) / 2,
        np.maximum(longer, 0) / 2,
        np.maximum(-longer, 0) / 2,
        longer == 0,
        COUNT[monte] / 3,
        monte == 0,
        led > 0,
        (led > 0) & (mine > led),
        (led > 0) & (rivals > led),
    ]
    suits = np.empty((len(batch), 4, SUIT_FEATURES), np.float32)
    suits[..., :90] = _PLANES.take(np.stack(planes, -1), axis=0).reshape(-1, 4, 90)
    suits[..., 90:100] = np.stack(numbers, -1)
    last = np.concatenate(batch.sides(batch.last), -1)
    suits[..., 100:] = _RECENCY.take(batch.plays // 2 - last)
    if batch.drawn_declarations:
        # A trick's draws come after its reply, which is where the critic reads a deal.
        draws = DRAWING_TRICKS - (batch.plays - all_seeing) // 2
        hopes = [
            _hopes(hand, monte, live, count) for hand in (mine, theirs) for count in (1, draws)
        ]
        suits = np.concatenate([suits, *hopes], -1, dtype=np.float32)
    return Features(suits, _deal(batch))


def _hopes(hand: Array, pool: Array, live: Array, draws: int) -> Array:
    """By suit: what its ace, 2 and 3 are worth keeping for, its napoletana, and the whole hand."""
    points, stakes = prospects(hand, pool, draws)
    moved_up = live < 512  # once the 3 is gone, the 2 is read in its place
    stakes[moved_up] = stakes[moved_up][:, [0, 2, 1]]
    total = np.broadcast_to(points.sum(1)[:, None, None] / 2, (len(hand), 4, 1))
    hopes: Array = np.concatenate([stakes, points[:, :4, None], total], -1) * (
        3 if draws == 1 else 1
    )
    return hopes


def _deal(batch: DealBatch) -> Array:
    mine, theirs = batch.sides(batch.thirds)
    rows, trick = np.arange(len(batch)), batch.plays // 2
    deal = np.zeros((len(batch), DEAL_FEATURES), np.float32)
    deal[:, trick] = 1
    deal[:, 11] = trick / 5 - 1
    deal[:, 12] = batch.replying
    deal[:, 13] = batch.traditional
    deal[:, 14] = batch.declarations
    deal[:, 15] = mine / 6
    deal[:, 16] = theirs / 6
    deal[:, 17] = (mine - theirs) / 5
    deal[rows, 18 + mine % 3] = deal[rows, 21 + theirs % 3] = batch.traditional
    return deal
