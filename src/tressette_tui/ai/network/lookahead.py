"""Imagines the unseen cards in many ways that fit a view, and tries each card in all of them."""

import numpy as np

from tressette_tui.ai.network.batch import DealBatch
from tressette_tui.ai.network.masks import COUNT, Array, gathered, spread
from tressette_tui.ai.network.networks import Networks, worth
from tressette_tui.engine.rules import DRAWING_TRICKS, HAND_SIZE

_RULED_OUT = 1e6
_CONTENDERS, _NEARLY = 3, 0.035
_WORLDS, _MOST_WORLDS = 64, 320  # at a time, and in all
_CLEARLY = 1.3  # standard errors
_PRIOR = 0.25  # the weight of the player network's rating beside the look-ahead


def imagine(
    seen: DealBatch, seat: int, odds: Array, count: int, rng: np.random.Generator
) -> DealBatch:
    """Copies of the deal that `seat` sees, with the other hand drawn by these log odds."""
    other, worlds = 1 - seat, seen.take(np.zeros(count, int))
    has_led = seen.replying and seen.turn[0] == seat
    missing = HAND_SIZE - has_led - COUNT[seen.hands[0, other]].sum()
    # Stratified sampling: each card gets every quantile of noise once, which steadies the mean.
    luck = (rng.random((count, 40)).argsort(0) + 0.5) / count
    keys = odds + np.log(luck / (1 - luck)) - 2 * _RULED_OUT * ~spread(seen.monte)
    in_suit = (-keys.reshape(count, 4, 10)).argsort(2).argsort(2)
    keys -= _RULED_OUT * (in_suit >= seen.room[0, other, :, None]).reshape(count, 40)
    held = gathered((-keys).argsort(1).argsort(1) < missing)
    worlds.hands[:, other] |= held
    worlds.monte &= ~held
    return worlds


def favourites(networks: Networks, batch: DealBatch) -> Array:
    """The card that the player network rates best in each deal."""
    cards: Array = np.where(batch.choices(), networks.rate(batch)[0], -np.inf).argmax(1)
    return cards


def outcomes(
    networks: Networks, worlds: DealBatch, cards: Array, fates: bool = False
) -> tuple[Array, DealBatch]:
    """The mover's outcome for each card in each world, and those deals when the trick is over."""
    after = worlds.after(np.tile(np.arange(len(worlds)), len(cards)), cards.repeat(len(worlds)))
    judged = networks.judge(after, fates=fates)
    if after.replying:
        # Judge again after the likely reply. The mean of the two estimates is better than either.
        after.play(favourites(networks, after))
        judged = (judged + networks.judge(after, fates=fates)) / 2
    signed: Array = judged.reshape(len(cards), len(worlds), -1) * (1 - 2 * worlds.turn[:, None])
    return signed, after


def play_on(networks: Networks, batch: DealBatch, cards: Array, montes: Array) -> Array:
    """Plays these cards and then the favourites, up to the last draw. Returns all that it played.

    Each row of `montes` has that deal's cards in the order in which they are drawn.
    """
    played, draws = [], iter(montes.T)
    while True:
        batch.play(cards)
        played.append(cards)
        if batch.plays == 2 * DRAWING_TRICKS:
            return np.stack(played, 1)
        if not batch.replying:
            batch.draw(next(draws), next(draws))
        cards = favourites(networks, batch)


def shuffled_montes(batch: DealBatch, rng: np.random.Generator) -> Array:
    """For each deal, the cards of its monte in a random order, followed by the other cards."""
    order: Array = (rng.random((len(batch), 40)) - spread(batch.monte)).argsort(1)
    return order


def pick(networks: Networks, seen: DealBatch, seed: int) -> int:
    """The player network's card, unless looking ahead prefers one that it rated nearly as well."""
    ratings, odds = (part[0] for part in networks.rate(seen))
    ratings = np.where(seen.choices()[0], ratings, -np.inf)
    cards = np.argsort(-ratings, kind="stable")[:_CONTENDERS]
    cards = cards[ratings[cards] > ratings.max() - _NEARLY]
    rng, scores = np.random.default_rng(seed), np.zeros((len(cards), 0))
    while len(cards) > 1 and scores.shape[1] < _MOST_WORLDS:
        worlds = imagine(seen, seen.turn[0], odds, _WORLDS, rng)
        looked = worth(outcomes(networks, worlds, cards)[0], seen.traditional)
        scores = np.hstack([scores, looked + _PRIOR * ratings[cards, None]])
        # The best goes first, and a card that is clearly behind it drops out.
        order = np.argsort(-scores.mean(1), kind="stable")
        behind = scores[order[0]] - scores[order]
        close = behind.mean(1) <= _CLEARLY * behind.std(1) / scores.shape[1] ** 0.5
        cards, scores = cards[order[close]], scores[order[close]]
    return int(cards[0])
