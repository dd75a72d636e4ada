"""The two networks, in NumPy. The same weights read each suit, and suits meet through their mean.

The player reads one seat's view. It rates each card, and guesses where the unseen cards are.
The critic reads both hands just after a card, and says how the deal will end: the result, and who
ends up with each card. It is only ever given hands that were imagined from a view.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import numpy as np

from tressette_tui.ai.network.batch import DealBatch
from tressette_tui.ai.network.features import Features, features
from tressette_tui.ai.network.masks import PLACE, Array, spread

SHIPPED = Path(__file__).with_name("weights.npz")
SHIPPED_DRAWN = SHIPPED.with_name("drawn.npz")  # for drawn declarations
VERSION = 2  # of the weights file
# An outcome is the win and the lead in points. Fates may follow: the 40 cards, then the last trick.
FATES = slice(2, 43)
WORTHLESS = 4  # the places in a suit, from the weakest, whose fates the critic leaves out
RATING_SCALE = 0.1
POINTS_SCALE = 4.0
_CHUNK = 128  # positions at a time, so that their layers stay in the processor's cache


def worth(outcomes: Array, traditional: Array) -> Array:
    """What the master plays for, as one number from about -1 to 1.

    An outcome is (chance of winning - chance of losing, expected lead in points). Under standard
    rules the points count a little, so that a deal that is as good as decided is still played well.
    """
    win, points = outcomes[..., 0], outcomes[..., 1]
    return np.where(traditional, points / 5, 0.9 * win + points / 50)


def lead_so_far(batch: DealBatch) -> Array:
    """In points, for the player to move. The critic has only the rest to predict."""
    mine, theirs = batch.sides(batch.thirds)
    lead: Array = (mine - theirs) / 3 + np.subtract(*batch.sides(batch.bonus))
    return lead


def _relu(x: Array) -> Array:
    return np.maximum(x, np.zeros(x.shape[-1], np.float32), out=x)


class Networks:
    def __init__(self, weights: Mapping[str, Array]) -> None:
        if (version := int(weights.get("version", 1))) != VERSION:
            raise ValueError(f"these weights are of version {version}, and not {VERSION}")
        self._weights = {k: np.ascontiguousarray(v.T, np.float32) for k, v in weights.items()}

    @classmethod
    def load(cls, path: Path) -> "Networks":
        with np.load(path, allow_pickle=False) as weights:
            return cls(weights)

    def rate(self, batch: DealBatch, inputs: Features | None = None) -> tuple[Array, Array]:
        """For each card, its worth up to a constant, and the log odds that the other holds it."""
        inputs = inputs or features(batch, all_seeing=False)
        out = self._run("player", inputs).reshape(-1, 4, 2, 10)
        out = np.take_along_axis(out, PLACE[batch.live][:, :, None], 3)
        return out[:, :, 0].reshape(-1, 40) * RATING_SCALE, out[:, :, 1].reshape(-1, 40)

    def judge(self, batch: DealBatch, inputs: Features | None = None, fates: bool = False) -> Array:
        """The outcome for seat 0 of each deal, in which a card has just been played.

        A fate runs from -1 to 1, like the win. It is 0 for a 4-7 that is still in play.
        """
        inputs = inputs or features(batch, all_seeing=True)
        out = self._run("critic", inputs, fates)
        parts = [np.tanh(out[:, :1]), out[:, 1:2] * POINTS_SCALE + lead_so_far(batch)[:, None]]
        if fates:
            by_place = np.zeros((len(batch), 4, 10), np.float32)
            by_place[..., WORTHLESS:] = np.tanh(out[:, 2:-1]).reshape(len(batch), 4, -1)
            live = batch.live
            cards = np.take_along_axis(by_place, PLACE[live], 2).reshape(-1, 40) * spread(live)
            mine, theirs = map(spread, batch.sides(batch.won))
            parts += [cards + mine - theirs, np.tanh(out[:, -1:])]
        signed: Array = np.hstack(parts) * (1 - 2 * batch.turn[:, None])
        return signed

    def _run(self, name: str, inputs: Features, fates: bool = False) -> Array:
        chunks = (slice(at, at + _CHUNK) for at in range(0, len(inputs.deal), _CHUNK))
        outs = [self._chunk(name, inputs.suits[c], inputs.deal[c], fates) for c in chunks]
        return np.concatenate(outs)

    def _chunk(self, name: str, suits: Array, deal: Array, fates: bool) -> Array:
        def layer(part: str, x: Array) -> Array:
            out: Array = x.reshape(-1, x.shape[-1]) @ self._weights[f"{name}.{part}.weight"]
            if (bias := self._weights.get(f"{name}.{part}.bias")) is not None:
                out += bias
            return out.reshape(*x.shape[:-1], -1)

        def mean(x: Array) -> Array:
            pooled: Array = (x[0] + x[1] + x[2] + x[3]) * 0.25
            return pooled

        state = layer("suits", suits.transpose(1, 0, 2))
        state += layer("deal", deal)
        _relu(state)
        block = 0
        while f"{name}.own.{block}.weight" in self._weights:
            step = layer(f"own.{block}", state)
            step += layer(f"share.{block}", _relu(layer(f"pool.{block}", mean(state))))
            state += _relu(step)
            block += 1
        if name == "player":
            return layer("out", state).transpose(1, 0, 2)
        summary = _relu(layer("summary", mean(state)))
        if not fates:
            return layer("out", summary)
        whole = _relu(layer("fates.pool", mean(state)))
        each = _relu(layer("fates.own", state) + layer("fates.share", whole))
        cards = layer("fates.cards", each).transpose(1, 0, 2).reshape(len(deal), -1)
        return np.hstack([layer("out", summary), cards, layer("fates.last", whole)])


_load = cache(Networks.load)


def shipped(drawn_declarations: bool = False) -> Networks:
    return _load(SHIPPED_DRAWN if drawn_declarations else SHIPPED)
