"""What the networks expect from a view, as plain numbers and cards for the coach."""

from typing import NamedTuple

import numpy as np

from tressette_tui.ai.choice import seed_of
from tressette_tui.ai.network.batch import DealBatch
from tressette_tui.ai.network.lookahead import (
    favourites,
    imagine,
    outcomes,
    play_on,
    shuffled_montes,
)
from tressette_tui.ai.network.masks import CARDS, NUMBER, THIRDS, Array, masks_of, spread
from tressette_tui.ai.network.networks import FATES, shipped, worth
from tressette_tui.engine import Card, Deal, View
from tressette_tui.engine.rules import LAST_TRICK_THIRDS, TOTAL_THIRDS

WORLDS = 256
STORIES = 96
_CARD_POINTS = TOTAL_THIRDS // 3


class Forecast(NamedTuple):
    """What a player can expect after a card, with the master playing on for both sides."""

    value: float  # the chance of winning, or under traditional rules the points from the cards
    thirds: float  # in the whole deal
    fates: dict[Card | None, float]  # the chance of taking each card, and at None the last trick
    takes_trick: float
    replies: dict[Card, float]  # to a lead: the chance of each card that may answer it


class Story(NamedTuple):
    """One imagined way from a view to the end of the monte."""

    plays: tuple[Card, ...]
    draws: tuple[Card, ...]  # the monte, from the top
    chance: float  # by then, of ending up with the prize that was asked about
    thirds: float  # expected by then


def _thirds(lead_in_points: Array) -> float:
    return float(np.clip((TOTAL_THIRDS + 3 * lead_in_points) / 2, 0, TOTAL_THIRDS))


def _imagined(view: View, count: int) -> tuple[DealBatch, np.random.Generator]:
    seen, rng = DealBatch.seen(view), np.random.default_rng(seed_of(view))
    return imagine(seen, view.seat, shipped(seen.drawn_declarations).rate(seen)[1], count, rng), rng


def forecasts(view: View, worlds: int | None = None) -> dict[Card, Forecast]:
    """For each legal card while the monte lasts, the best first."""
    networks = shipped(view.rules.drawn_declarations)
    before, _ = _imagined(view, worlds or WORLDS)
    tried = np.flatnonzero(DealBatch.seen(view).choices()[0])
    judged, after = outcomes(networks, before, tried, fates=True)
    means = judged.mean(1)
    worths = worth(means, before.traditional[0])
    if view.rules.drawn_declarations:
        # Declarations to come count in what a card costs, but not in the best card's thirds.
        best = means[worths.argmax()]
        means[:, 1] += best[FATES] @ [*THIRDS, LAST_TRICK_THIRDS] / 3 - best[1]
    takes = (after.turn == view.seat).reshape(len(tried), -1).mean(1)
    held = spread(after.hands[:, 1 - view.seat]).reshape(len(tried), len(before), 40)
    replies = (spread(before.hands[:, 1 - view.seat]) & ~held).mean(1)
    # A card that was not tried is the equal of the next lower one that was.
    rows = {card: np.searchsorted(tried, NUMBER[card], "right") - 1 for card in view.legal}

    def forecast(card: Card) -> Forecast:
        row = rows[card]
        win, lead = means[row, :2]
        points = np.clip((_CARD_POINTS + lead) / 2, 0, _CARD_POINTS)
        chances = map(float, (1 + means[row, FATES]) / 2)
        fates: dict[Card | None, float] = dict(zip((*CARDS, None), chances, strict=True))
        # The card played has the fate of the one tried, and each equal below it moves up one.
        run = sorted(
            (c for c in rows if tried[row] <= NUMBER[c] <= NUMBER[card]), key=NUMBER.__getitem__
        )
        fates.update(zip([card, *run[:-1]], [fates[equal] for equal in run], strict=True))
        answers = {CARDS[n]: float(replies[row, n]) for n in np.flatnonzero(replies[row])}
        value = points if view.rules.whole_points else (1 + win) / 2
        return Forecast(float(value), _thirds(lead), fates, float(takes[row]), answers)

    ranked = sorted(rows, key=lambda card: (-worths[rows[card]], card.strength))
    return {card: forecast(card) for card in ranked}


def stories(view: View, card: Card, prize: Card | None) -> list[Story]:
    """One for each of many imagined deals, which are the same whatever the card."""
    worlds, rng = _imagined(view, STORIES)
    montes = shuffled_montes(worlds, rng)[:, : view.monte_count]
    networks = shipped(view.rules.drawn_declarations)
    plays = play_on(networks, worlds, np.full(STORIES, NUMBER[card]), montes)
    judged = networks.judge(worlds, fates=True) * (1 - 2 * view.seat)
    chances = (1 + judged[:, FATES][:, NUMBER[prize] if prize else -1]) / 2
    return [
        Story(
            tuple(CARDS[n] for n in played),
            tuple(CARDS[n] for n in monte),
            float(chance),
            _thirds(lead),
        )
        for played, monte, chance, lead in zip(plays, montes, chances, judged[:, 1], strict=True)
    ]


def dealt_thirds(deal: Deal, seat: int) -> float:
    """What the dealt hands are worth to a seat. It reads both, so it is for a finished deal."""
    hands = np.array([[masks_of(deal.dealt(each)) for each in (0, 1)]])
    flags = np.array([deal.rules.traditional]), np.array([deal.rules.declarations])
    batch = DealBatch.dealt(hands, *flags)
    batch.play(favourites(shipped(), batch))
    return _thirds(shipped().judge(batch)[0, 1] * (1 - 2 * seat))
