"""The training command."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

from tressette_tui.training.errors import TrainingError


def _within(kind: Callable[[str], float], low: float, high: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= (value := kind(text)) <= high:
            raise argparse.ArgumentTypeError(f"{text!r:.40} is not from {low} to {high}")
        return value

    return number


def _complain(message: str) -> None:
    line = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in message)
    print(f"training: {line}", file=sys.stderr)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        _complain(f"{message} (see --help)")
        sys.exit(2)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="python -m tressette_tui.training",
        description="Train the master's networks on one core. The same command resumes a run.",
        allow_abbrev=False,
    )
    add, rate = parser.add_argument, _within(float, 0, 1)
    add("out", type=Path, metavar="OUT.npz", help="the weights; OUT.npz.checkpoint goes beside it")
    add("--deals", type=_within(int, 1, 10**10), default=1_000_000, help="default %(default)s")
    add("--seed", type=_within(int, 0, 2**32), default=0, help="default %(default)s")
    add("--rate", type=rate, default=0.003, help="the first learning rate, default %(default)s")
    add("--final-rate", type=rate, default=0.0, help="the last one, default %(default)s")
    add("--fallible", type=rate, default=0.0, metavar="SHARE", help="of deals with an erring seat")
    add("--drawn", action="store_true", help="learn drawn declarations, and no other rules")
    start = parser.add_mutually_exclusive_group().add_argument
    start("--start", type=Path, metavar="WEIGHTS", help="go on from these weights")
    start("--best-response", type=Path, metavar="WEIGHTS", help="learn to beat these, from them")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    args = parser.parse_args(argv)
    if args.drawn and (args.best_response or args.fallible):
        parser.error("--best-response and --fallible play standard deals, so not with --drawn")
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[name] = "1"
    try:
        if find_spec("torch") is None:
            raise TrainingError("training needs PyTorch: pip install 'tressette-tui[train]'")
        from tressette_tui.training.run import train
        from tressette_tui.training.trainer import Recipe

        recipe = Recipe(
            deals=args.deals,
            seed=args.seed,
            rate=args.rate,
            final_rate=args.final_rate,
            best_response=bool(args.best_response),
            fallible=args.fallible,
            drawn=args.drawn,
        )
        train(recipe, args.out, args.start or args.best_response)
    except (TrainingError, OSError) as error:
        _complain(str(error))
        return 1
    except KeyboardInterrupt:
        _complain("stopped; the same command goes on from the last save")
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
