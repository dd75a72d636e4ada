"""SOAP (Vyas and others, 2024): Adam, run in the eigenvectors of each matrix's gradients.

It learns more from a deal than Adam does, and PyTorch does not have it.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM, _MEMORY, _DECAY = 0.95, 0.99, 0.01
_REFRESH = 40  # steps between new eigenvectors


class Soap:
    def __init__(self, parameters: Iterable[Tensor]) -> None:
        self.parameters = list(parameters)
        self.steps = 0
        self.state = [self._blank(parameter) for parameter in self.parameters]

    @staticmethod
    def _blank(parameter: Tensor) -> dict[str, Tensor]:
        state = {"mean": torch.zeros_like(parameter), "square": torch.zeros_like(parameter)}
        if parameter.dim() == 2:
            for side, size in zip(("rows", "columns"), parameter.shape, strict=True):
                state[side], state[f"{side} basis"] = torch.zeros(size, size), torch.eye(size)
        return state

    @torch.no_grad()
    def step(self, rate: float) -> None:
        self.steps += 1
        rate *= min(1, self.steps / 100) * (1 - _MEMORY**self.steps) ** 0.5
        for parameter, state in zip(self.parameters, self.state, strict=True):
            gradient, parameter.grad = parameter.grad, None
            assert gradient is not None
            mean = state["mean"].lerp_(gradient, 1 - _MOMENTUM)
            if parameter.dim() == 2:
                self._follow(state, gradient)
                left, right = state["rows basis"], state["columns basis"]
                gradient, mean = left.T @ gradient @ right, left.T @ mean @ right
            square = state["square"].lerp_(gradient.square(), 1 - _MEMORY)
            change = mean / (square.sqrt() + 1e-8)
            if parameter.dim() == 2:
                change = left @ change @ right.T
            parameter.mul_(1 - rate * _DECAY).sub_(change.clamp_(-3, 3), alpha=rate)

    def _follow(self, state: dict[str, Tensor], gradient: Tensor) -> None:
        for axis, (side, matrix) in enumerate((("rows", gradient), ("columns", gradient.T))):
            state[side].addmm_(matrix, matrix.T, beta=_MEMORY, alpha=1 - _MEMORY)
            if self.steps % _REFRESH == 1:
                basis = torch.linalg.eigh(state[side].double()).eigenvectors.float()
                overlap = (basis.T @ state[f"{side} basis"]).square()
                square = state["square"]
                state["square"] = square @ overlap.T if axis else overlap @ square
                state[f"{side} basis"] = basis
