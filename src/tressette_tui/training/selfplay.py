"""Deals played by the networks, and what each network should learn from them.

The critic judges several cards at every turn, not only the one played. That gives the player a
target with no luck of the draw in it, and lets the critic learn the value of the best card even
when another was tried.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tressette_tui.ai.network.batch import DealBatch
from tressette_tui.ai.network.features import Features, features
from tressette_tui.ai.network.masks import PACKED, PLACE, SINGLE, Array, spread
from tressette_tui.ai.network.networks import (
    FATES,
    POINTS_SCALE,
    WORTHLESS,
    Networks,
    lead_so_far,
    worth,
)
from tressette_tui.engine.rules import DRAWING_TRICKS
from tressette_tui.training.solver import exact_outcomes

PLAYS = 2 * DRAWING_TRICKS
# A best response's critic must know which seat is learning. Standard deals leave this input free.
FROZEN_TO_MOVE = 18
_FALLIBLE_TO_MOVE, _FALLIBLE_WAITING = 19, 20  # likewise
_FALLIBLE_NOISE = 0.12  # the temperature at which a fallible seat draws its card by the ratings
_JUDGED = 4  # cards judged at each turn: the best rated, and others drawn by their rating
_CURIOSITY = 0.06  # the temperature of that draw
_EXPLORING = 0.2  # how often one of the others is played
_SLIPPING = 0.03  # how often any legal card is, so that the coach knows weak players' positions
_TRACE = 0.65  # the share of a later correction that is passed back to the play before


class PlayerExamples(NamedTuple):
    suits: Array
    deal: Array
    worth: Array  # by packed place, like the next three
    judged: Array
    unseen: Array
    held: Array


class CriticExamples(NamedTuple):
    suits: Array
    deal: Array
    outcome: Array  # for the player to move, in the units of the critic's last layer
    fates: Array  # of the cards that count, by packed place, then of the last trick
    undecided: Array  # which of those are still in play


class _Turn(NamedTuple):
    expected: Array  # seat 0's outcome after the best-rated card
    reached: Array  # and after the card that was played
    on_course: Array  # whether those are the same card
    after: DealBatch  # every card judged
    played: Array  # the rows of those played
    inputs: Features  # and what the critic read in them


def shuffled(
    rng: np.random.Generator, count: int, traditional: float, drawn: bool = False
) -> tuple[DealBatch, Array]:
    """New deals, with this share under traditional rules, and the order of each monte."""
    decks, rules = rng.random((count, 40)).argsort(1), rng.random(count)
    hands = SINGLE[decks[:, :20].reshape(count, 2, 10)].sum(2)
    flags = (rules < traditional) | drawn, (rules < 0.75 * traditional) | drawn
    return DealBatch.dealt(hands, *flags, drawn), decks[:, 20:]


def _candidates(ratings: Array, choices: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    """The cards to judge, the best rated first, and the column of the one to play."""
    count, best = len(ratings), np.where(choices, ratings, -np.inf).argmax(1)
    slips = rng.random(count) < _SLIPPING
    keys = ratings * ~slips[:, None] / _CURIOSITY + rng.gumbel(size=ratings.shape)
    keys[~choices] = -np.inf
    keys[np.arange(count), best] = np.inf
    cards = np.argsort(-keys)[:, :_JUDGED]
    cards[~np.take_along_axis(choices, cards, 1)] = -1
    gap = ratings[np.arange(count), best] - ratings[np.arange(count), cards[:, 1]]
    explores = rng.random(count) < _EXPLORING * np.exp(-gap / (3 * _CURIOSITY))
    return cards, ((slips | explores) & (cards[:, 1] >= 0)).astype(int)


def _player_examples(
    batch: DealBatch, inputs: Features, rows: Array, cards: Array, outcomes: Array
) -> PlayerExamples:
    live, count = batch.live, len(batch)
    places = cards // 10 * 10 + PLACE[live[rows, cards // 10], cards % 10]
    values, judged = np.zeros((count, 40), np.float32), np.zeros((count, 40), bool)
    values[rows, places] = worth(outcomes, batch.traditional[rows]) * (1 - 2 * batch.turn[rows])
    judged[rows, places] = True
    hidden = batch.sides(batch.hands & ~batch.shown)[1]
    unseen, held = (spread(PACKED[live, masks]) for masks in (hidden | batch.monte, hidden))
    return PlayerExamples(*inputs, values, judged, unseen, held)


def solved(batch: DealBatch, last_two: Array, guesses: Array, fates: bool = False) -> Array:
    """The mean of the two ways in which the last two cards can be drawn."""
    both = np.arange(len(batch)).repeat(2)
    endings = batch.take(both)
    endings.draw(last_two.ravel(), last_two[:, ::-1].ravel())
    outcomes = exact_outcomes(endings, guesses[both, 1], fates)
    mean: Array = outcomes.reshape(len(batch), 2, -1).mean(1)
    return mean


def play(
    networks: Networks,
    rng: np.random.Generator,
    count: int,
    frozen: Networks | None = None,
    fallible: float = 0,
    drawn: bool = False,
) -> tuple[PlayerExamples, CriticExamples]:
    """Self-play under both rule sets, or standard deals against a `frozen` player.

    In a `fallible` share of the standard deals one seat errs often, and only the other learns.
    With `drawn`, every deal has drawn declarations.
    """
    batch, monte = shuffled(rng, count, 0 if frozen else 0.45, drawn)
    everyone, examples, turns = np.arange(count), [], []
    erring = np.zeros(count, bool)
    if fallible:
        erring = (rng.random(count) < fallible) & ~batch.traditional
    for ply in range(PLAYS):
        inputs, choices = features(batch, all_seeing=False), batch.choices()
        ratings = networks.rate(batch, inputs)[0]
        fixed = (batch.turn != everyone % 2) & (erring | bool(frozen))
        if fixed.any():
            if frozen:
                liking = frozen.rate(batch, inputs)[0]
            else:
                liking = ratings + _FALLIBLE_NOISE * rng.gumbel(size=ratings.shape)
            liked = np.where(choices, liking, -np.inf).argmax(1)
            choices[fixed] = np.arange(40) == liked[fixed, None]
        cards, column = _candidates(ratings, choices, rng)
        rows, columns = np.nonzero(cards >= 0)
        after = batch.after(rows, cards[rows, columns])
        seen = features(after, all_seeing=True)
        if frozen:
            seen.deal[:, FROZEN_TO_MOVE] = after.turn != rows % 2
        told = np.flatnonzero(erring[rows])
        sound_to_move = (after.turn == rows % 2)[told]
        seen.deal[told, np.where(sound_to_move, _FALLIBLE_WAITING, _FALLIBLE_TO_MOVE)] = 1
        outcomes = networks.judge(after, seen, fates=True)
        if ply == PLAYS - 1:
            outcomes = solved(after, monte[rows, -2:], outcomes, fates=True)
        example = _player_examples(batch, inputs, rows, cards[rows, columns], outcomes)
        examples.append(PlayerExamples(*(part[~fixed] for part in example)))

        first = np.flatnonzero(columns == 0)
        played = first + column
        batch = after.take(played)
        inputs = Features(seen.suits[played], seen.deal[played])
        turns.append(_Turn(outcomes[first], outcomes[played], column == 0, after, played, inputs))
        if not batch.replying:
            batch.draw(monte[:, ply - 1], monte[:, ply])
    player = PlayerExamples(*map(np.concatenate, zip(*examples, strict=True)))
    # Every reply in the tenth trick was solved, so all of them are examples.
    critic = [_critic_examples(after, seen, outcomes), *_passed_back(turns)]
    return player, CriticExamples(*map(np.concatenate, zip(*critic, strict=True)))


def _critic_examples(batch: DealBatch, inputs: Features, outcomes: Array) -> CriticExamples:
    outcomes = outcomes * (1 - 2 * batch.turn[:, None])
    outcomes[:, 1] = (outcomes[:, 1] - lead_so_far(batch)) / POINTS_SCALE
    live, fates = batch.live, np.zeros((len(batch), 41), np.float32)
    rows, cards = np.nonzero(spread(live))
    places = cards // 10 * 10 + PLACE[live[rows, cards // 10], cards % 10]
    undecided = np.zeros(fates.shape, bool)
    fates[rows, places], undecided[rows, places] = outcomes[:, FATES][rows, cards], True
    fates[:, 40], undecided[:, 40] = outcomes[:, -1], True
    counting = np.append(np.flatnonzero(np.arange(40) % 10 >= WORTHLESS), 40)
    result = outcomes[:, :2].astype(np.float32)
    return CriticExamples(*inputs, result, fates[:, counting], undecided[:, counting])


def _passed_back(turns: list[_Turn]) -> Iterator[CriticExamples]:
    """Each position learns from the next, back from the exact ending."""
    target = turns[-1].expected
    for turn in reversed(turns[:-1]):
        yield _critic_examples(turn.after.take(turn.played), turn.inputs, target)
        target = turn.expected + _TRACE * turn.on_course[:, None] * (target - turn.reached)
