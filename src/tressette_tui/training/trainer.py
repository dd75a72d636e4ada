"""A training run: rounds of play and learning, with all that is needed to stop and go on."""

import hashlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch

from tressette_tui.ai.network.features import PROSPECT_FEATURES, SUIT_FEATURES
from tressette_tui.ai.network.masks import Array
from tressette_tui.ai.network.networks import VERSION, Networks
from tressette_tui.training import selfplay
from tressette_tui.training.model import Critic, Player
from tressette_tui.training.optimiser import Soap

ROUND = 512  # deals
_BATCH = 1024  # positions in a step
_SLICE = 256  # and in a pass, to stay in the processor's cache
_AVERAGING = 0.03  # the share of each round in the weights that are written out


@dataclass(frozen=True)
class Recipe:
    deals: int
    seed: int
    rate: float  # of learning, which falls in a line to `final_rate`
    final_rate: float
    best_response: bool
    fallible: float = 0  # the share of standard deals in which one seat errs often
    drawn: bool = False  # every deal has drawn declarations


class Trainer:
    def __init__(self, recipe: Recipe, start: Mapping[str, Array] | None = None) -> None:
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        torch.manual_seed(recipe.seed)
        self.recipe, self.rounds = recipe, 0
        origin = hashlib.sha256(b"".join(array.tobytes() for array in (start or {}).values()))
        self._identity = {**asdict(recipe), "start": origin.hexdigest()}
        inputs = SUIT_FEATURES + PROSPECT_FEATURES if recipe.drawn else SUIT_FEATURES
        self.player, self.critic = Player(inputs), Critic(inputs)
        self.model = torch.nn.ModuleDict({"player": self.player, "critic": self.critic})
        self.frozen = None
        if start is not None:
            networks = Networks(start)  # which checks their version
            self.frozen = networks if recipe.best_response else None
            weights = {name: torch.tensor(start[name]) for name in start if name != "version"}
            for name in ("player.suits.weight", "critic.suits.weight"):
                new = max(0, inputs - weights[name].shape[1])  # inputs that start with no effect
                weights[name] = torch.nn.functional.pad(weights[name], (0, new))
            self.model.load_state_dict(weights)
        self.optimisers = Soap(self.player.parameters()), Soap(self.critic.parameters())
        self.average = {name: weight.clone() for name, weight in self.model.state_dict().items()}

    @property
    def deals(self) -> int:
        return self.rounds * ROUND

    def round(self) -> tuple[float, float]:
        """Plays and learns. Returns the player's loss and the critic's."""
        recipe, weights = self.recipe, self.model.state_dict()
        rng = np.random.default_rng([recipe.seed, self.rounds])
        rate = recipe.rate + (recipe.final_rate - recipe.rate) * self.deals / recipe.deals
        networks = Networks(_arrays(weights))
        player, critic = selfplay.play(
            networks, rng, ROUND, self.frozen, recipe.fallible, recipe.drawn
        )
        losses = (
            _learn(self.player, self.optimisers[0], player, rate, rng),
            _learn(self.critic, self.optimisers[1], critic, rate, rng),
        )
        self.rounds += 1
        for name, weight in weights.items():
            self.average[name].lerp_(weight, max(_AVERAGING, 1 / self.rounds))
        return losses

    def save(self, weights: Path, checkpoint: Path) -> None:
        """Each file is replaced whole, so that stopping at any moment loses nothing."""
        state = {
            "recipe": self._identity,
            "rounds": self.rounds,
            "model": self.model.state_dict(),
            "average": self.average,
            "optimisers": [(optimiser.steps, optimiser.state) for optimiser in self.optimisers],
        }
        partial = weights.with_name(weights.name + ".partial")
        with partial.open("wb") as file:
            halves = {name: weight.half() for name, weight in self.average.items()}
            np.savez_compressed(file, allow_pickle=False, **_arrays(halves))
        partial.replace(weights)
        with partial.open("wb") as file:
            torch.save(state, file)
        partial.replace(checkpoint)

    def resume(self, checkpoint: Path) -> bool:
        """False, with nothing changed, if the checkpoint is from another recipe or start."""
        state = torch.load(checkpoint, weights_only=True)
        if state["recipe"] != self._identity:
            return False
        self.rounds, self.average = state["rounds"], state["average"]
        self.model.load_state_dict(state["model"])
        for optimiser, saved in zip(self.optimisers, state["optimisers"], strict=True):
            optimiser.steps, optimiser.state = saved
        return True


def _arrays(weights: Mapping[str, torch.Tensor]) -> dict[str, Array]:
    return {"version": np.array(VERSION)} | {name: each.numpy() for name, each in weights.items()}


def _learn(
    network: Player | Critic,
    optimiser: Soap,
    examples: tuple[Array, ...],
    rate: float,
    rng: np.random.Generator,
) -> float:
    batches, total = rng.permutation(len(examples[0])), 0.0
    for batch in np.array_split(batches, max(1, len(batches) // _BATCH)):
        for rows in np.array_split(batch, _BATCH // _SLICE):
            loss = network.loss(*(torch.from_numpy(part.take(rows, axis=0)) for part in examples))
            torch.autograd.backward(loss)
            total += loss.item() * len(rows)
        optimiser.step(rate)
    return total / len(batches)
