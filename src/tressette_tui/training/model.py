"""The networks of `ai.network.networks` in PyTorch, and their losses."""

import torch
from torch import Tensor, nn

from tressette_tui.ai.network.features import DEAL_FEATURES, SUIT_FEATURES
from tressette_tui.ai.network.networks import RATING_SCALE, WORTHLESS

_WIDTH, _POOLED = 96, 128
_FOCUS = 0.08  # errors matter most among cards rated within about this much of the best
# The weight of each fate beside the outcome: J Q K A 2 3 in each suit, then the last trick.
_FATE_WEIGHTS = 0.15 * torch.tensor([1, 1, 1, 2, 1, 1] * 4 + [2])


class _Trunk(nn.Module):
    def __init__(self, blocks: int, inputs: int) -> None:
        super().__init__()
        self.suits = nn.Linear(inputs, _WIDTH, bias=False)
        self.deal = nn.Linear(DEAL_FEATURES, _WIDTH)
        self.own = nn.ModuleList(nn.Linear(_WIDTH, _WIDTH, bias=False) for _ in range(blocks))
        self.pool = nn.ModuleList(nn.Linear(_WIDTH, _POOLED) for _ in range(blocks))
        self.share = nn.ModuleList(nn.Linear(_POOLED, _WIDTH) for _ in range(blocks))

    def read(self, suits: Tensor, deal: Tensor) -> Tensor:
        state: Tensor = (self.suits(suits) + self.deal(deal)[:, None]).relu_()
        for own, pool, share in zip(self.own, self.pool, self.share, strict=True):
            shared = share(pool(state.sum(1) / 4).relu_())
            state = state + (own(state) + shared[:, None]).relu_()
        return state


class Player(_Trunk):
    def __init__(self, inputs: int = SUIT_FEATURES) -> None:
        super().__init__(blocks=2, inputs=inputs)
        self.out = nn.Linear(_WIDTH, 20)

    def forward(self, suits: Tensor, deal: Tensor) -> Tensor:
        out: Tensor = self.out(self.read(suits, deal))
        return out

    def loss(self, *examples: Tensor) -> Tensor:
        suits, deal, worth, judged, unseen, held = examples
        ratings, odds = (part.flatten(1) for part in self(suits, deal).split(10, 2))
        weights = (ratings.detach() * RATING_SCALE / _FOCUS).masked_fill(~judged, -1e4).softmax(1)
        weights = 0.9 * weights + 0.025 * judged
        errors = ratings - worth / RATING_SCALE
        # Only the differences between cards count.
        errors = errors - (weights * errors).sum(1, keepdim=True) / weights.sum(1, keepdim=True)
        guessing = nn.functional.binary_cross_entropy_with_logits(
            odds, held.float(), unseen.float()
        )
        return (weights * errors.square()).sum(1).mean() + guessing


class _Fates(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.pool = nn.Linear(_WIDTH, _POOLED)
        self.own = nn.Linear(_WIDTH, _WIDTH, bias=False)
        self.share = nn.Linear(_POOLED, _WIDTH)
        self.cards = nn.Linear(_WIDTH, 10 - WORTHLESS)
        self.last = nn.Linear(_POOLED, 1)

    def forward(self, state: Tensor) -> Tensor:
        whole = self.pool(state.sum(1) / 4).relu_()
        each = (self.own(state) + self.share(whole)[:, None]).relu_()
        return torch.cat([self.cards(each).flatten(1), self.last(whole)], 1)


class Critic(_Trunk):
    def __init__(self, inputs: int = SUIT_FEATURES) -> None:
        super().__init__(blocks=3, inputs=inputs)
        self.summary = nn.Linear(_WIDTH, _POOLED)
        self.out = nn.Linear(_POOLED, 2)
        self.fates = _Fates()

    def forward(self, suits: Tensor, deal: Tensor) -> Tensor:
        state = self.read(suits, deal)
        return torch.cat([self.out(self.summary(state.sum(1) / 4).relu_()), self.fates(state)], 1)

    def loss(self, *examples: Tensor) -> Tensor:
        suits, deal, outcome, fates, undecided = examples
        out, entropy = self(suits, deal), nn.functional.binary_cross_entropy_with_logits
        winning = entropy(2 * out[:, 0], _chance(outcome[:, 0]))
        owning = entropy(2 * out[:, 2:], _chance(fates), _FATE_WEIGHTS * undecided, reduction="sum")
        return winning + torch.square(out[:, 1] - outcome[:, 1]).mean() + owning / len(out)


def _chance(signed: Tensor) -> Tensor:
    return ((signed + 1) / 2).clamp(0, 1)
